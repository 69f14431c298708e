// Without gravity no search is needed: the stones may be played in any order, if the last makes every line.
#pragma once

#include <optional>
#include <vector>

#include "legal/goal.hpp"

namespace inarow::legal {

/// For a board with the right numbers of stones: the moves of a game that reaches it, and has the goal's
/// outcome, first column and last cell. Nothing if there is none.
[[nodiscard]] std::optional<std::vector<Cell>> placing_order(const Board& board, const Goal& goal);

}  // namespace inarow::legal
