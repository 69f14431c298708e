// Lines on a bitboard, found with shifts. The size is a run-time value in every kernel: a shift by
// a register costs what a shift by a constant does, and one vector holds all four directions.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "solve/drop/board/bit_layout.hpp"
#include "solve/drop/board/bit_tricks.hpp"

namespace inarow::solve::drop {

/// The parts of a board, in the word that the kernel works with.
template <class WordType>
struct Masks {
  using Word = WordType;
  static constexpr std::size_t word_bits = sizeof(Word) * 8;

  explicit Masks(const BitLayout& layout)
      : board(static_cast<Word>(layout.board())),
        bottom_row(static_cast<Word>(layout.bottom_row())),
        guard_row(board + bottom_row),
        cells(layout.cells()),
        width(layout.size().width),
        stride(layout.stride()),
        connect(layout.connect()),
        directions(layout.steps().size()) {
    for (int row = layout.size().height - 1; row >= 0; row -= 2) top_parity |= bottom_row << row;
    for (std::size_t bit = 0; bit < static_cast<std::size_t>(layout.bits()); ++bit) {
      column_of[bit] = static_cast<Word>(layout.column(static_cast<int>(bit) / stride));
    }
    for (std::size_t d = 0; d < directions; ++d) {
      steps[d] = layout.steps()[d];
      for (int i = 0; i < connect; ++i) first_line[d] |= Word{1} << (i * steps[d]);
    }
  }

  [[nodiscard]] INAROW_KERNEL_INLINE Word playable(Word stones) const noexcept {
    return (stones + bottom_row) & board;
  }
  /// The guard bit of each column that holds one of `some_cells`.
  [[nodiscard]] INAROW_KERNEL_INLINE Word guards_of(Word some_cells) const noexcept {
    return (some_cells + board) & guard_row;
  }
  /// In each column, the cells up to the lowest of `stops`, or all of them if it has none.
  [[nodiscard]] INAROW_KERNEL_INLINE Word up_to_lowest(Word stops) const noexcept {
    stops |= guard_row;
    return ((stops - bottom_row) ^ stops) & board;
  }

  Word board;
  Word bottom_row;
  Word guard_row;
  Word top_parity = 0;  ///< The top row, and every second row below it.
  int cells;
  int width;
  int stride;
  int connect;
  std::size_t directions;
  std::array<int, 4> steps{};
  std::array<Word, 4> first_line{};  ///< The line from bit 0 in each direction, to be shifted.
  std::array<Word, word_bits> column_of{};
};

/// Any K on any board. Each geometry has these three functions.
template <class Word>
struct AnyLines : Masks<Word> {
  using Masks<Word>::Masks;

  /// For each direction, the lowest bit of every line that lies within `area`.
  [[nodiscard]] INAROW_KERNEL_INLINE std::array<Word, 4> starts(Word area) const noexcept {
    std::array<Word, 4> found{};
    for (std::size_t d = 0; d < this->directions; ++d) {
      Word run = area;
      for (int i = 1; i < this->connect; ++i) run &= run >> this->steps[d];
      found[d] = run;
    }
    return found;
  }

  /// The cells of all lines that lie within `area`.
  [[nodiscard]] INAROW_KERNEL_INLINE Word covered(Word area) const noexcept {
    const auto found = starts(area);
    Word all = 0;
    for (std::size_t d = 0; d < this->directions; ++d) {
      Word run = found[d];
      for (int i = 1; i < this->connect; ++i) run |= run << this->steps[d];
      all |= run;
    }
    return all;
  }

  /// The bits that would complete a line of `own`, those that are taken or off the board too.
  [[nodiscard]] INAROW_KERNEL_INLINE Word threats(Word own) const noexcept {
    Word all = 0;
    for (std::size_t d = 0; d < this->directions; ++d) {
      // `whole` marks where runs of i stones end, `gapped` where such runs with one gap do.
      Word whole = own;
      Word gapped = this->board & ~own;
      const Word gaps = gapped;
      for (int i = 1; i < this->connect; ++i) {
        gapped = ((gapped << this->steps[d]) & own) | ((whole << this->steps[d]) & gaps);
        whole = (whole << this->steps[d]) & own;
      }
      for (int i = 1; i < this->connect; ++i) gapped |= gapped >> this->steps[d];
      all |= gapped;
    }
    return all;
  }
};

/// K = 4 on a board of at least 4x4, and at most 29 rows.
template <class Word>
struct FourLines : Masks<Word> {
  using Masks<Word>::Masks;

  [[nodiscard]] INAROW_KERNEL_INLINE std::array<Word, 4> starts(Word area) const noexcept {
    std::array<Word, 4> found{};
#pragma GCC unroll 4
    for (std::size_t d = 0; d < 4; ++d) {
      const Word pairs = area & (area >> step(d, 1));
      found[d] = pairs & (pairs >> step(d, 2));
    }
    return found;
  }

  [[nodiscard]] INAROW_KERNEL_INLINE Word covered(Word area) const noexcept {
    const auto found = starts(area);
    Word all = 0;
#pragma GCC unroll 4
    for (std::size_t d = 0; d < 4; ++d) {
      const Word pairs = found[d] | (found[d] << step(d, 1));
      all |= pairs | (pairs << step(d, 2));
    }
    return all;
  }

  [[nodiscard]] INAROW_KERNEL_INLINE Word threats(Word own) const noexcept {
    Word all = (own << 1U) & (own << 2U) & (own << 3U);
#pragma GCC unroll 3
    for (std::size_t d = 1; d < 4; ++d) {
      const Word before = own << step(d, 1);
      const Word behind = own >> step(d, 1);
      const Word pairs = before & own;
      all |= (pairs << step(d, 1)) & ((before << step(d, 2)) | behind);
      all |= (pairs >> step(d, 2)) & ((behind >> step(d, 2)) | before);
    }
    return all;
  }

 private:
  // The mask changes nothing up to a height of 29, and spares a 128-bit shift its test for 64 or more.
  [[nodiscard]] INAROW_KERNEL_INLINE unsigned step(std::size_t direction, unsigned times) const noexcept {
    return direction == 0 ? times : (static_cast<unsigned>(this->steps[direction]) * times) & 63U;
  }
};

/// K = 4 on a board of at least 4x4 that fits 64 bits, with one direction in each lane of a vector.
struct FourLinesInLanes : Masks<std::uint64_t> {
  explicit FourLinesInLanes(const BitLayout& layout) : Masks(layout) {
    for (std::size_t d = 0; d < 4; ++d) {
      one_[d] = static_cast<Word>(steps[d]);
      two_[d] = 2 * one_[d];
    }
  }

  [[nodiscard]] INAROW_KERNEL_INLINE std::array<Word, 4> starts(Word area) const noexcept {
    const Lanes all{area, area, area, area};
    const Lanes pairs = all & (all >> one_);
    const Lanes found = pairs & (pairs >> two_);
    return {found[0], found[1], found[2], found[3]};
  }

  [[nodiscard]] INAROW_KERNEL_INLINE Word covered(Word area) const noexcept {
    Lanes run{area, area, area, area};
    run &= run >> one_;
    run &= run >> two_;
    run |= run << one_;
    run |= run << two_;
    return merged(run);
  }

  [[nodiscard]] INAROW_KERNEL_INLINE Word threats(Word own) const noexcept {
    const Lanes all{own, own, own, own};
    const Lanes before = all << one_;
    const Lanes behind = all >> one_;
    const Lanes pairs = before & all;
    const Lanes found =
        ((pairs << one_) & ((before << two_) | behind)) | ((pairs >> two_) & ((behind >> two_) | before));
    return merged(found);
  }

 private:
  using Lanes = Word __attribute__((vector_size(32), aligned(16)));

  [[nodiscard]] INAROW_KERNEL_INLINE static Word merged(const Lanes& lanes) noexcept {
    using Half = Word __attribute__((vector_size(16)));
    const Half half = Half{lanes[0], lanes[1]} | Half{lanes[2], lanes[3]};
    return half[0] | half[1];
  }

  Lanes one_{};
  Lanes two_{};
};

}  // namespace inarow::solve::drop
