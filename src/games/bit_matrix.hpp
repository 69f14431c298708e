// Turns a batch of words into 64 planes, so that one instruction works on the same bit of many words.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "support/work/cpu.hpp"

// For what a kernel calls. Clang would otherwise leave some of it behind, compiled for the oldest processors.
#define INAROW_IN_KERNEL __attribute__((always_inline)) inline

namespace inarow::games {

/// One bit of each of 256 or 512 words. Pass them by reference: by value, the ABI depends on the processor.
using NarrowPlane = std::uint64_t __attribute__((vector_size(32)));
using WidePlane = std::uint64_t __attribute__((vector_size(64)));

inline constexpr std::size_t batch_size = 512;
using BatchWords = std::array<std::uint64_t, batch_size>;

template <class Plane>
struct alignas(64) BitMatrix {
  std::array<Plane, 64> planes{};

  /// Plane b takes bit b of as many words as it has room for.
  INAROW_IN_KERNEL void load(const std::uint64_t* words) noexcept {
    std::memcpy(planes.data(), words, sizeof planes);
    transpose();
  }
  /// The inverse of `load`. Spoils the planes.
  INAROW_IN_KERNEL void unload(std::uint64_t* words) noexcept {
    transpose();
    std::memcpy(words, planes.data(), sizeof planes);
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

#if defined(__x86_64__)
template <class Kernel>
__attribute__((target("avx512f"), flatten)) void run_on_wide_planes(const Kernel& kernel) {
  kernel.template operator()<WidePlane>(0);
}
#endif

/// Calls `kernel<Plane>(first word)` for each part of a batch, with the best planes for this processor.
template <class Kernel>
void for_each_part(const Kernel& kernel, [[maybe_unused]] bool may_be_wide) {
#if defined(__x86_64__)
  if (may_be_wide && platform::has_avx512()) {
    run_on_wide_planes(kernel);
    return;
  }
#endif
  for (std::size_t first = 0; first < batch_size; first += 8 * sizeof(NarrowPlane))
    support::with_best_instructions(
        [&]() __attribute__((flatten)) { kernel.template operator()<NarrowPlane>(first); });
}

}  // namespace inarow::games
