// Takes stones off the tops of the columns, colour by colour, and remembers the dead ends.
#include "solve/history.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "inarow/errors.hpp"
#include "solve/layout.hpp"
#include "support/concat.hpp"
#include "support/work.hpp"

namespace inarow::solve {
namespace {

constexpr std::uint64_t dead_end_bytes = 64;

[[noreturn]] void refuse_board(const std::string& cause) { throw InputError("not a position: " + cause); }

Position piled_position(const Board& board, const Layout& layout) {
  const int black = board.stones(Colour::black);
  const int white = board.stones(Colour::white);
  if (black != white && black != white + 1) {
    refuse_board(
        support::concat("Black moves first, but the stones are ", black, " black and ", white, " white"));
  }
  const Colour mover = black == white ? Colour::black : Colour::white;
  Position position{.count = black + white};
  for (int column = 1; column <= board.size().width; ++column) {
    for (int row = 1; row <= board.size().height; ++row) {
      const auto stone = board.at({row, column});
      if (!stone) continue;
      if (row > 1 && !board.at({row - 1, column})) {
        refuse_board(support::concat("the stone in row ", row, ", column ", column, " has nothing under it"));
      }
      const Bits cell = Bits{1} << ((column - 1) * layout.stride() + row - 1);
      position.stones |= cell;
      if (stone == mover) position.mover |= cell;
    }
  }
  if (layout.has_line(position.mover)) refuse_board("play went on after a win");
  return position;
}

class Rewinder {
 public:
  Rewinder(const Layout& layout, const Control& control) : layout_(layout), work_(control) {}

  /// On success, `columns` has gained the moves that lead to `position`.
  bool rewind(const Position& position, std::vector<int>& columns) {
    if (position.count == 0) return true;
    if (dead_ends_.contains(position.stones)) return false;
    const Bits last_mover = position.mover ^ position.stones;
    const Bits tops = ((position.stones + layout_.bottom_row()) >> 1U) & last_mover;
    for (const int column : tallest_first(tops)) {
      const Bits cell = tops & layout_.column(column);
      if (layout_.has_line(last_mover ^ cell)) continue;
      if (rewind({last_mover ^ cell, position.stones ^ cell, position.count - 1}, columns)) {
        columns.push_back(column + 1);
        return true;
      }
    }
    work_.poll();
    work_.charge(dead_end_bytes);
    dead_ends_.insert(position.stones);
    return false;
  }

 private:
  /// A tall pile that is left till last is the usual dead end.
  [[nodiscard]] std::vector<int> tallest_first(Bits tops) const {
    const auto height = [&](int column) {
      return (tops & layout_.column(column)) >> (column * layout_.stride());
    };
    std::vector<int> columns = layout_.columns_from_centre();
    std::erase_if(columns, [&](int column) { return height(column) == 0; });
    std::ranges::sort(columns, std::greater{}, height);
    return columns;
  }

  const Layout& layout_;
  support::Work work_;
  std::set<Bits> dead_ends_;
};

}  // namespace

DropGame game_reaching(const Board& board, int connect, const Control& control) {
  const Layout layout(board.size(), connect);
  std::vector<int> columns;
  if (!Rewinder(layout, control).rewind(piled_position(board, layout), columns)) {
    refuse_board("no order of moves leads to it, with the colours taking turns and no play after a win");
  }
  DropGame game(board.size(), connect);
  for (const int column : columns) game.play(column);
  if (game.board() != board) throw CheckError("the game that was found does not lead to the board");
  return game;
}

}  // namespace inarow::solve
