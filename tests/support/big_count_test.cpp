#include "inarow/big_count.hpp"

#include <gtest/gtest.h>

#include <sstream>
#include <stdexcept>

#include "inarow/errors.hpp"
#include "support/numbers/random.hpp"

namespace inarow {
namespace {

constexpr std::uint64_t full_limb = ~std::uint64_t{0};

BigCount from_wide(__uint128_t value) {
  return BigCount::from_limbs({static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(value >> 64U)});
}

// Limbs of all zeros and all ones are where carries go wrong.
BigCount awkward_count(support::Random& random) {
  std::vector<std::uint64_t> limbs(random.below(6));
  for (std::uint64_t& limb : limbs) limb = random.below(2) == 0 ? random.next() : random.below(2) * full_limb;
  return BigCount::from_limbs(limbs);
}

TEST(BigCount, PrintsKnownNumbers) {
  BigCount factorial = 1;
  for (std::uint64_t n = 2; n <= 40; ++n) factorial *= n;
  EXPECT_EQ(factorial.to_string(), "815915283247897734345611269596115894272000000000");
  EXPECT_EQ((BigCount(full_limb) + 1).to_string(), "18446744073709551616");
  std::ostringstream out;
  out << BigCount() << ' ' << BigCount(7);
  EXPECT_EQ(out.str(), "0 7");
}

TEST(BigCount, ReadsOnlyDigits) {
  EXPECT_EQ(BigCount::from_string("000000000000000000000000042"), 42);
  EXPECT_TRUE(BigCount::from_string("0").limbs().empty());
  for (const char* bad : {"", "-1", "+1", "1 ", "1,000", "1e3"}) {
    EXPECT_THROW((void)BigCount::from_string(bad), InputError) << bad;
  }
}

TEST(BigCount, NarrowsOnlyWhenItFits) {
  EXPECT_EQ(BigCount().to_uint64(), 0U);
  EXPECT_EQ(BigCount(full_limb).to_uint64(), full_limb);
  EXPECT_FALSE((BigCount(full_limb) + 1).to_uint64());
}

TEST(BigCount, RefusesWhatIsNoCount) {
  BigCount three = 3;
  EXPECT_THROW(three -= 4, std::domain_error);
  EXPECT_THROW(three /= 0, std::domain_error);
  EXPECT_THROW(three %= 0, std::domain_error);
  EXPECT_EQ(three, 3);
}

TEST(BigCount, AgreesWithWideIntegers) {
  support::Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const __uint128_t a = random.next() >> random.below(64);
    const __uint128_t b = static_cast<__uint128_t>(random.next() >> random.below(64)) + 1;
    const __uint128_t large = (a * b) + random.below(1000);
    ASSERT_EQ(from_wide(a) + from_wide(b), from_wide(a + b));
    ASSERT_EQ(from_wide(a) * from_wide(b), from_wide(a * b));
    ASSERT_EQ(from_wide(large) - from_wide(a), from_wide(large - a));
    ASSERT_EQ(from_wide(large) / from_wide(b), from_wide(large / b));
    ASSERT_EQ(from_wide(large) % from_wide(b), from_wide(large % b));
    ASSERT_TRUE((from_wide(large) <=> from_wide(b)) == (large <=> b));
  }
}

TEST(BigCount, KeepsTheLawsOfArithmeticOverManyLimbs) {
  support::Random random(2);
  for (int round = 0; round < 2000; ++round) {
    const BigCount a = awkward_count(random);
    const BigCount b = awkward_count(random) + 1;
    ASSERT_EQ(BigCount::from_string(a.to_string()), a);
    ASSERT_EQ(a + b - b, a);
    ASSERT_EQ((a / b * b) + (a % b), a);
    ASSERT_LT(a % b, b);

    BigCount value = a;
    const BigCount& itself = value;
    ASSERT_EQ(value += itself, a * 2);
    ASSERT_EQ(value *= itself, a * a * 4);
    ASSERT_EQ(value -= itself, 0);
  }
}

TEST(BigCount, GrowsToThousandsOfDigits) {
  BigCount power = 10;
  for (int squarings = 0; squarings < 12; ++squarings) power *= power;
  const std::string nines(4096, '9');
  EXPECT_EQ((power - 1).to_string(), nines);
  EXPECT_EQ(BigCount::from_string(nines) + 1, power);
  EXPECT_EQ(power * power / (power - 1), power + 1);
}

}  // namespace
}  // namespace inarow
