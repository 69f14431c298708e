// The solver answers for games, so a drawn board first needs a game that leads to it.
#pragma once

#include "inarow/board.hpp"
#include "inarow/control.hpp"

namespace inarow::solve {

/// Throws InputError, with the reason, if there is no such game, and LimitError or Interrupted.
[[nodiscard]] DropGame game_reaching(const Board& board, int connect, const Control& control);

}  // namespace inarow::solve
