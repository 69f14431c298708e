// What the lines of a position say about each of its open cells.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solve/free/lines.hpp"

namespace inarow::solve::free {

class Survey {
 public:
  /// The weight of a filled line. Each gap halves it.
  static constexpr std::uint64_t filled = std::uint64_t{1} << 40U;

  void clear() noexcept {
    weights_.fill(0);
    shared_.fill(~Cells{0});
    total_ = 0;
  }
  void add(const Lines& lines) noexcept {
    for (const Line& line : lines.all()) {
      // Rounded up, so that a sum of weights is never too low.
      const std::uint64_t weight = filled >> std::min(std::popcount(line.gaps), 40);
      total_ += weight;
      for (const int cell : SetBits(line.gaps)) {
        weights_[cell] += weight;
        shared_[cell] &= line.gaps;
      }
    }
  }

  /// Of the lines through the cell.
  [[nodiscard]] std::uint64_t weight(int cell) const noexcept { return weights_[cell]; }
  [[nodiscard]] std::uint64_t total_weight() const noexcept { return total_; }
  /// The other cells that lie on every line through this one. Each is at least as good a move, for either
  /// side and for any number of stones. The cell must lie on some line.
  [[nodiscard]] Cells betters(int cell) const noexcept { return shared_[cell] & ~only(cell); }
  /// The cells that have no better. Of twins, which lie on just the same lines, it has the first.
  [[nodiscard]] Cells undominated(Cells open) const noexcept {
    Cells kept = 0;
    for (const int cell : SetBits(open)) {
      Cells rivals = betters(cell);
      for (const int other : SetBits(rivals & ~(only(cell) - 1))) {
        if (has(shared_[other], cell)) rivals &= ~only(other);
      }
      kept |= rivals == 0 ? only(cell) : 0;
    }
    return kept;
  }
  /// Two twins among the cells, or none.
  [[nodiscard]] Cells find_twins(Cells open) const noexcept {
    for (const int cell : SetBits(open)) {
      for (const int other : SetBits(betters(cell))) {
        if (has(shared_[other], cell)) return only(cell) | only(other);
      }
    }
    return 0;
  }

 private:
  ByCell<std::uint64_t> weights_;
  ByCell<Cells> shared_;
  std::uint64_t total_ = 0;
};

}  // namespace inarow::solve::free
