#include "support/cpu.hpp"

#include <cstdlib>

namespace inarow::support {

bool has_wide_instructions() noexcept {
#if defined(__x86_64__)
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the library never changes the environment
  static const bool wide = std::getenv("INAROW_PORTABLE") == nullptr && __builtin_cpu_supports("avx2") &&
                           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                           __builtin_cpu_supports("popcnt");
  return wide;
#else
  return false;
#endif
}

}  // namespace inarow::support
