// Bit tricks for both widths of bitboard. <bit> does not take 128-bit words.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "solve/drop/board/bit_layout.hpp"

// The search is compiled once for each instruction set, and only what is inlined into it follows.
#define INAROW_KERNEL_INLINE [[gnu::always_inline]] inline

namespace inarow::solve::drop {

INAROW_KERNEL_INLINE int count_bits(std::uint64_t bits) noexcept { return __builtin_popcountll(bits); }
INAROW_KERNEL_INLINE int count_bits(Bitboard bits) noexcept {
  return count_bits(static_cast<std::uint64_t>(bits)) + count_bits(static_cast<std::uint64_t>(bits >> 64U));
}

/// Needs a set bit.
INAROW_KERNEL_INLINE int lowest_index(std::uint64_t bits) noexcept {
  assert(bits != 0);
  return __builtin_ctzll(bits);
}
INAROW_KERNEL_INLINE int lowest_index(Bitboard bits) noexcept {
  const auto low = static_cast<std::uint64_t>(bits);
  return low != 0 ? lowest_index(low) : 64 + lowest_index(static_cast<std::uint64_t>(bits >> 64U));
}

template <class Word>
INAROW_KERNEL_INLINE Word lowest_bit(Word bits) noexcept {
  return bits & (~bits + 1);
}

template <class Word>
INAROW_KERNEL_INLINE bool has_several(Word bits) noexcept {
  return (bits & (bits - 1)) != 0;
}

/// The columns in reverse order, guard row included.
template <class Word>
Word mirrored(Word bits, int width, int stride) noexcept {
  if (width == 1) return bits;
  const Word column = (Word{1} << stride) - 1;
  Word image = 0;
  for (int i = 0; i < width; ++i, bits >>= stride) image = (image << stride) | (bits & column);
  return image;
}

}  // namespace inarow::solve::drop
