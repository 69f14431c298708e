// Which instructions are worth using. None are off x86-64, or when INAROW_PORTABLE is in the environment.
#pragma once

#include <cstdint>
#include <string_view>

namespace inarow::platform {

/// AVX2, BMI2 and POPCNT.
[[nodiscard]] bool has_wide_instructions() noexcept;

/// The wide instructions, with a PEXT and a PDEP that take a few cycles.
[[nodiscard]] bool has_fast_pext() noexcept;

/// The wide instructions, and AVX-512F.
[[nodiscard]] bool has_avx512() noexcept;

/// AVX-512 with VL, BW, DQ and VPOPCNTDQ.
[[nodiscard]] bool has_avx512_popcount() noexcept;

/// For a person: "AVX2", "AVX2, AVX-512" or "portable".
[[nodiscard]] std::string_view vector_kernels() noexcept;

/// AMD before Zen 3, and Hygon's copies, run the two in microcode, for up to 300 cycles.
/// `vendor` and `signature` are what CPUID's leaves 0 and 1 give.
[[nodiscard]] constexpr bool runs_pext_in_microcode(std::string_view vendor,
                                                    std::uint32_t signature) noexcept {
  constexpr std::uint32_t zen_3 = 0x19;
  const std::uint32_t family = ((signature >> 8U) & 0xFU) + ((signature >> 20U) & 0xFFU);
  return (vendor == "AuthenticAMD" || vendor == "HygonGenuine") && family < zen_3;
}

}  // namespace inarow::platform
