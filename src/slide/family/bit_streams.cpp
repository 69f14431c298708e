#include "slide/family/bit_streams.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include <bit>

#include "support/work/cpu.hpp"

namespace inarow::slide {
namespace {

/// Their time grows with the set bits of `value`, and a frontier has few.
struct PortableBits {
  static std::uint64_t extract(std::uint64_t value, std::uint64_t mask) noexcept {
    std::uint64_t packed = 0;
    for (value &= mask; value != 0; value &= value - 1) {
      packed |= std::uint64_t{1} << static_cast<unsigned>(std::popcount(mask & ~value & (value - 1)));
    }
    return packed;
  }
  static std::uint64_t deposit(std::uint64_t value, std::uint64_t mask) noexcept {
    std::uint64_t spread = 0;
    for (; value != 0 && mask != 0; value >>= 1U, mask &= mask - 1) {
      spread |= (value & 1U) * (mask & (0 - mask));
    }
    return spread;
  }
};

#if defined(__x86_64__)
struct WideBits {
  INAROW_WIDE_TARGET static std::uint64_t extract(std::uint64_t value, std::uint64_t mask) noexcept {
    return _pext_u64(value, mask);
  }
  INAROW_WIDE_TARGET static std::uint64_t deposit(std::uint64_t value, std::uint64_t mask) noexcept {
    return _pdep_u64(value, mask);
  }
};
#else
using WideBits = PortableBits;
#endif

template <class Kernel>
void with_best_bits(const Kernel& kernel) {
  const auto wide = [&] { kernel(WideBits{}); };
  if (support::has_fast_pext()) {
    support::run_wide(wide);
  } else {
    support::with_best_instructions([&] { kernel(PortableBits{}); });
  }
}

constexpr std::uint64_t reversed_word(std::uint64_t word) noexcept {
  word = ((word >> 1U) & 0x5555555555555555ULL) | ((word & 0x5555555555555555ULL) << 1U);
  word = ((word >> 2U) & 0x3333333333333333ULL) | ((word & 0x3333333333333333ULL) << 2U);
  word = ((word >> 4U) & 0x0F0F0F0F0F0F0F0FULL) | ((word & 0x0F0F0F0F0F0F0F0FULL) << 4U);
  return __builtin_bswap64(word);
}

}  // namespace

void squeeze(ConstWords set, ColourMask selection, Words packed) noexcept {
  with_best_bits([=](auto bits) {
    const auto [words, flip] = selection;
    const ConstWords in = set;
    std::uint64_t* const out = packed.data();
    std::uint64_t pending = 0;
    std::uint64_t offset = 0;
    for (std::size_t index = 0; index < in.size(); ++index) {
      const std::uint64_t mask = words[index] ^ flip;
      const std::uint64_t piece = bits.extract(in[index], mask);
      const std::uint64_t shift = offset % 64;
      const std::uint64_t count = static_cast<unsigned>(std::popcount(mask));
      pending |= piece << shift;
      out[offset / 64] = pending;
      // No branch: whether the word is full is as good as random.
      const std::uint64_t unless_full = ((shift + count) / 64) - 1;
      pending = (pending & unless_full) | ((piece >> 1U) >> (63 - shift));
      offset += count;
    }
    out[offset / 64] = pending;
  });
}

void scatter(ConstWords packed, ColourMask selection, Words set) noexcept {
  with_best_bits([=](auto bits) {
    const auto [words, flip] = selection;
    const std::uint64_t* const in = packed.data();
    const Words out = set;
    std::uint64_t offset = 0;
    for (std::size_t index = 0; index < out.size(); ++index) {
      const std::uint64_t mask = words[index] ^ flip;
      out[index] |= bits.deposit(bits_from(in, offset), mask);
      offset += static_cast<unsigned>(std::popcount(mask));
    }
  });
}

void reverse_bits(ConstWords set, std::uint64_t bits, Words reversed) noexcept {
  support::with_best_instructions([=] {
    const std::uint64_t unused = set.size() * 64 - bits;
    const std::size_t last = set.size() - 1;
    for (std::size_t index = 0; index < last; ++index) {
      const std::uint64_t from_below = (set[last - index - 1] >> 1U) >> (63 - unused);
      reversed[index] = reversed_word((set[last - index] << unused) | from_below);
    }
    reversed[last] = reversed_word(set[0] << unused);
  });
}

std::uint64_t count_bits(ConstWords set) noexcept {
  return support::with_best_instructions([=] {
    std::uint64_t count = 0;
    for (const std::uint64_t word : set) count += static_cast<unsigned>(std::popcount(word));
    return count;
  });
}

}  // namespace inarow::slide
