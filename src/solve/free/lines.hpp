// The lines that one side can still fill, and the proofs that need no search.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "solve/free/grid.hpp"
#include "solve/free/proof.hpp"
#include "support/work/cpu.hpp"

namespace inarow::solve::free {

struct Line {
  Cells cells;
  Cells gaps;  ///< Those that are still open.
};

class Lines {
 public:
  /// Takes those that `left` more stones can fill. Returns the zone that keeps the others out of reach.
  INAROW_FLATTENED Zone collect(const Grid& grid, Cells stones, Cells open, int left) noexcept {
    Zone out_of_reach;
    std::size_t count = 0;
    Cells threats = 0;
    grid.for_each_line(stones, open, [&](Cells cells) {
      const Cells gaps = cells & open;
      const int need = std::popcount(gaps);
      if (need > left) {
        out_of_reach.add(gaps, need - left);
      } else {
        lines_[count++] = {cells, gaps};
        threats |= need == 1 ? gaps : 0;
      }
    });
    count_ = count;
    threats_ = threats;
    return out_of_reach;
  }
  void clear() noexcept { threats_ = count_ = 0; }

  [[nodiscard]] std::span<const Line> all() const noexcept { return {lines_.data(), count_}; }
  [[nodiscard]] bool empty() const noexcept { return count_ == 0; }
  /// The cells that fill a line at once.
  [[nodiscard]] Cells threats() const noexcept { return threats_; }
  /// The cells and the gaps of all of them together.
  [[nodiscard]] Line joined() const noexcept {
    Line sum{0, 0};
    for (const Line& line : all()) sum = {sum.cells | line.cells, sum.gaps | line.gaps};
    return sum;
  }
  /// The zone that keeps each of them unfilled.
  [[nodiscard]] Zone unfilled() const noexcept {
    Zone zone;
    for (const Line& line : all()) zone.add(line.gaps, std::popcount(line.gaps));
    return zone;
  }
  /// The gaps that are in one line only.
  [[nodiscard]] Cells lone_gaps() const noexcept {
    Cells once = 0;
    Cells twice = 0;
    for (const Line& line : all()) {
      twice |= once & line.gaps;
      once |= line.gaps;
    }
    return once & ~twice;
  }

  template <class Predicate>
  void drop_if(const Predicate& is_dropped) noexcept {
    std::size_t kept = 0;
    for (const Line line : all()) {
      lines_[kept] = line;
      kept += is_dropped(line) ? 0U : 1U;
    }
    count_ = kept;
  }

 private:
  std::array<Line, std::size_t{4} * max_cells> lines_{};
  std::size_t count_ = 0;
  Cells threats_ = 0;
};

}  // namespace inarow::solve::free
