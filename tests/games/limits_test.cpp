#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <stop_token>

#include "inarow/errors.hpp"
#include "inarow/games.hpp"

namespace inarow {
namespace {

template <class Call>
void expect_limit(Limit limit, std::string_view words, const Call& call) {
  try {
    call();
    ADD_FAILURE() << "no LimitError";
  } catch (const LimitError& error) {
    EXPECT_EQ(error.limit(), limit);
    EXPECT_NE(std::string_view(error.what()).find(words), std::string_view::npos) << error.what();
  }
}

TEST(GamesLimits, WhatCannotFitIsRefusedBeforeItStarts) {
  const Control small{.memory_bytes = 64 << 20};
  expect_limit(Limit::memory, "this count needs", [&] { return count_games({{7, 6}}, small); });
  expect_limit(Limit::memory, "this count needs", [&] { return random_play({{5, 8}}, small); });
  expect_limit(Limit::memory, "this count needs", [&] { return count_games({{20, 5}}, small); });
  expect_limit(Limit::memory, "this count needs", [&] { return count_games({{30, 30}}, small); });
  expect_limit(Limit::memory, "this count needs", [&] { return count_games({{1000, 1000}}, small); });
  expect_limit(Limit::memory, "this count needs", [&] { return random_play({{4, 1000}}, small); });
  expect_limit(Limit::memory, "this count needs", [&] { return random_play({{30, 30}, 31}, small); });
}

TEST(GamesLimits, ShortGamesOnAHopelessBoardAreCounted) {
  const Control small{.memory_bytes = 1 << 20};
  EXPECT_EQ(count_games({.size = {30, 30}, .outcome = Outcome::ongoing, .stones = 3}, small), 27000);
  // Black fills a column and White stays out of it, or Black fills a row and White stays off its empty cells.
  EXPECT_EQ(count_games({.size = {30, 30}, .connect = 3, .stones = 5}, small),
            (30 * 29 * 29) + (28 * 6 * 28 * 29));
}

TEST(GamesLimits, GrowingTablesStopAtTheMemoryLimit) {
  const Control tiny{.memory_bytes = 64 << 10};
  expect_limit(Limit::memory, "memory limit", [&] { return count_games({{5, 4}}, tiny); });
  expect_limit(Limit::memory, "was reached", [&] { return count_games({{3, 60}}, tiny); });
}

TEST(GamesLimits, TimeLimitAndStopRequestEndTheWork) {
  std::stop_source source;
  source.request_stop();
  for (const Size size : {Size{7, 5}, Size{3, 100}, Size{20, 2}}) {
    expect_limit(Limit::time, "time limit",
                 [&] { return count_games({size}, {.time_limit = std::chrono::milliseconds(10)}); });
    EXPECT_THROW((void)random_play({size}, {.stop = source.get_token()}), Interrupted);
  }
}

TEST(LongGamesLimits, OddsThatDoNotFitInOnePassTakeTwo) {
  std::uint64_t peak = 0;
  const auto watch = [&](const Progress& progress) { peak = std::max(peak, progress.memory_bytes); };
  const Odds odds = random_play({{7, 5}}, {.threads = 2, .on_progress = watch});
  EXPECT_EQ(random_play({{7, 5}}, {.threads = 2, .memory_bytes = peak / 10 * 9}), odds);
}

TEST(GamesLimits, ProgressIsReportedAndMayStopTheWork) {
  std::stop_source source;
  const auto watch = [&](const Progress& progress) {
    EXPECT_EQ(progress.stage.text, "counting");
    if (progress.done > 0 && progress.done < progress.total) source.request_stop();
  };
  EXPECT_THROW((void)count_games({{7, 5}}, {.threads = 2, .stop = source.get_token(), .on_progress = watch}),
               Interrupted);
}

}  // namespace
}  // namespace inarow
