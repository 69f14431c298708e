// The forecast against real counts: what fits is never refused, and what is hopeless is.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "count/estimate.hpp"
#include "count/plan.hpp"
#include "harness/errors.hpp"
#include "harness/harness.hpp"

namespace inarow {
namespace {

constexpr std::uint64_t mib = 1U << 20U;

// The less effort a forecast is given, the further it extrapolates.
void expect_least_below_real(const CountQuestion& question, const std::vector<Breakdown>& by,
                             const std::vector<double>& efforts) {
  const count::Plan plan(question, by);
  const count::Sweep& sweep = *plan.typical_sweep();
  support::Work real({.threads = 1});
  double table_bytes = 0;
  const auto observe = [&](const count::PathTable& table, const count::OrderLayer& /*order*/) {
    double bytes = 0;
    for (const count::Page& page : table) bytes += static_cast<double>(page.size * sizeof(count::Word));
    table_bytes = std::max(table_bytes, bytes);
  };
  static_cast<void>(count::count_paths(real, sweep, count::make_automata(real, sweep, count::Route::fast),
                                       {.observer = observe}));
  const auto peak = static_cast<double>(real.memory_peak());
  for (const double effort : efforts) {
    SCOPED_TRACE(count::describe(question, by) + ", effort " + std::to_string(effort));
    support::Work work({.threads = 1});
    const count::Cost least = count::forecast(work, sweep, effort).least;
    EXPECT_LE(least.order_bytes, peak - table_bytes);
    EXPECT_LE(least.table_bytes, peak);
  }
}

void expect_grid(const std::vector<CountQuestion>& boards, const std::vector<double>& efforts) {
  for (CountQuestion question : boards) {
    expect_least_below_real(question, {}, efforts);
    expect_least_below_real(question, {Breakdown::stones, Breakdown::outcome}, efforts);
    expect_least_below_real(question, {Breakdown::last_cell}, efforts);
    question.outcome = Outcome::draw;
    expect_least_below_real(question, {}, efforts);
  }
}

TEST(CountForecast, TheLeastIsBelowWhatRealCountsTake) {
  if (harness::sanitized) GTEST_SKIP() << "too slow here";
  expect_grid({{{9, 9}, 1},
               {{10, 12}, 2},
               {{1, 60}, 3},
               {{2, 13}, 3},
               {{4, 7}, 3},
               {{20, 2}, 3},
               {{3, 7}, 4},
               {{5, 4}, 5}},
              {1e6});
}

TEST(LongCountForecast, TheLeastIsBelowWhatRealCountsTake) {
  expect_grid({{{30, 30}, 1},
               {{14, 14}, 2},
               {{4, 60}, 2},
               {{50, 4}, 2},
               {{1, 500}, 4},
               {{2, 19}, 3},
               {{3, 13}, 3},
               {{4, 11}, 3},
               {{8, 7}, 3},
               {{50, 3}, 3},
               {{2, 16}, 4},
               {{4, 8}, 4},
               {{7, 5}, 4},
               {{24, 3}, 4},
               {{6, 5}, 5},
               {{3, 9}, 6},
               {{6, 5}, 7}},
              {4e6, 6e7});
}

TEST(CountForecast, LinesOfTwoFitInLittleMemory) {
  const CountQuestion question{.size = {14, 14}, .connect = 2};
  BigCount total;
  for (const CountRow& row :
       count_by(question, {Breakdown::stones, Breakdown::outcome}, {.memory_bytes = 32 * mib}))
    total += row.count;
  EXPECT_EQ(total, count_positions(question));
}

TEST(CountForecast, ATallBoardWithLinesOfThreeIsNotRefused) {
  const count::Plan plan({.size = {4, 12}, .connect = 3}, {Breakdown::stones, Breakdown::outcome});
  support::Work work({.memory_bytes = 128 * mib});
  EXPECT_NO_THROW(count::refuse_if_hopeless(work, *plan.typical_sweep(), {}));
}

TEST(CountForecast, AFewFixedCellsCanMakeALargeBoardTrivial) {
  Pattern empty_bottom_row{Board({30, 30})};
  for (int cell = 30; cell < 900; ++cell)
    empty_bottom_row.free_cells.push_back({cell / 30 + 1, cell % 30 + 1});
  EXPECT_EQ(count_positions({.size = {30, 30}, .pattern = empty_bottom_row}, {.memory_bytes = 64 * mib}), 1);
}

std::string refusal_of(const CountQuestion& question, std::uint64_t memory) {
  return harness::message_of<LimitError>([&] {
    static_cast<void>(
        count_positions(question, {.memory_bytes = memory, .time_limit = std::chrono::minutes(2)}));
  });
}

TEST(CountForecast, ARefusalGivesTheEstimateAndSaysWhyTheDiskCannotHelp) {
  if (harness::sanitized) GTEST_SKIP() << "too slow here";
  const CountQuestion question{.size = {1000, 3}, .connect = 3};
  const Control control{.memory_bytes = 100 * mib};
  const std::string estimate = support::describe_bytes(estimate_count(question, {}, control).memory_bytes);
  const std::string refusal = refusal_of(question, control.memory_bytes);
  EXPECT_TRUE(refusal.starts_with("this count cannot be done: it needs roughly " + estimate +
                                  " of memory, and there is 100 MiB; the disk cannot help"))
      << refusal;
}

TEST(CountForecast, HopelessBoardsAreRefusedBeforeTheyStart) {
  for (const Size size : {Size{5, 40}, {14, 14}}) {
    EXPECT_TRUE(refusal_of({.size = size}, 256 * mib).starts_with("this count cannot be done: it needs"));
    if (harness::sanitized) break;
  }
  EXPECT_EQ(refusal_of({.size = {1000, 1000}, .stones = 10}, 0),
            "this count cannot be done: 1000x1000 is too large a board (the most is 10000 cells)");
}

TEST(CountEstimate, GrowsWithTheBoard) {
  if (harness::sanitized) GTEST_SKIP() << "too slow here";
  const CountEstimate standard = estimate_count({});
  EXPECT_GT(standard.memory_bytes, 30 * mib);
  EXPECT_LT(standard.memory_bytes, 300 * mib);
  EXPECT_GT(estimate_count({.size = {8, 8}}).memory_bytes, 20 * standard.memory_bytes);
}

}  // namespace
}  // namespace inarow
