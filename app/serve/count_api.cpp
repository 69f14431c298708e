// /api/v1/count and /api/v1/sample.
#include "app/serve/api.hpp"
#include "inarow/count.hpp"
#include "support/concat.hpp"

namespace inarow::app::serve {
namespace {

CountQuestion read_count_question(Query& query) {
  CountQuestion question{.size = query.size("board", Size{}), .connect = query.connect()};
  const Size size = question.size;
  if (size.cells() > max_count_cells) {
    throw LimitError(Limit::size, support::concat("the server counts boards of at most ", max_count_cells,
                                                  " cells, and ", to_string(size), " has ", size.cells()));
  }
  question.first_column = query.optional_integer("first-column", 1, size.width);
  if (const auto outcome = query.choice("outcome", {"black", "white", "draw", "ongoing"})) {
    question.outcome = static_cast<Outcome>(*outcome);
  }
  question.last_row = query.optional_integer("last-row", 1, size.height);
  question.last_column = query.optional_integer("last-column", 1, size.width);
  question.stones = query.optional_integer("stones", 0, size.cells());
  question.pattern = query.read("pattern", parse_pattern);
  if (question.pattern) query.record_option("pattern", to_string(*question.pattern));
  question.up_to_mirror = query.flag("up-to-mirror");
  return question;
}

std::vector<Breakdown> read_breakdowns(Query& query, Size size) {
  std::vector<Breakdown> by;
  int rows = 1;
  for (const std::size_t index : query.choices("by", {"outcome", "stones", "last-cell"})) {
    by.push_back(static_cast<Breakdown>(index));
    rows *= by.back() == Breakdown::outcome ? 4 : size.cells() + (by.back() == Breakdown::stones ? 1 : 0);
  }
  if (rows > max_rows) {
    throw LimitError(Limit::size, support::concat("the table would have ", rows,
                                                  " rows, and the server's limit is ", max_rows));
  }
  return by;
}

Json json_of(const CountRow& row) {
  Json json = Json::object();
  if (row.outcome) json.set("outcome", to_string(*row.outcome));
  if (row.stones) json.set("stones", *row.stones);
  if (row.last_cell) json.set("row", row.last_cell->row).set("column", row.last_cell->column);
  return json.set("count", row.count);
}

}  // namespace

Job count_job(Query& query) {
  const CountQuestion question = read_count_question(query);
  const std::vector<Breakdown> by = read_breakdowns(query, question.size);
  return {.command = "inarow count" + query.options(),
          .run = [=](Json& record, const Control& control, Solver* /*solver*/) {
            if (by.empty()) {
              record.set("count", count_positions(question, control));
              return;
            }
            Json rows = Json::array();
            for (const CountRow& row : count_by(question, by, control)) rows.push(json_of(row));
            record.set("rows", rows);
          }};
}

Job sample_job(Query& query) {
  const CountQuestion question = read_count_question(query);
  const SampleOptions options{.samples = static_cast<std::uint64_t>(query.integer("n", 1, max_boards, 1)),
                              .seed = query.seed(),
                              .with_games = true};
  return {.command = "inarow sample" + query.options() + " --game",
          .run = [=](Json& record, const Control& control, Solver* /*solver*/) {
            Json positions = Json::array();
            const auto receive = [&](const Position& position) {
              positions.push(Json::object({{"board", to_string(position.board)}, {"game", position.game}}));
            };
            sample_positions(question, options, receive, control);
            record.set("positions", positions);
          }};
}

}  // namespace inarow::app::serve
