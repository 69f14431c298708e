// What can be read off a board by the rules alone.
#pragma once

#include <vector>

#include "inarow/explain.hpp"

namespace inarow::explain {

[[nodiscard]] constexpr Cell above(Cell cell) noexcept { return {cell.row + 1, cell.column}; }
/// False for a cell that is taken or off the board.
[[nodiscard]] bool is_threat(const Game& game, Colour player, Cell cell);
/// Where `player` would make a line, if it were to move.
[[nodiscard]] std::vector<Cell> playable_threats(const Game& game, Colour player);
[[nodiscard]] Game after_move(Game game, Cell move);
/// Whether the side to move can make a line with its next stone, or for certain with the one after.
[[nodiscard]] bool can_win_or_fork(const Game& game);

/// What a move does that makes no line. `plan` is the move's own, and what it says is not said again.
[[nodiscard]] std::vector<Effect> effects_of(const Game& game, Cell move, const std::optional<Plan>& plan);

}  // namespace inarow::explain
