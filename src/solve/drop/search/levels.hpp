// Which levels of a search use the large table, and which the recall. A level is a number of stones.
#pragma once

#include <algorithm>

#include "solve/drop/board/bit_tricks.hpp"

namespace inarow::solve::drop {

class Levels {
 public:
  Levels() = default;
  Levels(int cells, int root_count, int wanted, bool has_recall) noexcept
      : last_stone_(cells + 2 - 2 * std::max(wanted, 1 - wanted)), tabled_below_(last_stone_ - unkept_depth) {
    if (!has_recall) return;
    recalled_below_ = tabled_below_;
    tabled_below_ = std::clamp(root_count + least_tabled_levels, last_stone_ - recalled_depth, tabled_below_);
  }

  /// That can still bear on the question.
  [[nodiscard]] INAROW_KERNEL_INLINE int moves_left(int count) const noexcept { return last_stone_ - count; }
  /// Only then do they have a key and a bucket.
  [[nodiscard]] INAROW_KERNEL_INLINE bool are_children_tabled(int count) const noexcept {
    return count < tabled_below_;
  }
  /// Never without a recall.
  [[nodiscard]] INAROW_KERNEL_INLINE bool are_children_recalled(int count) const noexcept {
    return count < recalled_below_;
  }

 private:
  /// With no more moves left than this, searching again is cheaper than either.
  static constexpr int unkept_depth = 6;
  /// With no more than this, the recall alone serves better. But threads need some levels to meet on.
  static constexpr int recalled_depth = 16;
  static constexpr int least_tabled_levels = 10;

  int last_stone_ = 0;  ///< No win after this many stones bears on the question.
  int tabled_below_ = 0;
  int recalled_below_ = 0;
};

}  // namespace inarow::solve::drop
