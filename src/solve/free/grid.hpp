// A board of up to 64 cells as one word. Cells are numbered as a board is written, top row first.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "inarow/board.hpp"
#include "support/numbers/set_bits.hpp"

namespace inarow::solve::free {

using Cells = std::uint64_t;
using support::SetBits;

inline constexpr int max_cells = 64;

/// Something for each cell, by its number.
template <class Value>
class ByCell {
 public:
  Value& operator[](int cell) noexcept { return values_[static_cast<std::size_t>(cell)]; }
  const Value& operator[](int cell) const noexcept { return values_[static_cast<std::size_t>(cell)]; }
  void fill(Value value) noexcept { values_.fill(value); }

 private:
  std::array<Value, max_cells> values_{};
};

[[nodiscard]] constexpr Cells only(int cell) noexcept { return Cells{1} << cell; }
[[nodiscard]] constexpr bool has(Cells cells, int cell) noexcept { return (cells & only(cell)) != 0; }
[[nodiscard]] constexpr int first_of(Cells cells) noexcept { return std::countr_zero(cells); }
[[nodiscard]] constexpr Cells without_first(Cells cells) noexcept { return cells & (cells - 1); }

/// A turn or a reflection of the board.
struct Symmetry {
  ByCell<std::uint8_t> image;

  [[nodiscard]] Cells operator()(Cells cells) const noexcept {
    Cells mapped = 0;
    for (const int cell : SetBits(cells)) mapped |= only(image[cell]);
    return mapped;
  }
  [[nodiscard]] bool keeps(Cells cells) const noexcept {
    for (Cells left = cells; left != 0; left = without_first(left)) {
      if (!has(cells, image[first_of(left)])) return false;
    }
    return true;
  }
};

class Grid {
 public:
  /// Throws InputError for a size or `connect` that makes no sense, and LimitError above `max_cells`.
  Grid(Size size, int connect);

  [[nodiscard]] Rules rules() const noexcept { return {size_, connect_, false}; }
  [[nodiscard]] Cells all() const noexcept { return ~Cells{0} >> (max_cells - size_.cells()); }
  [[nodiscard]] int number_of(Cell cell) const noexcept {
    return ((size_.height - cell.row) * size_.width) + cell.column - 1;
  }
  [[nodiscard]] Cell cell_of(int number) const noexcept {
    return {size_.height - (number / size_.width), (number % size_.width) + 1};
  }
  /// All but the identity.
  [[nodiscard]] const std::vector<Symmetry>& symmetries() const noexcept { return symmetries_; }

  /// Calls `visit` with each line of K cells that a side with these `stones` can still fill. It leaves
  /// out a line that lacks all the cells that the next one along lacks, and so is never filled first.
  template <class Visit>
  void for_each_line(Cells stones, Cells open, const Visit& visit) const {
    for (const Direction& direction : directions_) {
      const int step = direction.step;
      Cells starts = direction.starts;
      for (int i = 0; i < connect_; ++i) starts &= (stones | open) >> (i * step);
      if (const Cells followed = connect_ > 1 ? starts & (starts >> step) : 0; followed != 0) {
        starts &= ~((followed & stones) << step) & ~(followed & ~stones & (stones >> (connect_ * step)));
      }
      for (const int start : SetBits(starts)) visit(direction.line << start);
    }
  }

 private:
  struct Direction {
    int step;      ///< From one cell of a line to the next.
    Cells line;    ///< The one that would start in cell 0.
    Cells starts;  ///< The cells where one does start.
  };

  void add_direction(int down, int right);

  Size size_;
  int connect_;
  std::vector<Direction> directions_;
  std::vector<Symmetry> symmetries_;
};

}  // namespace inarow::solve::free
