// The progress of a strategy that is being written, whose size is not known before its end.
#pragma once

#include <span>

#include "proof/checker.hpp"

namespace inarow::proof {

/// How much of the walk comes before `path`, which leads from the empty board, through the claim's position,
/// to a move of the player's. Each reply counts as much as its siblings, but the image of one costs nothing.
[[nodiscard]] double walked_share(const checker::Claim& claim, std::span<const int> path);

}  // namespace inarow::proof
