// How much work a position of each number of stones has lately been, and so how much thought it repays.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "solve/drop/board/bit_tricks.hpp"

namespace inarow::solve::drop {

class Workload {
 public:
  /// In positions searched. At first it goes by the moves that are left.
  [[nodiscard]] INAROW_KERNEL_INLINE std::int64_t expected(int count, int moves_left) const noexcept {
    const auto index = static_cast<std::size_t>(count);
    const std::int64_t guess = std::int64_t{1} << std::min(moves_left / 2, most_guessed_bits);
    // The first few may all have been easy, so the guess fades, and the next level has a say.
    return std::max({guess >> levels_[index].samples, levels_[index].mean, levels_[index + 2].mean});
  }

  INAROW_KERNEL_INLINE void note(int count, std::uint64_t nodes) noexcept {
    Level& level = levels_[static_cast<std::size_t>(count)];
    const std::int64_t surprise = static_cast<std::int64_t>(nodes) - level.mean;
    level.mean += level.samples < window ? surprise / ++level.samples : surprise / window;
  }

 private:
  static constexpr int window = 32;
  static constexpr int most_guessed_bits = 22;

  struct Level {
    std::int64_t mean = 0;
    int samples = 0;
  };

  std::array<Level, max_bits + 2> levels_{};
};

}  // namespace inarow::solve::drop
