// A set of lines, as a bitboard of their lowest cells for each of the four directions.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "solve/drop/board/bit_tricks.hpp"

namespace inarow::solve::drop {

template <class Word>
class LineBits {
 public:
  LineBits() = default;
  INAROW_KERNEL_INLINE explicit LineBits(const std::array<Word, 4>& starts) noexcept {
    if constexpr (sizeof(Word) == 8) {
      parts_[0] = Part{starts[0], starts[1], starts[2], starts[3]};
    } else {
      std::memcpy(&parts_, &starts, sizeof parts_);
    }
  }

  INAROW_KERNEL_INLINE LineBits& operator|=(const LineBits& other) noexcept {
    for (std::size_t i = 0; i < size; ++i) parts_[i] |= other.parts_[i];
    return *this;
  }
  INAROW_KERNEL_INLINE LineBits& operator-=(const LineBits& other) noexcept {
    for (std::size_t i = 0; i < size; ++i) parts_[i] &= ~other.parts_[i];
    return *this;
  }
  [[nodiscard]] INAROW_KERNEL_INLINE bool meets(const LineBits& other) const noexcept {
    Part both = parts_[0] & other.parts_[0];
    for (std::size_t i = 1; i < size; ++i) both |= parts_[i] & other.parts_[i];
    const Half half = Half{both[0], both[1]} | Half{both[2], both[3]};
    return (half[0] | half[1]) != 0;
  }

 private:
  using Part = std::uint64_t __attribute__((vector_size(32), aligned(16)));
  using Half = std::uint64_t __attribute__((vector_size(16)));
  static constexpr std::size_t size = sizeof(Word) / 8;

  Part parts_[size];  // NOLINT(modernize-avoid-c-arrays): a template argument would lose the alignment.
};

}  // namespace inarow::solve::drop
