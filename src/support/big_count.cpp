// Arithmetic by GMP's lowest layer, which works on our own limbs.
#include "inarow/big_count.hpp"

#include <gmp.h>

#include <algorithm>
#include <ostream>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "inarow/errors.hpp"

namespace inarow {
namespace {

static_assert(std::is_same_v<mp_limb_t, std::uint64_t> && GMP_NAIL_BITS == 0, "needs a 64-bit system");

using Limbs = std::vector<std::uint64_t>;

constexpr std::size_t digits_in_any_limb = 19;

mp_size_t limb_count(const Limbs& limbs) { return static_cast<mp_size_t>(limbs.size()); }

Limbs without_leading_zeros(Limbs limbs) {
  while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
  return limbs;
}

struct Division {
  Limbs quotient;
  Limbs remainder;
};

Division divide_limbs(const Limbs& dividend, const Limbs& divisor) {
  if (divisor.empty()) throw std::domain_error("division by zero");
  if (dividend.size() < divisor.size()) return {{}, dividend};
  Limbs quotient(dividend.size() - divisor.size() + 1);
  Limbs remainder(divisor.size());
  mpn_tdiv_qr(quotient.data(), remainder.data(), 0, dividend.data(), limb_count(dividend), divisor.data(),
              limb_count(divisor));
  return {without_leading_zeros(std::move(quotient)), without_leading_zeros(std::move(remainder))};
}

}  // namespace

BigCount::BigCount(std::uint64_t value) : limbs_(value == 0 ? 0 : 1, value) {}

BigCount BigCount::from_string(std::string_view digits) {
  if (digits.empty()) throw InputError(1, 1, "a number needs at least one digit");
  if (const std::size_t bad = digits.find_first_not_of("0123456789"); bad != std::string_view::npos) {
    throw InputError(1, bad + 1, "expected a decimal digit");
  }
  std::vector<unsigned char> values(digits.begin(), digits.end());
  for (unsigned char& value : values) value -= '0';
  Limbs limbs((digits.size() / digits_in_any_limb) + 2);
  limbs.resize(static_cast<std::size_t>(mpn_set_str(limbs.data(), values.data(), values.size(), 10)));
  return from_limbs(std::move(limbs));
}

BigCount BigCount::from_limbs(std::vector<std::uint64_t> limbs) {
  BigCount count;
  count.limbs_ = without_leading_zeros(std::move(limbs));
  return count;
}

std::string BigCount::to_string() const {
  if (const auto small = to_uint64()) return std::to_string(*small);
  Limbs scratch = limbs_;
  scratch.push_back(0);  // GMP may write one limb past the number.
  std::vector<unsigned char> values((limbs_.size() * (digits_in_any_limb + 1)) + 1);
  values.resize(mpn_get_str(values.data(), 10, scratch.data(), limb_count(limbs_)));
  std::string digits;
  for (const unsigned char value : values) {
    if (value != 0 || !digits.empty()) digits += static_cast<char>('0' + value);
  }
  return digits;
}

std::optional<std::uint64_t> BigCount::to_uint64() const noexcept {
  if (limbs_.size() > 1) return std::nullopt;
  return limbs_.empty() ? 0 : limbs_.front();
}

BigCount& BigCount::operator+=(const BigCount& other) {
  if (other.limbs_.empty()) return *this;
  limbs_.resize(std::max(limbs_.size(), other.limbs_.size()));
  const mp_limb_t carry = mpn_add(limbs_.data(), limbs_.data(), limb_count(limbs_), other.limbs_.data(),
                                  limb_count(other.limbs_));
  if (carry != 0) limbs_.push_back(carry);
  return *this;
}

BigCount& BigCount::operator-=(const BigCount& other) {
  if (*this < other) throw std::domain_error("a count cannot be negative");
  if (other.limbs_.empty()) return *this;
  mpn_sub(limbs_.data(), limbs_.data(), limb_count(limbs_), other.limbs_.data(), limb_count(other.limbs_));
  limbs_ = without_leading_zeros(std::move(limbs_));
  return *this;
}

BigCount& BigCount::operator*=(const BigCount& other) {
  const bool ours_longer = limbs_.size() >= other.limbs_.size();
  const Limbs& longer = ours_longer ? limbs_ : other.limbs_;
  const Limbs& shorter = ours_longer ? other.limbs_ : limbs_;
  Limbs product(longer.size() + shorter.size());
  if (!shorter.empty()) {
    mpn_mul(product.data(), longer.data(), limb_count(longer), shorter.data(), limb_count(shorter));
  }
  limbs_ = without_leading_zeros(std::move(product));
  return *this;
}

BigCount& BigCount::operator/=(const BigCount& divisor) {
  limbs_ = divide_limbs(limbs_, divisor.limbs_).quotient;
  return *this;
}

BigCount& BigCount::operator%=(const BigCount& divisor) {
  limbs_ = divide_limbs(limbs_, divisor.limbs_).remainder;
  return *this;
}

std::strong_ordering operator<=>(const BigCount& left, const BigCount& right) noexcept {
  if (left.limbs_.size() != right.limbs_.size()) return left.limbs_.size() <=> right.limbs_.size();
  return mpn_cmp(left.limbs_.data(), right.limbs_.data(), limb_count(left.limbs_)) <=> 0;
}

std::ostream& operator<<(std::ostream& out, const BigCount& count) { return out << count.to_string(); }

}  // namespace inarow
