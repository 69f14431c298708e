// Run-time choice of instructions for the kernels: AVX-512 on vectors of 256 bits adds registers,
// three-input logic and a count of bits to those that every engine uses.
#pragma once

#include "support/work/cpu.hpp"

namespace inarow::values {

#if defined(__x86_64__)
#define INAROW_WIDEST_TARGET \
  __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512vpopcntdq")))

template <class Kernel>
INAROW_WIDEST_TARGET __attribute__((flatten)) void run_widest(Kernel& kernel) {
  kernel();
}
#endif

/// As `support::with_best_instructions`. What the kernel calls is `always_inline`, since clang flattens one
/// level.
template <class Kernel>
void with_best_vectors(Kernel&& kernel) {
#if defined(__x86_64__)
  if (platform::has_avx512_popcount()) {
    run_widest(kernel);
    return;
  }
#endif
  support::with_best_instructions(kernel);
}

}  // namespace inarow::values
