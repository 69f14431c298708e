// /api/v1/shortest, /api/v1/survey and /api/v1/puzzles.
#include "app/serve/api.hpp"
#include "inarow/slide.hpp"
#include "support/concat.hpp"

namespace inarow::app::serve {
namespace {

constexpr int max_distance = 1000;

Json json_of(Cell cell) { return Json::object({{"row", cell.row}, {"column", cell.column}}); }

Json json_of(const std::vector<Board>& boards) {
  Json list = Json::array();
  for (const Board& board : boards) list.push(to_string(board));
  return list;
}

SlideFamily read_family(Query& query) {
  return {.size = query.size("board"),
          .connect = query.connect(),
          .black = query.integer("black", 0, max_slide_cells),
          .white = query.integer("white", 0, max_slide_cells)};
}

}  // namespace

Job shortest_job(Query& query) {
  SlideQuestion question{.board = query.position(), .connect = query.connect()};
  const auto first = query.choice("first", {"black", "white", "either"});
  if (first && *first < 2) question.first = static_cast<Colour>(*first);
  return {
      .command = support::concat("echo ", to_string(question.board), " | inarow shortest", query.options()),
      .run = [=](Json& record, const Control& control, Solver* /*solver*/) {
        const auto found = shortest(question, control);
        const SlideSolution solution = found.value_or(SlideSolution{});
        Json moves = Json::array();
        for (const Slide& slide : solution.moves) {
          moves.push(Json::object({{"colour", to_string(slide.colour)},
                                   {"from", json_of(slide.from)},
                                   {"to", json_of(slide.to)}}));
        }
        Json line = Json::array();
        for (const Cell cell : solution.line) line.push(json_of(cell));
        record.set("distance", found ? Json(solution.distance()) : Json())
            .set("moves", moves)
            .set("line", line);
      }};
}

Job survey_job(Query& query) {
  const SlideFamily family = read_family(query);
  const bool hardest = query.flag("hardest");
  return {
      .command = "inarow survey" + query.options(),
      .run = [=](Json& record, const Control& control, Solver* /*solver*/) {
        const Survey found = survey(family, control, {.hardest = hardest ? std::uint64_t{max_boards} : 0});
        Json rows = Json::array();
        int distance = 0;
        for (const std::uint64_t boards : found.boards_by_distance) {
          rows.push(Json::object({{"distance", distance++}, {"boards", BigCount(boards)}}));
        }
        if (found.unsolvable != 0) {
          rows.push(Json::object({{"distance", Json()}, {"boards", BigCount(found.unsolvable)}}));
        }
        record.set("rows", rows);
        if (!hardest) return;
        record.set("hardest", json_of(found.hardest)).set("hardest_classes", BigCount(found.hardest_classes));
      }};
}

Job puzzles_job(Query& query) {
  const PuzzleQuestion question{.family = read_family(query),
                                .distance = query.integer("distance", 0, max_distance),
                                .puzzles = static_cast<std::uint64_t>(query.integer("n", 1, max_boards, 1)),
                                .seed = query.seed(),
                                .unique = query.flag("unique")};
  return {.command = "inarow puzzles" + query.options(),
          .run = [=](Json& record, const Control& control, Solver* /*solver*/) {
            const Puzzles puzzles = make_puzzles(question, control);
            // A list that a limit has cut short would pass for all that can be found.
            if (puzzles.stopped) throw LimitError(*puzzles.stopped);
            record.set("boards", json_of(puzzles.boards)).set("uniform", puzzles.uniform);
          }};
}

}  // namespace inarow::app::serve
