// The set bits of a word, in ascending order: for (const int cell : SetBits(cells)).
#pragma once

#include <bit>
#include <cstdint>

namespace inarow::support {

class SetBits {
 public:
  explicit constexpr SetBits(std::uint64_t word) noexcept : left_(word) {}

  [[nodiscard]] constexpr SetBits begin() const noexcept { return *this; }
  [[nodiscard]] static constexpr SetBits end() noexcept { return SetBits(0); }
  constexpr int operator*() const noexcept { return std::countr_zero(left_); }
  constexpr void operator++() noexcept { left_ &= left_ - 1; }
  friend bool operator==(SetBits, SetBits) = default;

 private:
  std::uint64_t left_;
};

}  // namespace inarow::support
