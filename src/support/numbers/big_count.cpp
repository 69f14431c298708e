// Products, quotients and decimal text are by Boost.Multiprecision, which the public header does not show.
// Sums and differences are made in place: unranking is full of them, and converting takes six times as long.
#include "inarow/big_count.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <iterator>
#include <ostream>
#include <stdexcept>
#include <utility>

#include "inarow/errors.hpp"

namespace inarow {
namespace {

using Limbs = std::vector<std::uint64_t>;
using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

constexpr unsigned limb_bits = 64;
constexpr bool highest_first = false;

std::uint64_t limb_at(const Limbs& limbs, std::size_t index) {
  return index < limbs.size() ? limbs[index] : 0;
}

void drop_leading_zeros(Limbs& limbs) {
  while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
}

Integer to_integer(const Limbs& limbs) {
  Integer value;
  if (!limbs.empty()) import_bits(value, limbs.data(), limbs.data() + limbs.size(), limb_bits, highest_first);
  return value;
}

void assign_limbs(Limbs& limbs, const Integer& value) {
  limbs.clear();
  if (!value.is_zero()) export_bits(value, std::back_inserter(limbs), limb_bits, highest_first);
}

Integer to_divisor(const Limbs& limbs) {
  if (limbs.empty()) throw std::domain_error("division by zero");
  return to_integer(limbs);
}

}  // namespace

BigCount::BigCount(std::uint64_t value) : limbs_(value == 0 ? 0 : 1, value) {}

BigCount BigCount::from_string(std::string_view digits) {
  if (digits.empty()) throw InputError(1, 1, "a number needs at least one digit");
  if (const std::size_t bad = digits.find_first_not_of("0123456789"); bad != std::string_view::npos) {
    throw InputError(1, bad + 1, "expected a decimal digit");
  }
  // Boost reads a leading zero as the sign of an octal number.
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  BigCount count;
  assign_limbs(count.limbs_, Integer(std::string(digits)));
  return count;
}

BigCount BigCount::from_limbs(std::vector<std::uint64_t> limbs) {
  drop_leading_zeros(limbs);
  BigCount count;
  count.limbs_ = std::move(limbs);
  return count;
}

std::string BigCount::to_string() const {
  const auto small = to_uint64();
  return small ? std::to_string(*small) : to_integer(limbs_).str();
}

std::optional<std::uint64_t> BigCount::to_uint64() const noexcept {
  if (limbs_.size() > 1) return std::nullopt;
  return limbs_.empty() ? 0 : limbs_.front();
}

BigCount& BigCount::operator+=(const BigCount& other) {
  if (limbs_.size() < other.limbs_.size()) limbs_.resize(other.limbs_.size());
  __uint128_t sum = 0;
  for (std::size_t index = 0; index < limbs_.size(); ++index, sum >>= limb_bits) {
    sum += __uint128_t{limbs_[index]} + limb_at(other.limbs_, index);
    limbs_[index] = static_cast<std::uint64_t>(sum);
  }
  if (sum != 0) limbs_.push_back(1);
  return *this;
}

BigCount& BigCount::operator-=(const BigCount& other) {
  if (*this < other) throw std::domain_error("a count cannot be negative");
  __int128_t difference = 0;
  for (std::size_t index = 0; index < limbs_.size(); ++index, difference >>= limb_bits) {
    difference += __int128_t{limbs_[index]} - limb_at(other.limbs_, index);
    limbs_[index] = static_cast<std::uint64_t>(difference);
  }
  drop_leading_zeros(limbs_);
  return *this;
}

BigCount& BigCount::operator*=(const BigCount& other) {
  assign_limbs(limbs_, to_integer(limbs_) * to_integer(other.limbs_));
  return *this;
}

BigCount& BigCount::operator/=(const BigCount& divisor) {
  assign_limbs(limbs_, to_integer(limbs_) / to_divisor(divisor.limbs_));
  return *this;
}

BigCount& BigCount::operator%=(const BigCount& divisor) {
  assign_limbs(limbs_, to_integer(limbs_) % to_divisor(divisor.limbs_));
  return *this;
}

std::strong_ordering operator<=>(const BigCount& left, const BigCount& right) noexcept {
  if (left.limbs_.size() != right.limbs_.size()) return left.limbs_.size() <=> right.limbs_.size();
  return std::lexicographical_compare_three_way(left.limbs_.rbegin(), left.limbs_.rend(),
                                                right.limbs_.rbegin(), right.limbs_.rend());
}

std::ostream& operator<<(std::ostream& out, const BigCount& count) { return out << count.to_string(); }

}  // namespace inarow
