// It asks CPUID itself. __builtin_cpu_supports relies on a constructor in the compiler's run-time library,
// which some toolchains leave out, and then it denies everything.
#include "platform/processor.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <array>
#include <bit>

#include "platform/environment.hpp"

namespace inarow::platform {
namespace {

struct Instructions {
  bool wide = false;
  bool fast_pext = false;
  bool avx512 = false;
  bool avx512_popcount = false;
};

#ifdef __x86_64__

struct Leaf {
  unsigned a = 0;
  unsigned b = 0;
  unsigned c = 0;
  unsigned d = 0;
};

// All zeros if the processor has no such leaf.
Leaf cpuid_leaf(unsigned number) {
  Leaf leaf;
  __get_cpuid_count(number, 0, &leaf.a, &leaf.b, &leaf.c, &leaf.d);
  return leaf;
}

bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

Instructions find_instructions() {
  const Leaf basic = cpuid_leaf(1);
  const Leaf extended = cpuid_leaf(7);
  if (!has_all(basic.c, bit_OSXSAVE | bit_AVX | bit_POPCNT) ||
      !has_all(extended.b, bit_AVX2 | bit_BMI | bit_BMI2))
    return {};
  // The system must also save the wide registers when it switches threads.
  constexpr unsigned ymm_state = 0x06;
  constexpr unsigned zmm_state = 0xE6;
  unsigned saved = 0;
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  if (!has_all(saved, ymm_state)) return {};
  const Leaf maker = cpuid_leaf(0);
  const auto vendor = std::bit_cast<std::array<char, 12>>(std::array{maker.b, maker.d, maker.c});
  const bool avx512 = has_all(extended.b, bit_AVX512F) && has_all(saved, zmm_state);
  return {.wide = true,
          .fast_pext = !runs_pext_in_microcode({vendor.data(), vendor.size()}, basic.a),
          .avx512 = avx512,
          .avx512_popcount = avx512 && has_all(extended.b, bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ) &&
                             has_all(extended.c, bit_AVX512VPOPCNTDQ)};
}

#else

Instructions find_instructions() { return {}; }

#endif

const Instructions& instructions() {
  static const Instructions found =
      environment_variable("INAROW_PORTABLE") ? Instructions{} : find_instructions();
  return found;
}

}  // namespace

bool has_wide_instructions() noexcept { return instructions().wide; }
bool has_fast_pext() noexcept { return instructions().fast_pext; }
bool has_avx512() noexcept { return instructions().avx512; }
bool has_avx512_popcount() noexcept { return instructions().avx512_popcount; }

std::string_view vector_kernels() noexcept {
  if (has_avx512()) return "AVX2, AVX-512";
  return has_wide_instructions() ? "AVX2" : "portable";
}

}  // namespace inarow::platform
