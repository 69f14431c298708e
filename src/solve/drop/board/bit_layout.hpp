// Positions as bitboards. Each column takes height + 1 bits, bottom first. The extra bit on top is
// never a stone, so no line runs from one column into the next. On 4x3:
//
//   3  7 11 15   <- guard row
//   2  6 10 14
//   1  5  9 13
//   0  4  8 12
//
// This file is the plain form, for the root of a search. geometry.hpp is the fast one.
#pragma once

#include <cstdint>
#include <vector>

#include "inarow/board.hpp"
#include "solve/bounds.hpp"

namespace inarow::solve::drop {

using Bitboard = __uint128_t;

inline constexpr int max_bits = 128;

struct BitPosition {
  Bitboard mover = 0;  ///< The stones of the side to move.
  Bitboard stones = 0;
  int count = 0;
};

/// Columns count from 0 here.
class BitLayout {
 public:
  /// Throws InputError for a question that makes no sense, and LimitError past `max_bits`.
  BitLayout(Size size, int connect);

  [[nodiscard]] static bool fits(Size size) noexcept { return size.width * (size.height + 1) <= max_bits; }

  [[nodiscard]] Size size() const noexcept { return size_; }
  [[nodiscard]] int connect() const noexcept { return connect_; }
  [[nodiscard]] int cells() const noexcept { return size_.cells(); }
  [[nodiscard]] int stride() const noexcept { return size_.height + 1; }
  [[nodiscard]] int bits() const noexcept { return size_.width * stride(); }
  [[nodiscard]] Bitboard bottom_row() const noexcept { return bottom_row_; }
  [[nodiscard]] Bitboard board() const noexcept { return board_; }
  [[nodiscard]] Bitboard column(int column) const noexcept;
  /// The bit distances between neighbours on a line, for the directions in which a line fits.
  [[nodiscard]] const std::vector<int>& steps() const noexcept { return steps_; }
  /// The most central first; of two, the left one.
  [[nodiscard]] const std::vector<int>& columns_from_centre() const noexcept { return from_centre_; }

  [[nodiscard]] BitPosition position_of(const Game& game) const;
  [[nodiscard]] bool is_open(const BitPosition& position, int column) const noexcept;
  /// The next three need an open column.
  [[nodiscard]] Cell next_cell(const BitPosition& position, int column) const noexcept;
  [[nodiscard]] BitPosition after(const BitPosition& position, int column) const noexcept;
  [[nodiscard]] bool wins(const BitPosition& position, int column) const noexcept;
  [[nodiscard]] bool can_win_now(const BitPosition& position) const noexcept;
  /// The board is at most a tenth full. This bears on the order of tests, and on when they take care.
  [[nodiscard]] bool is_opening(const BitPosition& position) const noexcept {
    return 10 * position.count <= cells();
  }

  /// Shared by a position and its mirror image, and by no other. Books and caches store it.
  [[nodiscard]] Bitboard key(const BitPosition& position) const noexcept;
  /// One of the two positions with this key.
  [[nodiscard]] BitPosition position_of(Bitboard key) const noexcept;

 private:
  Size size_;
  int connect_;
  Bitboard bottom_row_ = 0;
  Bitboard board_ = 0;
  std::vector<int> steps_;
  std::vector<int> from_centre_;
};

}  // namespace inarow::solve::drop
