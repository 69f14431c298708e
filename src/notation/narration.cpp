#include "notation/narration.hpp"

#include "notation/drawing.hpp"
#include "support/text/concat.hpp"

namespace inarow::text {
namespace {

std::string_view direction(const Slide& move) {
  if (move.from.row != move.to.row) return move.from.row < move.to.row ? "up" : "down";
  return move.from.column < move.to.column ? "right" : "left";
}

}  // namespace

std::string draw_solution(Board board, const SlideSolution& solution) {
  if (solution.moves.empty()) return '\n' + draw(board, solution.line);
  std::string drawing;
  int number = 0;
  for (const Slide& move : solution.moves) {
    board = after_slide(board, move);
    const bool last = ++number == solution.distance();
    support::append(drawing, '\n', number, ". ", to_string(move.colour), " slides ", direction(move),
                    " from row ", move.from.row, ", column ", move.from.column, '\n',
                    draw(board, last ? solution.line : std::span<const Cell>()));
  }
  return drawing;
}

}  // namespace inarow::text
