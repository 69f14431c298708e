// How much work a position of each number of stones has lately been, and so how much thought it repays.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "solve/board/bit_tricks.hpp"

namespace inarow::solve {

class Workload {
 public:
  /// In positions searched. Until one of `count` stones has been, it goes by the moves that are left.
  [[nodiscard]] INAROW_KERNEL_INLINE std::int64_t expected(int count, int moves_left) const noexcept {
    const auto index = static_cast<std::size_t>(count);
    if (levels_[index].samples == 0) return std::int64_t{1} << std::min(moves_left / 2, 30);
    // Just after an easy position or two, the next level is the better guide.
    return std::max(levels_[index].mean, levels_[index + 2].mean);
  }

  INAROW_KERNEL_INLINE void note(int count, std::uint64_t nodes) noexcept {
    Level& level = levels_[static_cast<std::size_t>(count)];
    const std::int64_t surprise = static_cast<std::int64_t>(nodes) - level.mean;
    level.mean += level.samples < window ? surprise / ++level.samples : surprise / window;
  }

 private:
  static constexpr int window = 32;

  struct Level {
    std::int64_t mean = 0;
    int samples = 0;
  };

  std::array<Level, max_bits + 2> levels_{};
};

}  // namespace inarow::solve
