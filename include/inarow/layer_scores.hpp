// The exact score of every board with one number of stones, with no search. See docs/values.md.
#pragma once

#include <cstdint>
#include <functional>

#include "inarow/control.hpp"
#include "inarow/count.hpp"

namespace inarow {

/// Of the drop game.
struct LayerQuestion {
  Size size{};
  int connect = 4;
  int stones = 0;
};

/// Bit `column * height + row` is a cell, both from 0.
struct ScoredBoard {
  std::uint64_t stones = 0;
  std::uint64_t blacks = 0;
  int score = 0;  ///< For the side to move, as `Solver::score` gives it.
};

/// Whether the question makes sense, and its board is one that `score_layer` takes if the memory suffices.
[[nodiscard]] bool can_score_layer(const LayerQuestion& question);

/// Hands `receive` every board with no line on which Black has half the stones, or one more than White,
/// whether or not a game reaches it. Of two mirror images it may get one. All come at the end, on the calling
/// thread. Heeds the folders of `options`, but not `double_check`. Throws as `count_positions` does.
void score_layer(const LayerQuestion& question, const CountOptions& options,
                 const std::function<void(const ScoredBoard&)>& receive, const Control& control = {});

}  // namespace inarow
