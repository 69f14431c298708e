#include <gtest/gtest.h>

#include <stop_token>
#include <tuple>

#include "harness/errors.hpp"
#include "published.hpp"
#include "values/plan.hpp"
#include "values/tally.hpp"
#include "watch.hpp"

namespace inarow::values {
namespace {

constexpr std::uint64_t all_memory = UINT64_MAX;

Tallies tally_5x4(const Control& control, std::uint64_t working_bytes) {
  const harness::TemporaryFolder folder;
  support::Work work(control);
  const SweepOptions options{
      .cut = {2, true}, .count = {.spill_folder = folder.path()}, .working_bytes = working_bytes};
  return tally(whole_task({{5, 4}}), options, Wins::counted, work);
}

TEST(ValueLimits, ThreadsAndDiskChangeNothing) {
  const Tallies expected = tally_5x4({.threads = 1}, 0);
  EXPECT_EQ(tally_5x4({.threads = 3}, 0), expected);
  EXPECT_EQ(tally_5x4({.threads = 1}, all_memory), expected);
}

TEST(ValueLimits, WaitingPartsGoToTheDiskThatTheyMayTake) {
  const auto memory_at_last_spine = [](std::uint64_t working_bytes, std::optional<std::uint64_t> disk) {
    const harness::TemporaryFolder folder;
    support::Work work({.threads = 1, .spill_bytes = disk});
    const Watch nothing = [](const Sides& /*sides*/, Profile /*profile*/, const Block& /*block*/) {};
    std::uint64_t used = 0;
    const auto surveyor = [&](const Sides& sides) {
      if (sides.spine.stones == "wwwb") used = work.memory_used();
      return std::make_unique<Watcher>(sides, nothing);
    };
    std::ignore =
        sweep(whole_task({{5, 4}}),
              {.cut = {2, true}, .count = {.spill_folder = folder.path()}, .working_bytes = working_bytes},
              surveyor, work);
    return used;
  };
  const std::uint64_t usual = memory_at_last_spine(0, std::nullopt);
  EXPECT_LT(memory_at_last_spine(all_memory, std::nullopt), usual);
  EXPECT_EQ(memory_at_last_spine(all_memory, 0), usual);
}

TEST(ValueLimits, ABoardPastTheMemoryIsSplit) {
  const auto is_split = [](std::uint64_t memory) {
    return Plan(whole_task({{8, 4}}), {}, support::Work({.memory_bytes = memory}))
        .sweeps()
        .front()
        .cut.has_spine;
  };
  EXPECT_FALSE(is_split(std::uint64_t{8} << 30U));
  EXPECT_TRUE(is_split(200U << 20U));
}

TEST(LongValueLimits, AnswersAreTheSameInLittleMemory) {
  const CountQuestion question{.size = {6, 5}};
  const harness::TemporaryFolder folder;
  EXPECT_EQ(count_values(question, {.memory_bytes = 64U << 20U}, {.count = {.spill_folder = folder.path()}}),
            count_values(question));
}

TEST(ValueLimits, WhatCannotFitIsRefusedWithWhatItNeeds) {
  for (const Size size : {Size{7, 6}, Size{8, 6}}) {
    const std::string refusal = harness::message_of<LimitError>([&] {
      std::ignore =
          count_values({.size = size}, {.memory_bytes = 256U << 20U, .time_limit = std::chrono::minutes(1)});
    });
    EXPECT_TRUE(refusal.starts_with("solving every position needs about ")) << refusal;
  }
}

TEST(ValueLimits, FewPositionsOfALargeBoardGoToTheSolver) {
  const Control little{.memory_bytes = 256U << 20U};
  EXPECT_EQ(count_values({.stones = 3}, little).at(3), published_table("7x6").at(3));
}

TEST(ValueLimits, AStopEndsTheSweep) {
  std::stop_source stop;
  std::size_t fewest = 20;
  const Watch stop_halfway = [&](const Sides& sides, Profile profile, const Block& /*block*/) {
    fewest = sides.stones(profile);
    if (fewest == 12) stop.request_stop();
  };
  EXPECT_THROW(watch_sweep(whole_task({{5, 4}}), {.cut = {2, true}}, stop_halfway,
                           {.threads = 1, .stop = stop.get_token()}),
               Interrupted);
  EXPECT_EQ(fewest, 12U);
}

TEST(ValueChecks, FindAWrongNumberOfPositionsAndCutsThatDiffer) {
  const auto settled = [](const std::vector<Tallies>& results, std::uint64_t symmetries = 1) {
    return settle(results, std::vector<std::uint64_t>{6, 0}, symmetries);
  };
  const Tallies skipping{{1, 2, 1}, {}};
  const Tallies whole{{1, 2, 3}, {}};
  EXPECT_EQ(settled({skipping}), whole);
  EXPECT_EQ(settled({skipping, whole}), whole);
  EXPECT_THROW(settled({{{1, 2, 4}, {}}}), CheckError);
  EXPECT_THROW(settled({skipping}, 2), CheckError);
  EXPECT_THROW(settled({skipping, skipping}), CheckError);
  EXPECT_THROW(settled({skipping, {{2, 1, 3}, {}}}), CheckError);
}

TEST(ValueForecast, IsWithinAFewTimesTheMemoryUsed) {
  for (const Rules& rules : {Rules{{5, 5}}, Rules{{6, 4}, 3}, Rules{{4, 3}, 3, false}}) {
    support::Work work({.threads = 1});
    const Plan plan(whole_task(rules), {}, work);
    std::ignore = tally(plan.task(), plan.sweeps().front(), Wins::skipped, work);
    const double ratio = (plan.forecast().least_bytes() + plan.forecast().waiting_bytes) /
                         static_cast<double>(work.memory_peak());
    EXPECT_TRUE(ratio > 0.3 && ratio < 3) << plan.task().describe() << ": " << ratio;
  }
}

}  // namespace
}  // namespace inarow::values
