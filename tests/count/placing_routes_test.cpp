// Without gravity: the routes against one another, their checkpoints, limits and forecast.
#include <gtest/gtest.h>

#include <functional>
#include <stop_token>

#include "count/paths/checkpoint.hpp"
#include "count/placing/pass_plan.hpp"
#include "count/placing/reading.hpp"
#include "count/question.hpp"
#include "enumeration.hpp"
#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"

namespace inarow::count::placing {
namespace {

CountQuestion placing_on(int width, int height, int connect) {
  return {.size = {width, height}, .connect = connect, .gravity = false};
}

// The guesser takes no shortcut, so it is the standard.
void expect_all_readings_agree(const CountQuestion& question, bool by_stones = false) {
  SCOPED_TRACE(describe(question, {}));
  support::Work work({});
  Pass pass = passes_for(question).at(0);
  pass.by_stones = by_stones;
  ASSERT_TRUE(suits_covers(pass));
  const Totals expected = count_boards(work, read_pairs(work, pass, guess_ends, Shortcuts::none), {});
  EXPECT_FALSE(expected.empty());
  EXPECT_EQ(count_boards(work, read_covers(work, pass), {}), expected);
  EXPECT_EQ(count_boards(work, read_pairs(work, pass, track_lines, Shortcuts::flips_and_wedge), {}),
            expected);
}

TEST(PlacingRoutes, AgreeBeyondEnumeration) {
  expect_all_readings_agree(placing_on(4, 4, 3), true);
  expect_all_readings_agree(placing_on(7, 3, 3));
  expect_all_readings_agree(placing_on(23, 3, 2));   // More cells than a cover has bits.
  expect_all_readings_agree(placing_on(25, 1, 9));   // Long runs, with large weights.
  expect_all_readings_agree(placing_on(36, 2, 30));  // Covers of two words.
  CountQuestion few_stones = placing_on(6, 6, 4);
  few_stones.stones = 8;
  expect_all_readings_agree(few_stones);
}

TEST(LongPlacingRoutes, AgreeOnMiddlingBoards) {
  for (int connect = 2; connect <= 5; ++connect) {
    expect_all_readings_agree(placing_on(5, 5, connect), true);
    expect_all_readings_agree(placing_on(9, 4, connect));
  }
  expect_all_readings_agree(placing_on(70, 2, 25));
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const CountQuestion question =
        oracle::random_question({{5, 4 + static_cast<int>(seed % 2)}, 4, false}, seed);
    EXPECT_NO_THROW(static_cast<void>(count_positions(question, {}, {.double_check = true})))
        << describe(question, {});
  }
}

// With nine stones only Black can have a line, and just one.
TEST(PlacingRoutes, CountTheShortestWinsAtGomoku) {
  CountQuestion question = placing_on(15, 15, 5);
  question.stones = 9;
  question.outcome = Outcome::black;
  const std::uint64_t lines = 2 * 15 * 11 + 2 * 11 * 11;
  EXPECT_EQ(count_positions(question), lines * 220 * 219 * 218 * 217 / 24);
}

// Leaves in `folder` whatever `begin` makes of the question's checkpoint.
void begin_checkpoint(const harness::TemporaryFolder& folder, const CountQuestion& question,
                      const std::function<void(support::Work&, Checkpoint&)>& begin) {
  support::Work work({});
  Cluster alone;
  Checkpoint checkpoint(work, alone, folder.path(), describe(question, {}), std::chrono::milliseconds(0));
  begin(work, checkpoint);
}

TEST(PlacingCheckpoint, ResumesInTheMiddleOfEitherRoute) {
  const CountQuestion question = placing_on(4, 4, 3);
  const Pass pass = passes_for(question).at(0);
  for (const Route route : {Route::fast, Route::double_check}) {
    const harness::TemporaryFolder folder;
    begin_checkpoint(folder, question, [&](support::Work& work, Checkpoint& checkpoint) {
      if (route != Route::fast)
        checkpoint.finish_sweep(count_boards(work, read_pass(work, pass, Route::fast), {}));
      const auto stop = [&](const auto&... /*layer*/) {
        if (checkpoint.layer() == 10) throw Interrupted();
      };
      const Reading reading = read_pass(work, pass, route);
      EXPECT_THROW(
          static_cast<void>(count_boards(work, reading, {.checkpoint = &checkpoint, .observer = stop})),
          Interrupted);
    });
    EXPECT_EQ(count_positions(question, {}, {.double_check = true, .checkpoint = folder.path()}), 6036001U);
    EXPECT_THROW(
        static_cast<void>(count_positions({.size = {4, 4}, .connect = 3}, {}, {.checkpoint = folder.path()})),
        StorageError);
  }
}

TEST(PlacingCheckpoint, TheDoubleCheckCatchesAWrongTotal) {
  const CountQuestion question = placing_on(3, 3, 3);
  const harness::TemporaryFolder folder;
  begin_checkpoint(folder, question, [&](support::Work& work, Checkpoint& checkpoint) {
    const Pass pass = passes_for(question).at(0);
    Totals totals = count_boards(work, read_pass(work, pass, Route::fast), {});
    totals.at({Outcome::draw}) += 1;
    checkpoint.finish_sweep(totals);
  });
  EXPECT_EQ(count_positions(question, {}, {.checkpoint = folder.path()}), 5479U);
  EXPECT_THROW(
      static_cast<void>(count_positions(question, {}, {.double_check = true, .checkpoint = folder.path()})),
      CheckError);
}

std::optional<Limit> limit_met(const CountQuestion& question, const Control& control) {
  return harness::limit_reached_by([&] { return count_positions(question, control); });
}

TEST(PlacingLimits, StopOrRefuseACount) {
  EXPECT_EQ(limit_met(placing_on(101, 100, 4), {}), Limit::size);
  EXPECT_EQ(limit_met(placing_on(15, 15, 5), {}), Limit::memory);
  EXPECT_EQ(limit_met(placing_on(6, 6, 4), {.memory_bytes = 1U << 20U}), Limit::memory);
  EXPECT_EQ(limit_met(placing_on(9, 6, 4), {.time_limit = std::chrono::milliseconds(5)}), Limit::time);
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(static_cast<void>(count_positions(placing_on(7, 7, 4), {.stop = source.get_token()})),
               Interrupted);
}

TEST(LongPlacingLimits, ATableSpills) {
  const harness::TemporaryFolder folder;
  EXPECT_EQ(
      count_positions(placing_on(7, 6, 5), {.memory_bytes = 24U << 20U}, {.spill_folder = folder.path()}),
      count_positions(placing_on(7, 6, 5)));
}

TEST(LongPlacingLimits, TheEstimateOfMemoryIsNear) {
  for (const CountQuestion& question : {placing_on(6, 6, 4), placing_on(7, 6, 5), placing_on(12, 5, 4)}) {
    std::uint64_t peak = 0;
    const auto watch = [&](const Progress& progress) { peak = std::max(peak, progress.memory_bytes); };
    static_cast<void>(count_positions(question, {.threads = 1, .on_progress = watch}));
    const std::uint64_t estimated = estimate_count(question).memory_bytes;
    EXPECT_LT(estimated, 4 * peak) << describe(question, {});
    EXPECT_LT(peak, 4 * estimated) << describe(question, {});
  }
}

}  // namespace
}  // namespace inarow::count::placing
