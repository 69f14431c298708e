// Turns 256 words into 64 planes, so that one instruction works on the same bit of every word.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

// For what a kernel of support::with_best_instructions calls. Clang would otherwise leave some of it
// behind, compiled for the oldest processors.
#define INAROW_IN_KERNEL __attribute__((always_inline)) inline

namespace inarow::games {

/// One bit of each of 256 items. Pass it by reference: by value, its ABI depends on the instruction set.
using Plane = std::uint64_t __attribute__((vector_size(32)));

inline constexpr std::size_t batch_size = 256;
using BatchWords = std::array<std::uint64_t, batch_size>;

struct alignas(64) BitMatrix {
  std::array<Plane, 64> planes{};

  /// Plane b takes bit b of every word.
  INAROW_IN_KERNEL void load(const BatchWords& words) noexcept {
    std::memcpy(planes.data(), words.data(), sizeof words);
    transpose();
  }
  /// The inverse of `load`. Spoils the planes.
  INAROW_IN_KERNEL void unload(BatchWords& words) noexcept {
    transpose();
    std::memcpy(words.data(), planes.data(), sizeof words);
  }

 private:
  template <unsigned Step = 32>
  INAROW_IN_KERNEL void transpose() noexcept {
    constexpr std::uint64_t low_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << Step) + 1);
    for (unsigned first = 0; first < 64; first += 2 * Step) {
      for (unsigned row = first; row < first + Step; ++row) {
        const Plane change = ((planes[row] >> Step) ^ planes[row + Step]) & low_halves;
        planes[row + Step] ^= change;
        planes[row] ^= change << Step;
      }
    }
    if constexpr (Step > 1) transpose<Step / 2>();
  }
};

}  // namespace inarow::games
