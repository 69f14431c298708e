// A sliding board as two words. Bit 0 is the bottom left cell, and rows follow each other without gaps:
//
//   8  9 10 11
//   4  5  6  7
//   0  1  2  3
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "inarow/slide.hpp"
#include "support/numbers/set_bits.hpp"
#include "support/work/cpu.hpp"

namespace inarow::slide {

/// A set of cells.
using Mask = std::uint64_t;
using support::SetBits;

[[nodiscard]] constexpr Mask bit(int cell) noexcept {
  assert(cell >= 0 && cell < 64);
  return Mask{1} << static_cast<unsigned>(cell);
}
[[nodiscard]] constexpr int lowest(Mask cells) noexcept { return std::countr_zero(cells); }
[[nodiscard]] constexpr Mask first_bits(int count) noexcept {
  return count >= 64 ? ~Mask{0} : bit(count) - 1;
}

inline constexpr std::array both_colours{Colour::black, Colour::white};

/// One value for each colour.
template <class T>
struct ByColour {
  T black{};
  T white{};

  constexpr T& operator[](Colour colour) noexcept { return colour == Colour::black ? black : white; }
  constexpr const T& operator[](Colour colour) const noexcept {
    return colour == Colour::black ? black : white;
  }
  friend bool operator==(const ByColour&, const ByColour&) = default;
};

using Stones = ByColour<Mask>;

/// A board seen by the colour whose turn it is. The rules treat both colours alike.
struct State {
  Mask mover = 0;
  Mask waiter = 0;

  /// `step` holds the two cells of a slide.
  [[nodiscard]] constexpr State after(Mask step) const noexcept {
    assert((step & mover) != 0 && (step & waiter) == 0);
    return {waiter, mover ^ step};
  }
  friend bool operator==(const State&, const State&) = default;
};

[[nodiscard]] constexpr State state_of(const Stones& stones, Colour mover) noexcept {
  return {stones[mover], stones[opponent(mover)]};
}

/// A board, and who may start.
struct Start {
  Stones stones{};
  std::optional<Colour> first{};

  [[nodiscard]] bool allows(Colour colour) const noexcept { return !first || *first == colour; }
};

/// Slides, each as its two cells.
struct Path {
  Colour first = Colour::black;
  std::vector<Mask> steps{};

  [[nodiscard]] int length() const noexcept { return static_cast<int>(steps.size()); }
};

/// K cells in a row, a column or a diagonal.
struct Line {
  Mask cells = 0;
  bool diagonal = false;
};

/// Throws InputError for a size or a K that makes no sense, or more than `max_slide_cells` cells.
void check_shape(Size size, int connect);

class Geometry {
 public:
  /// Calls `check_shape`.
  Geometry(Size size, int connect);

  [[nodiscard]] Size size() const noexcept { return size_; }
  [[nodiscard]] int connect() const noexcept { return connect_; }
  [[nodiscard]] Mask all() const noexcept { return all_; }
  [[nodiscard]] const std::vector<Line>& lines() const noexcept { return lines_; }
  [[nodiscard]] Mask neighbours(int cell) const noexcept { return neighbours_[cell]; }
  [[nodiscard]] Mask holes(State state) const noexcept {
    assert((state.mover & state.waiter) == 0);
    return all_ & ~(state.mover | state.waiter);
  }
  [[nodiscard]] Cell cell_at(int cell) const noexcept { return {rows_[cell] + 1, columns_[cell] + 1}; }
  [[nodiscard]] int steps_between(int a, int b) const noexcept {
    const int down = rows_[a] - rows_[b];
    const int across = columns_[a] - columns_[b];
    return (down < 0 ? -down : down) + (across < 0 ? -across : across);
  }

  /// The cells and their neighbours.
  [[nodiscard]] Mask spread(Mask cells) const noexcept {
    const Mask sideways = ((cells & ~right_edge_) << 1U) | ((cells >> 1U) & ~right_edge_);
    return (cells | sideways | (cells << row_shift_) | (cells >> row_shift_)) & all_;
  }

  [[nodiscard]] bool has_line(Mask stones) const noexcept;
  [[nodiscard]] bool finished(const Stones& stones) const noexcept {
    return has_line(stones.black) || has_line(stones.white);
  }

  /// Calls `visit(step)` for each legal slide, in a fixed order, until it returns true.
  template <class Visit>
  bool any_step(State state, const Visit& visit) const {
    return any_step(state.mover, holes(state), visit);
  }
  /// The same for the slides of these stones into these empty cells.
  template <class Visit>
  INAROW_FLATTENED bool any_step(Mask stones, Mask empty, const Visit& visit) const {
    for (const int hole : SetBits(empty & spread(stones))) {
      for (const int stone : SetBits(neighbours(hole) & stones)) {
        if (visit(bit(hole) | bit(stone))) return true;
      }
    }
    return false;
  }

  [[nodiscard]] Board to_board(const Stones& stones) const;

 private:
  void add_lines(int up, int right);

  Size size_;
  int connect_;
  Mask all_ = 0;
  Mask right_edge_ = 0;
  unsigned row_shift_ = 0;
  std::array<Mask, max_slide_cells> neighbours_{};
  std::array<std::uint8_t, max_slide_cells> rows_{};
  std::array<std::uint8_t, max_slide_cells> columns_{};
  std::vector<Line> lines_;
};

/// Both need a size that has passed `check_shape`. `symbols` are 'B', 'W' or 'O', top row first.
[[nodiscard]] Stones stones_of(const Board& board);
[[nodiscard]] Stones stones_of(Size size, std::string_view symbols) noexcept;

/// Plays the path by the public rules, and throws CheckError unless its last move makes the first line.
[[nodiscard]] SlideSolution replay(const SlideQuestion& question, const Path& path);

}  // namespace inarow::slide
