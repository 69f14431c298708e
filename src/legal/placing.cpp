#include "legal/placing.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace inarow::legal {
namespace {

// Those of `stones` that lie on every stretch of `connect` stones of their colour.
std::vector<Cell> on_every_line(const Board& board, const std::vector<Cell>& stones, int connect) {
  std::vector<Cell> common = stones;
  for (const Cell start : stones) {
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}}) {
      const auto along = [&](int i) {
        return Cell{start.row + (i * step.row), start.column + (i * step.column)};
      };
      const auto holds = [&](int i) {
        return board.contains(along(i)) && board.at(along(i)) == board.at(start);
      };
      if (holds(-1)) continue;
      int length = 1;
      while (holds(length)) ++length;
      if (length < connect) continue;
      std::vector<Cell> middle;  // In ascending order, as `stones` are.
      for (int i = length - connect; i < connect; ++i) middle.push_back(along(i));
      std::erase_if(common, [&](Cell cell) { return !std::ranges::binary_search(middle, cell); });
    }
  }
  return common;
}

// Whether `last` can end a game that starts in the right column. If so, puts both stones in their places.
bool put_in_order(std::vector<Cell>& blacks, std::vector<Cell>& movers, Cell last, const Goal& goal) {
  if (goal.last_row.value_or(last.row) != last.row || goal.last_column.value_or(last.column) != last.column)
    return false;
  const auto first = std::ranges::find_if(blacks, [&](Cell cell) {
    return goal.first_column.value_or(cell.column) == cell.column && (cell != last || blacks.size() == 1);
  });
  if (first == blacks.end()) return false;
  std::rotate(blacks.begin(), first, first + 1);
  std::erase(movers, last);
  movers.push_back(last);
  return true;
}

}  // namespace

std::optional<std::vector<Cell>> placing_order(const Board& board, const Goal& goal) {
  const int connect = goal.connect;
  std::array<std::vector<Cell>, 2> stones;
  for (int row = 1; row <= board.size().height; ++row) {
    for (int column = 1; column <= board.size().width; ++column) {
      if (const auto stone = board.at({row, column}))
        stones.at(static_cast<std::size_t>(*stone)).push_back({row, column});
    }
  }
  const Colour last_mover = stones[0].size() > stones[1].size() ? Colour::black : Colour::white;
  if (board.has_line(opponent(last_mover), connect)) return std::nullopt;
  std::vector<Cell> moves(stones[0].size() + stones[1].size());
  if (goal.outcome) {
    const Outcome win = last_mover == Colour::black ? Outcome::black : Outcome::white;
    const Outcome quiet =
        static_cast<int>(moves.size()) == board.size().cells() ? Outcome::draw : Outcome::ongoing;
    if (goal.outcome != (board.has_line(last_mover, connect) ? win : quiet)) return std::nullopt;
  }
  if (moves.empty() && !goal.first_column && !goal.last_row && !goal.last_column) return moves;
  std::vector<Cell>& own = stones.at(static_cast<std::size_t>(last_mover));
  const std::vector<Cell> lasts = on_every_line(board, own, connect);
  const auto ends_a_game = [&](Cell last) { return put_in_order(stones[0], own, last, goal); };
  if (std::none_of(lasts.rbegin(), lasts.rend(), ends_a_game)) return std::nullopt;
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i] = stones.at(i % 2)[i / 2];
  return moves;
}

}  // namespace inarow::legal
