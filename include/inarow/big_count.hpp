// A whole number of any size, never negative.
#pragma once

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow {

class BigCount {
 public:
  BigCount() = default;
  BigCount(std::uint64_t value);  // NOLINT(google-explicit-constructor): it is a number

  /// Throws InputError unless `digits` is one or more decimal digits.
  [[nodiscard]] static BigCount from_string(std::string_view digits);
  /// From base-2^64 digits, least significant first.
  [[nodiscard]] static BigCount from_limbs(std::vector<std::uint64_t> limbs);

  [[nodiscard]] std::string to_string() const;
  /// Nothing when the number needs more than 64 bits.
  [[nodiscard]] std::optional<std::uint64_t> to_uint64() const noexcept;
  /// Base-2^64 digits, least significant first, without leading zeros. Empty for 0.
  [[nodiscard]] const std::vector<std::uint64_t>& limbs() const noexcept { return limbs_; }

  BigCount& operator+=(const BigCount& other);
  /// Throws std::domain_error when the result would be negative.
  BigCount& operator-=(const BigCount& other);
  BigCount& operator*=(const BigCount& other);
  /// Rounds down. Both divisions throw std::domain_error for a zero divisor.
  BigCount& operator/=(const BigCount& divisor);
  BigCount& operator%=(const BigCount& divisor);

  friend BigCount operator+(BigCount left, const BigCount& right) { return left += right; }
  friend BigCount operator-(BigCount left, const BigCount& right) { return left -= right; }
  friend BigCount operator*(BigCount left, const BigCount& right) { return left *= right; }
  friend BigCount operator/(BigCount left, const BigCount& right) { return left /= right; }
  friend BigCount operator%(BigCount left, const BigCount& right) { return left %= right; }
  friend bool operator==(const BigCount&, const BigCount&) = default;
  friend std::strong_ordering operator<=>(const BigCount& left, const BigCount& right) noexcept;
  friend std::ostream& operator<<(std::ostream& out, const BigCount& count);

 private:
  std::vector<std::uint64_t> limbs_;
};

}  // namespace inarow
