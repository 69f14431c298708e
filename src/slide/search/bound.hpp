// Lower bounds on the moves before one colour (the builder) fills one line. There are two.
//
// Stones. Each cell of the line that the builder lacks needs a different one of its stones from off
// the line. The builder makes every other move, so the cheapest such assignment counts double.
//
// Holes. Every move is one step of an empty cell. Each of the other colour's stones on the line needs
// a hole to step onto the line, and each lacking cell needs one to step off. Beyond those steps the
// holes must travel to each such stone, which costs at least a spanning forest rooted at the holes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "slide/geometry.hpp"

namespace inarow::slide {

/// More moves than any bound.
inline constexpr int unreachable = 1 << 20;

class Bound {
 public:
  /// `geometry` must outlive this object.
  explicit Bound(const Geometry& geometry);

  /// False when no number of moves gives `own` a line. Asked once, before any bound.
  [[nodiscard]] bool can_build(Mask own, Mask other) const noexcept;

  /// At least this many moves, from a builder's move if `builder_starts`. 0 if the line is filled.
  /// Stops refining once the bound exceeds `enough`. The builder must have K stones.
  [[nodiscard]] INAROW_FLATTENED int moves(const Line& line, Mask own, Mask other, bool builder_starts,
                                           int enough) const noexcept {
    const Mask lacking = line.cells & ~own;
    if (lacking == 0) return 0;
    const int head_start = builder_starts ? 1 : 0;
    const int most_own = (enough + head_start) / 2;
    const int needed = std::popcount(lacking);
    if (needed > most_own) return 2 * needed - head_start;

    const Mask spare = own & ~line.cells;
    int own_moves = stone_steps(lacking, spare, most_own);
    if (own_moves <= most_own) {
      const bool stones_are_far = own_moves > needed + 1;
      own_moves = std::max(own_moves, (hole_steps(line, own, other) + head_start + 1) / 2);
      if (stones_are_far && own_moves <= most_own) own_moves = std::max(own_moves, assign(lacking, spare));
    }
    return 2 * own_moves - head_start;
  }

  /// The least of `moves` over every line and each colour that `can_build`; `unreachable` if none can.
  [[nodiscard]] int moves(State state) const noexcept;
  /// No bound, but a better guide: the least sum of both parts, so that progress in either shows.
  /// About twice the moves, and 0 only for a finished board.
  [[nodiscard]] int guess(State state) const noexcept;

 private:
  static constexpr int radii = 8;

  template <class Measure>
  [[nodiscard]] int least_over_lines(State state, const Measure& measure) const noexcept;

  /// A quick bound on the assignment. For each r it counts the pairs that must be over r steps apart.
  [[nodiscard]] int stone_steps(Mask lacking, Mask spare, int enough) const noexcept {
    const int needed = std::popcount(lacking);
    int steps = needed;
    Mask near_spare = spare;
    Mask near_lacking = lacking;
    while (steps <= enough) {
      near_spare = geometry_->spread(near_spare);
      near_lacking = geometry_->spread(near_lacking);
      const int farther =
          std::max(std::popcount(lacking & ~near_spare), needed - std::popcount(spare & near_lacking));
      if (farther == 0) break;
      steps += farther;
    }
    return steps;
  }

  /// The cheapest assignment itself, in O(lacking^2 * spare) time.
  [[nodiscard]] int assign(Mask lacking, Mask spare) const noexcept;

  /// The steps onto and off the line, and the least forest that joins each lacking cell, along the line,
  /// to one that a hole reaches.
  [[nodiscard]] INAROW_FLATTENED int hole_steps(const Line& line, Mask own, Mask other) const noexcept {
    const Mask lacking = line.cells & ~own;
    const Mask holes = geometry_->all() & ~(own | other);
    const Mask outside = holes & ~line.cells;
    // Between two cells of a diagonal, the steps off and onto it are part of the way.
    const int counted_already = line.diagonal ? 2 : 0;
    int reached = 0;            // the cost so far, if a hole reaches the last group of cells
    int waiting = unreachable;  // and if that is left to a later cell of the group
    int previous = lowest(lacking);
    for (const int cell : SetBits(lacking)) {
      const int gap = geometry_->steps_between(previous, cell) - counted_already;
      const int join = cell == previous ? unreachable : gap;
      const int approach = (holes & bit(cell)) != 0 ? 0 : steps_to_neighbour(cell, outside);
      waiting = std::min(reached, waiting + join);
      reached = std::min(reached + join, waiting + approach);
      previous = cell;
    }
    return std::popcount(lacking) + std::popcount(lacking & other) + reached;
  }

  /// The steps, up to `radii`, before one of `holes` is beside the cell.
  [[nodiscard]] int steps_to_neighbour(int cell, Mask holes) const noexcept {
    int steps = 0;
    for (const Mask ball : within_[cell]) steps += (ball & holes) == 0 ? 1 : 0;
    return steps;
  }

  const Geometry* geometry_;
  /// [cell][r]: the cells at most r + 1 steps away.
  std::array<std::array<Mask, radii>, max_slide_cells> within_{};
};

}  // namespace inarow::slide
