// Seeded random numbers that are the same on every machine, which <random>'s distributions are not.
#pragma once

#include <cstdint>

namespace inarow::support {

/// A bijection that spreads every input bit over the word.
[[nodiscard]] constexpr std::uint64_t mix_bits(std::uint64_t x) noexcept {
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBULL;
  return x ^ (x >> 31U);
}

/// The SplitMix64 generator. Give each item of parallel work its own `stream`, and the result
/// does not depend on the threads.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0) noexcept
      : state_(mix_bits(mix_bits(seed + step) + stream)) {}

  constexpr std::uint64_t next() noexcept { return mix_bits(state_ += step); }

  /// Exactly uniform in [0, bound). Needs bound > 0.
  constexpr std::uint64_t below(std::uint64_t bound) noexcept {
    __uint128_t scaled = static_cast<__uint128_t>(next()) * bound;
    if (static_cast<std::uint64_t>(scaled) < bound) {
      const std::uint64_t biased = (0 - bound) % bound;
      while (static_cast<std::uint64_t>(scaled) < biased) scaled = static_cast<__uint128_t>(next()) * bound;
    }
    return static_cast<std::uint64_t>(scaled >> 64U);
  }

 private:
  static constexpr std::uint64_t step = 0x9E3779B97F4A7C15ULL;
  std::uint64_t state_;
};

}  // namespace inarow::support
