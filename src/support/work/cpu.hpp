// Run-time choice of instruction set, so that one binary runs on any x86-64.
#pragma once

#include "platform/processor.hpp"

namespace inarow::support {

using platform::has_fast_pext;
using platform::has_wide_instructions;

#if defined(__x86_64__)
#define INAROW_WIDE_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define INAROW_WIDE_TARGET
#endif

// Clang's `flatten` reaches only one call deep, and what it leaves behind is compiled for the oldest
// processors. This mark on a large function that a kernel calls carries it one call further.
#if defined(__x86_64__) && defined(__clang__)
#define INAROW_FLATTENED __attribute__((always_inline, flatten))
#else
#define INAROW_FLATTENED
#endif

template <class Kernel>
INAROW_WIDE_TARGET __attribute__((flatten)) decltype(auto) run_wide(Kernel& kernel) {
  return kernel();
}

/// Runs `kernel`, with everything it inlines, compiled for the best instructions of this processor.
/// Call it around a loop, not inside one, and mark the cold paths it reaches `noinline`.
template <class Kernel>
decltype(auto) with_best_instructions(Kernel&& kernel) {
  if (has_wide_instructions()) return run_wide(kernel);
  return kernel();
}

}  // namespace inarow::support
