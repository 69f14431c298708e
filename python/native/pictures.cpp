#include <cstddef>
#include <optional>
#include <string>

#include "native/positions.hpp"
#include "native/tasks.hpp"
#include "picture/review.hpp"
#include "picture/svg.hpp"

namespace inarow::python {
namespace {

/// From its row and its column, which count from 0.
Cell cell_at(const Json& place) { return {place[0].get<int>() + 1, place[1].get<int>() + 1}; }

/// A slide is its colour and two cells.
std::string draw_slides(const Board& board, const Json& found) {
  std::optional<SlideSolution> solution;
  if (!found["moves"].is_null()) {
    solution.emplace();
    for (const Json& move : found["moves"])
      solution->moves.push_back(
          {move[0] == "black" ? Colour::black : Colour::white, cell_at(move[1]), cell_at(move[2])});
    for (const Json& place : found["line"]) solution->line.push_back(cell_at(place));
  }
  return svg::draw_solution(board, solution, found["proven"]);
}

/// A move is its number, the scores before and after it, and the best moves.
std::string draw_judged(const Game& game, const Json& moves) {
  Review review;
  for (const Json& move : moves) {
    const int number = move[0];
    ReviewedMove& judged =
        review.moves.emplace_back(ReviewedMove{number, number % 2 == 1 ? Colour::black : Colour::white,
                                               game.moves().at(static_cast<std::size_t>(number) - 1), move[1],
                                               move[2], judge_move(move[1], move[2])});
    for (const Json& best : move[3]) judged.best_moves.push_back(cell_at(best));
  }
  return svg::draw_review(game, review, game.rules().gravity);
}

}  // namespace

Json draw(Task& task) {
  const Json& request = task.request;
  if (request.contains("review")) return draw_judged(read_game(task.data, {}, {}), request["review"]);
  const Board board = parse_board(task.data);
  if (request.contains("slides")) return draw_slides(board, request["slides"]);
  return svg::draw_board(board, request["caption"].get<std::string>());
}

}  // namespace inarow::python
