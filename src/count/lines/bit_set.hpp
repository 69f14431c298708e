// A set of small numbers in a fixed number of words, for the states of the line automata.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow::count {

template <std::size_t Words>
struct BitSet {
  std::array<std::uint64_t, Words> words{};

  [[nodiscard]] static BitSet single(std::size_t index) noexcept {
    assert(index < 64 * Words);
    BitSet bits;
    bits.words[index / 64] = std::uint64_t{1} << (index % 64);
    return bits;
  }

  explicit operator bool() const noexcept {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any != 0;
  }

  BitSet& operator|=(const BitSet& other) noexcept {
    for (std::size_t i = 0; i < Words; ++i) words[i] |= other.words[i];
    return *this;
  }
  BitSet& operator&=(const BitSet& other) noexcept {
    for (std::size_t i = 0; i < Words; ++i) words[i] &= other.words[i];
    return *this;
  }
  BitSet& operator-=(const BitSet& other) noexcept {
    for (std::size_t i = 0; i < Words; ++i) words[i] &= ~other.words[i];
    return *this;
  }
  friend BitSet operator|(BitSet left, const BitSet& right) noexcept { return left |= right; }
  friend BitSet operator&(BitSet left, const BitSet& right) noexcept { return left &= right; }
  friend BitSet operator-(BitSet left, const BitSet& right) noexcept { return left -= right; }
  friend auto operator<=>(const BitSet&, const BitSet&) = default;

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < Words; ++i) {
      for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
        visit(64 * i + static_cast<std::size_t>(std::countr_zero(rest)));
      }
    }
  }
};

/// The top bits of a state's last word hold its flags.
inline constexpr unsigned flag_bits = 4;
inline constexpr unsigned flag_shift = 64 - flag_bits;
/// The words of a set where one or two are too few.
inline constexpr std::size_t wide_words = 17;

/// Hands out the lowest bit that is not in use.
class BitAllocator {
 public:
  std::size_t take() {
    std::size_t bit = 0;
    while (bit < used_.size() && used_[bit]) ++bit;
    if (bit == 64 * wide_words - flag_bits) {
      throw LimitError(
          Limit::size,
          support::say(
              "too_many_lines",
              "this count cannot be done: over {} lines pass from one column of the board to the next", bit));
    }
    if (bit == used_.size()) used_.push_back(false);
    used_[bit] = true;
    return bit;
  }
  void give_back(std::size_t bit) { used_[bit] = false; }
  [[nodiscard]] bool fits(std::size_t words) const noexcept { return used_.size() + flag_bits <= 64 * words; }

 private:
  std::vector<bool> used_;
};

}  // namespace inarow::count
