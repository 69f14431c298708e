#include "support/numbers/random.hpp"

#include <gtest/gtest.h>

#include <array>
#include <set>

namespace inarow::support {
namespace {

TEST(Random, MixesAsSplitMix64Does) {
  // The generator's first two outputs from the state 0.
  EXPECT_EQ(mix_bits(0x9E3779B97F4A7C15), 0xE220A8397B1DCDAF);
  EXPECT_EQ(mix_bits(2 * 0x9E3779B97F4A7C15), 0x6E789E6AA1B965F4);
}

TEST(Random, SeedsAndStreamsAreRepeatableAndDistinct) {
  std::set<std::uint64_t> seen;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (std::uint64_t stream = 0; stream < 20; ++stream) {
      Random random(seed, stream);
      Random twin(seed, stream);
      for (int i = 0; i < 5; ++i) seen.insert(random.next());
      for (int i = 0; i < 5; ++i) ASSERT_TRUE(seen.contains(twin.next()));
    }
  }
  EXPECT_EQ(seen.size(), 20U * 20 * 5);
}

TEST(Random, IsUniformWhereScalingAloneIsNot) {
  // Without rejection, multiples of three would come up half the time below this bound.
  constexpr std::uint64_t bound = std::uint64_t{3} << 62U;
  Random random(1);
  std::array<int, 3> by_remainder{};
  std::array<int, 3> by_third{};
  for (int i = 0; i < 30000; ++i) {
    const std::uint64_t value = random.below(bound);
    ++by_remainder.at(value % 3);
    ++by_third.at(value >> 62U);
  }
  for (const int count : by_remainder) EXPECT_NEAR(count, 10000, 400);
  for (const int count : by_third) EXPECT_NEAR(count, 10000, 400);
  EXPECT_EQ(random.below(1), 0U);
}

}  // namespace
}  // namespace inarow::support
