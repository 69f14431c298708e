// The solver on real positions: known scores, threads, limits and refusals.
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <stop_token>
#include <string>
#include <thread>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "minimax.hpp"
#include "solve/drop/search/kernel.hpp"
#include "solve/drop/search/transposition_table.hpp"

namespace inarow {
namespace {

DropGame standard_game(std::string_view moves) { return parse_game(moves, {7, 6}, 4); }

void check_known_scores(std::size_t least_moves, const Control& control) {
  Solver solver;
  int checked = 0;
  for (const auto& row : harness::read_csv("solve_7x6.csv")) {
    if (row.at("moves").size() < least_moves) continue;
    ASSERT_EQ(solver.score(standard_game(row.at("moves")), control), std::stoi(row.at("score")))
        << row.at("moves");
    ++checked;
  }
  EXPECT_GT(checked, 50);
}

constexpr std::size_t quick_least_moves = harness::sanitized ? 16 : 12;

TEST(SolveKnownScores, OnOneThread) { check_known_scores(quick_least_moves, {.threads = 1}); }
TEST(SolveKnownScores, OnThreadsThatFightOverATinyTable) {
  check_known_scores(quick_least_moves + 2, {.threads = 4, .memory_bytes = 32U << 10U});
}
TEST(LongSolveKnownScores, OnAnyNumberOfThreads) {
  for (const unsigned threads : {1U, 2U, 3U, 8U}) check_known_scores(0, {.threads = threads});
}

void check_empty_boards(int most_cells) {
  int checked = 0;
  for (const auto& row : harness::read_csv("drop_values.csv")) {
    const Size size = parse_size(row.at("board"));
    if (size.cells() > most_cells) continue;
    const DropGame game(size, 4);
    const int sign = Solver({.size = size}).score(game, {.memory_bytes = 1U << 30U}, Strength::weak);
    EXPECT_EQ(to_string(outcome_of_score(game, sign)), row.at("result")) << row.at("board");
    ++checked;
  }
  EXPECT_GT(checked, 4);
}

TEST(SolveEmptyBoards, MatchThePublishedValues) { check_empty_boards(harness::sanitized ? 25 : 32); }
TEST(LongSolveEmptyBoards, MatchThePublishedValues) { check_empty_boards(36); }

TEST(SolveScores, SayWhoWinsAndWhen) {
  const DropGame game = standard_game("445566");
  EXPECT_EQ(Solver().solve(game), (Solution{18, Outcome::black, {{1, 3}, {1, 7}}, {{1, 3}}}));
  EXPECT_EQ(moves_to_end(game, 18), 1);
  EXPECT_EQ(moves_to_end(game, -18), 2);
  EXPECT_EQ(moves_to_end(game, 1), 35);
  EXPECT_EQ(moves_to_end(game, 0), 36);
  EXPECT_EQ(outcome_of_score(game, -1), Outcome::white);
}

TEST(SolveScores, AWinInTheLastCellIsAWin) {
  const DropGame game = standard_game("21113141657234567765432765432234567765432");
  EXPECT_EQ(Solver().solve(game), (Solution{1, Outcome::white, {{6, 1}}, {{6, 1}}}));
}

using harness::limit_reached_by;

TEST(SolveLimits, RefuseWhatMakesNoSenseOrCannotFit) {
  EXPECT_THROW(Solver({.size = {0, 6}}), InputError);
  EXPECT_THROW(Solver({.connect = 0}), InputError);
  EXPECT_EQ(limit_reached_by([] { return Solver({.size = {12, 10}}); }), Limit::size);
  EXPECT_EQ(limit_reached_by([] { return Solver().score(standard_game("4"), {.memory_bytes = 1000}); }),
            Limit::memory);
  EXPECT_THROW(static_cast<void>(Solver().score(DropGame({6, 6}, 4))), InputError);
  EXPECT_THROW(static_cast<void>(Solver().score(DropGame({7, 6}, 5))), InputError);
  EXPECT_THROW(static_cast<void>(Solver().solve(standard_game("1212121"))), InputError);
}

TEST(SolveLimits, StopTheSearchAndLeaveTheSolverUsable) {
  Solver solver({.size = {9, 7}});
  const DropGame empty({9, 7}, 4);
  const Control hurried{.threads = 2, .time_limit = std::chrono::milliseconds(20)};
  EXPECT_EQ(limit_reached_by([&] { return solver.score(empty, hurried); }), Limit::time);

  std::stop_source source;
  std::uint64_t memory = 0;
  const Control watched{.threads = 2,
                        .memory_bytes = 64U << 10U,
                        .stop = source.get_token(),
                        .on_progress = [&](const Progress& progress) {
                          memory = progress.memory_bytes;
                          source.request_stop();
                        }};
  EXPECT_THROW(static_cast<void>(solver.score(empty, watched)), Interrupted);
  EXPECT_GT(memory, 0U);
  EXPECT_LE(memory, watched.memory_bytes);

  const DropGame late = oracle::random_game({9, 7}, 4, 54, 1);
  EXPECT_EQ(solver.score(late), oracle::Minimax({9, 7}, 4).score(late));
}

// Near the root of this board, ordering the moves of one position is the work of a million others.
class SolveWideOpening : public testing::Test {
 protected:
  void search(const Control& control) {
    support::Work work(control);
    kernel->enter(work);
    static_cast<void>(kernel->test({}, 1, work, solve::Seat::only));
  }

  static constexpr std::uint64_t leeway = 5000;
  std::unique_ptr<solve::drop::Kernel> kernel = solve::drop::make_kernel({{11, 10}, 4});
};

TEST_F(SolveWideOpening, CountsTheOrderingOfMovesAsEffort) {
  kernel->stop_after(200'000);
  EXPECT_THROW(search({.threads = 1}), solve::NodesSpent);
  EXPECT_LT(kernel->nodes(), 100'000U);
  EXPECT_LT(kernel->effort(), 200'000 + leeway);
}

TEST_F(SolveWideOpening, HeedsAStopWhileItOrdersMoves) {
  std::stop_source source;
  std::uint64_t at_stop = 0;
  std::uint64_t last_nodes = 0;
  const auto stop_within_a_position = [&](const Progress& /*progress*/) {
    const bool ordering = kernel->effort() > kernel->nodes() && kernel->nodes() < last_nodes + 1000;
    last_nodes = kernel->nodes();
    if (ordering && source.request_stop()) at_stop = kernel->effort();
  };
  kernel->stop_after(50'000'000);
  EXPECT_THROW(search({.threads = 1, .stop = source.get_token(), .on_progress = stop_within_a_position}),
               Interrupted);
  EXPECT_LT(kernel->effort(), at_stop + leeway);
}

TEST(SolveTable, NeverShowsOneKeyTheBoundsOfAnother) {
  using TranspositionTable = solve::drop::TranspositionTable<solve::drop::Bitboard>;
  TranspositionTable::Bucket bucket{};
  std::atomic<int> hits = 0;
  std::atomic<int> wrong = 0;
  // Sixteen keys that share their halves fight over three slots.
  const auto fight = [&](int seed) {
    for (int i = seed; i < seed + 100'000; ++i) {
      const auto key = [](int n) {
        return static_cast<solve::drop::Bitboard>(n / 4 + 1) << 64U | static_cast<unsigned>(n % 4);
      };
      TranspositionTable::store(bucket, key(i % 16), {i % 16, i % 16}, 1);
      const int asked = (i + i / 16) % 16;
      const solve::Bounds found = TranspositionTable::find(bucket, key(asked));
      if (found != solve::Bounds{}) ++(found == solve::Bounds{asked, asked} ? hits : wrong);
    }
  };
  {
    const std::jthread other(fight, 5);
    fight(0);
  }
  EXPECT_GT(hits, 0);
  EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace inarow
