#include <gtest/gtest.h>

#include <stop_token>
#include <tuple>

#include "harness/errors.hpp"
#include "published.hpp"
#include "values/plan.hpp"
#include "values/sweep.hpp"

namespace inarow::values {
namespace {

// No memory is ever left over for blocks.
Tallies sweep_on_disk(const Task& task, const Control& control, std::uint64_t kept_free = std::uint64_t{1} << 60U) {
  const harness::TemporaryFolder folder;
  support::Work work(control);
  Checkpoint none(task, {}, {}, work);
  return sweep(task, {.kept_free = kept_free, .spill_folder = folder.path()}, none, work);
}

TEST(ValueLimits, ThreadsAndDiskChangeNothing) {
  const Task task{.rules = {{5, 4}}, .most_stones = 20};
  const Tallies expected = sweep_on_disk(task, {.threads = 1, .spill_bytes = 0}, 0);
  EXPECT_EQ(sweep_on_disk(task, {.threads = 3, .spill_bytes = 0}, 0), expected);
  EXPECT_EQ(sweep_on_disk(task, {.threads = 3}), expected);
  EXPECT_EQ(harness::message_of<LimitError>([&] { sweep_on_disk(task, {.spill_bytes = 4096}); }),
            "the values fit neither in the memory nor in the 4 KiB of disk that they may take");
}

TEST(ValueLimits, ALayerPastTheMemoryGoesToDisk) {
  const CountQuestion question{.size = {6, 4}};
  const harness::TemporaryFolder folder;
  const ValueOptions options{.count = {.spill_folder = folder.path()}};
  Control tight{.threads = 4, .memory_bytes = 8U << 20U};
  EXPECT_EQ(count_values(question, tight, options), count_values(question));
  tight.spill_bytes = 0;
  EXPECT_THROW(std::ignore = count_values(question, tight, options), LimitError);
}

TEST(ValueLimits, WhatCannotFitIsRefusedWithWhatItNeeds) {
  for (const Size size : {Size{7, 6}, Size{8, 6}}) {
    const std::string refusal = harness::message_of<LimitError>([&] {
      std::ignore = count_values({.size = size}, {.memory_bytes = 256U << 20U, .time_limit = std::chrono::minutes(1)});
    });
    EXPECT_TRUE(refusal.starts_with("solving every position needs about ")) << refusal;
  }
}

TEST(ValueLimits, FewPositionsOfALargeBoardGoToTheSolver) {
  const Control little{.memory_bytes = 256U << 20U};
  EXPECT_EQ(count_values({.stones = 3}, little).at(3), published_table("7x6").at(3));
}

TEST(ValueLimits, AStopEndsTheSweep) {
  const Task task{.rules = {{5, 4}}, .most_stones = 20};
  std::stop_source stop;
  support::Work work({.threads = 1, .stop = stop.get_token()});
  Checkpoint none(task, {}, {}, work);
  std::size_t fewest = task.most_stones;
  const auto stop_halfway = [&](const Sides& sides, Profile profile, const Block& /*block*/) {
    fewest = sides.stones(profile);
    if (fewest == 12) stop.request_stop();
  };
  EXPECT_THROW(std::ignore = sweep(task, {.watch = stop_halfway}, none, work), Interrupted);
  EXPECT_EQ(fewest, 12U);
}

TEST(ValueChecks, ASecondCutFindsAWrongNumberOfPositions) {
  const Plan plan({.size = {2, 1}, .connect = 2}, {.double_check = true});
  support::Work work({});
  EXPECT_EQ(plan.run(std::vector<std::uint64_t>{1, 2, 0}, work), (Tallies{{0, 1, 0}, {0, 2, 0}, {}}));
  EXPECT_THROW(std::ignore = plan.run(std::vector<std::uint64_t>{1, 3, 0}, work), CheckError);
}

TEST(ValueForecast, IsWithinAFewTimesTheMemoryUsed) {
  for (const Rules& rules : {Rules{{5, 5}}, Rules{{6, 4}, 3}, Rules{{4, 3}, 3, false}}) {
    const Task task{.rules = rules};
    support::Work work({.threads = 1});
    Checkpoint none(task, {}, {}, work);
    std::ignore = sweep(task, {}, none, work);
    const Forecast expected = forecast(task, Cut::middle);
    const double ratio = (expected.table_bytes + expected.thread_bytes + expected.layer_bytes) / static_cast<double>(work.memory_peak());
    EXPECT_TRUE(ratio > 0.3 && ratio < 3) << task.describe() << ": " << ratio;
  }
}

}  // namespace
}  // namespace inarow::values
