// How every line stands, in sets with one bit a line, so that a move's lines are counted at once.
// Only the order of moves depends on this: lines that do not fit a word are simply left out.
#pragma once

#include <array>
#include <cstddef>

#include "solve/drop/board/bit_layout.hpp"
#include "solve/drop/board/bit_tricks.hpp"

namespace inarow::solve::drop {

/// A count, modulo 8, for each line, held as one word for each binary digit.
template <class Word>
struct LineCounts {
  std::array<Word, 3> digits{};

  INAROW_KERNEL_INLINE void decrement(Word lines) noexcept {
    digits[0] ^= lines;
    lines &= digits[0];
    digits[1] ^= lines;
    digits[2] ^= lines & digits[1];
  }
  [[nodiscard]] INAROW_KERNEL_INLINE Word equal_to(unsigned count) const noexcept {
    const auto digit = [&](unsigned i) { return (count >> i & 1U) != 0 ? digits[i] : ~digits[i]; };
    return digit(0) & digit(1) & digit(2);
  }
  /// `equal_to(one ? 1 : 0)` without a branch.
  [[nodiscard]] INAROW_KERNEL_INLINE Word zero_or_one(bool one) const noexcept {
    return (digits[0] ^ (static_cast<Word>(one) - 1)) & ~(digits[1] | digits[2]);
  }
};

/// How the lines stand, for the side to move.
template <class Word>
struct LineStatus {
  Word open_to_mover = ~Word{0};
  Word open_to_other = ~Word{0};
  LineCounts<Word> gaps;
  std::array<LineCounts<Word>, 2> gaps_by_parity;  ///< 1: on the parity of the top row.
};

/// The lines that are not vertical, the lowest first, and as many as fit a word.
template <class Word>
class LineSets {
 public:
  explicit LineSets(const BitLayout& layout) {
    const int height = layout.size().height;
    for (int bit = 0; bit < layout.bits(); ++bit) {
      cells_[static_cast<std::size_t>(bit)].parity =
          static_cast<std::size_t>((height - bit % layout.stride()) % 2);
    }
    Word line = 1;
    for (int top = 0; top < height; ++top) {
      for (const int rise : {0, 1, -1}) {
        const int row = rise > 0 ? top - layout.connect() + 1 : top;
        if (rise != 0 && top + 1 < layout.connect()) continue;
        for (int column = 0; column + layout.connect() <= layout.size().width; ++column, line <<= 1U) {
          add(line, column * layout.stride() + row, layout.stride() + rise, layout.connect());
        }
      }
    }
  }

  [[nodiscard]] LineStatus<Word> status_of(Word mover, Word stones) const noexcept {
    LineStatus<Word> status = empty_;
    for (; stones != 0; stones &= stones - 1) {
      const auto bit = static_cast<std::size_t>(lowest_index(stones));
      ((mover >> bit & 1U) != 0 ? status.open_to_other : status.open_to_mover) &= ~through(bit);
      status.gaps.decrement(through(bit));
      status.gaps_by_parity[parity(bit)].decrement(through(bit));
    }
    return status;
  }

  [[nodiscard]] INAROW_KERNEL_INLINE Word through(std::size_t bit) const noexcept {
    return cells_[bit].lines;
  }
  [[nodiscard]] INAROW_KERNEL_INLINE std::size_t parity(std::size_t bit) const noexcept {
    return cells_[bit].parity;
  }

  /// Puts the mover's stone on `bit`, and hands the move over.
  [[nodiscard]] INAROW_KERNEL_INLINE LineStatus<Word> play(const LineStatus<Word>& before,
                                                           std::size_t bit) const noexcept {
    LineStatus<Word> after{before.open_to_other & ~through(bit), before.open_to_mover, before.gaps,
                           before.gaps_by_parity};
    after.gaps.decrement(through(bit));
    after.gaps_by_parity[parity(bit)].decrement(through(bit));
    return after;
  }

 private:
  struct CellLines {
    Word lines = 0;
    std::size_t parity = 0;
  };

  void add(Word line, int first_bit, int step, int connect) {
    for (int i = 0; i < connect; ++i) {
      CellLines& cell = cells_[static_cast<std::size_t>(first_bit + i * step)];
      cell.lines |= line;
      for (int turn = 0; turn < 7; ++turn) {  // Seven down is one up, modulo 8.
        empty_.gaps.decrement(line);
        empty_.gaps_by_parity[cell.parity].decrement(line);
      }
    }
  }

  std::array<CellLines, sizeof(Word) * 8> cells_{};
  LineStatus<Word> empty_;
};

}  // namespace inarow::solve::drop
