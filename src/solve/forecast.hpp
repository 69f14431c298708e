// How the size of a search grows with the board.
#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "inarow/board.hpp"

namespace inarow::solve {

/// The logarithm of the number of orders in which the empty cells can be filled. Over the boards of one K,
/// the logarithm of a search's size is close to a straight line in it.
[[nodiscard]] double freedom_of(const Game& game);

struct Trial {
  double freedom = 0;
  double nodes = 0;
  std::chrono::duration<double> time{0};
};

/// By least squares. Nothing if the trials are too few, or do not grow.
[[nodiscard]] std::optional<double> extrapolate_nodes(std::span<const Trial> trials, double freedom);

}  // namespace inarow::solve
