// Finds the point of a line of perfect play, by replaying it under the rules. It searches nothing.
#pragma once

#include <optional>
#include <vector>

#include "inarow/explain.hpp"

namespace inarow::explain {

/// A win with at most so many of the winner's stones is short enough to follow by eye.
inline constexpr int short_win_stones = 5;

/// `line` is a move that scores `score`, and then perfect play, which may stop short of the end.
/// If it shows a plan, it is cut where that is plain.
[[nodiscard]] std::optional<Plan> find_plan(const Game& game, int score, std::vector<Cell>& line);

}  // namespace inarow::explain
