// The review of a game, drawn as the pictures of svg.hpp are.
#pragma once

#include <string>

#include "inarow/play.hpp"

namespace inarow::svg {

/// The last board with each stone's move number, a bar a move for who then wins, and the blunders in
/// words. With `zero_based`, the left column is called 0.
[[nodiscard]] std::string draw_review(const Game& game, const Review& review, bool zero_based = false);

}  // namespace inarow::svg
