// Checkpoints, progress and forecasts of the solver.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "minimax.hpp"
#include "solve/drop/engine.hpp"
#include "solve/forecast.hpp"

namespace inarow {
namespace {

namespace drop = solve::drop;

/// The empty 8x4 board, which White wins, with a save at every chance.
class SolveCheckpoint : public testing::Test {
 protected:
  /// The positions that it searched. It ends as a kill would: with no last save.
  std::uint64_t run(std::uint64_t effort, Control control = {.threads = 1}) {
    drop::DropEngine engine(std::make_shared<drop::Knowledge>(options));
    engine.keep_journal(std::make_unique<drop::Journal>(options, std::chrono::milliseconds(0)));
    support::Work work(std::move(control));
    engine.enter(work, solve::Seat::only);
    engine.stop_after(effort);
    try {
      sign = engine.score(Game(options.rules()), Strength::weak);
    } catch (const solve::NodesSpent&) {
      sign.reset();
    }
    return engine.nodes();
  }

  harness::TemporaryFolder folder;
  SolverOptions options{.size = {8, 4}, .checkpoint = folder / "progress"};
  std::optional<int> sign;
};

TEST_F(SolveCheckpoint, KeepsTheWorkOfKilledRuns) {
  options.size = {9, 4};  // White wins here too, and half of the search spans many saves.
  const std::uint64_t whole = run(solve::never);
  EXPECT_EQ(sign, -1);
  std::filesystem::remove_all(folder / "progress");
  std::vector<std::uint64_t> runs;
  do {
    runs.push_back(run(whole / 2));
  } while (!sign && runs.size() < 20);
  EXPECT_EQ(sign, -1);
  EXPECT_GE(runs.size(), 2U);
  EXPECT_LE(runs.size(), 6U);
}

TEST_F(SolveCheckpoint, ResumesWithOtherThreadsAndLessMemory) {
  run(300'000, {.threads = 2, .memory_bytes = 2U << 20U});
  ASSERT_FALSE(sign);
  const std::string saved = harness::read_file(folder / "progress/inarow-checkpoint");
  EXPECT_THROW(run(solve::never, {.threads = 1, .memory_bytes = 64U << 10U}), LimitError);
  EXPECT_EQ(harness::read_file(folder / "progress/inarow-checkpoint"), saved);
  run(solve::never, {.threads = 1, .memory_bytes = 512U << 10U});
  EXPECT_EQ(sign, -1);
}

TEST_F(SolveCheckpoint, GivesOtherQuestionsTheirTrueScores) {
  options.size = {5, 4};
  const DropGame empty(options.size, 4);
  const auto solve_empty = [&] {
    Solver solver(options);
    EXPECT_EQ(solver.score(empty), 0);
    return solver.positions_searched();
  };
  const std::uint64_t first = solve_empty();
  EXPECT_LT(solve_empty(), first / 2);
  Solver resumed(options);
  oracle::Minimax minimax(options.size, 4);
  for (int column = 1; column <= 5; ++column) {
    DropGame game = empty;
    for (const int move : {3, 3, 3, column, column % 5 + 1, 2, 4, 1}) game.play(move);
    EXPECT_EQ(resumed.score(game), minimax.score(game)) << to_string(game);
  }
}

TEST_F(SolveCheckpoint, RefusesAFolderThatIsInUseDamagedOrOfOtherRules) {
  const std::string file = folder / "progress/inarow-checkpoint";
  {
    const Solver first(options);
    EXPECT_THROW(Solver{options}, StorageError);
  }
  EXPECT_THROW(Solver({.size = {8, 4}, .connect = 3, .checkpoint = options.checkpoint}), StorageError);
  EXPECT_THROW(Solver({.size = {4, 4}, .gravity = false, .checkpoint = options.checkpoint}), InputError);
  std::string bytes = harness::read_file(file);
  bytes[70] ^= 1;
  harness::write_file(file, bytes);
  EXPECT_THROW(Solver{options}, StorageError);
  EXPECT_EQ(harness::read_file(file), bytes);
}

TEST_F(SolveCheckpoint, IsSavedAtAStopThoughNoSaveIsDue) {
  options.size = {8, 6};
  const std::string file = folder / "progress/inarow-checkpoint";
  auto engine = std::make_unique<drop::DropEngine>(std::make_shared<drop::Knowledge>(options));
  engine->keep_journal(std::make_unique<drop::Journal>(options, std::chrono::hours(1)));
  Solver solver(options, std::move(engine));
  const std::uintmax_t empty = std::filesystem::file_size(file);
  std::stop_source stop;
  const auto stop_soon = [&](const Progress& /*progress*/) {
    EXPECT_EQ(std::filesystem::file_size(file), empty);
    if (solver.positions_searched() > 100'000) stop.request_stop();
  };
  const Control control{.threads = 1, .stop = stop.get_token(), .on_progress = stop_soon};
  EXPECT_THROW(static_cast<void>(solver.score(Game(options.rules()), control)), Interrupted);
  EXPECT_GT(std::filesystem::file_size(file), empty);
}

TEST_F(SolveCheckpoint, IsSavedAtCtrlC) {
  const std::string file = folder / "progress/inarow-checkpoint";
  harness::Process process({harness::program_path(), "solve", "--board", "9x7", "--no-cache", "--progress",
                            "--checkpoint", folder / "progress", ""});
  process.await_error("this search");
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
  EXPECT_GT(std::filesystem::file_size(file), 500U);
  EXPECT_NO_THROW(Solver({.size = {9, 7}, .checkpoint = options.checkpoint}));
}

TEST(SolveProgress, CountsTheRefutedMovesOfOneSide) {
  // Two of four moves, and then one of five within the third.
  const std::array<drop::Step, 4> path{{{.count = 0, .moves = 7},
                                        {.count = 1, .moves = 4, .refuted = 2},
                                        {.count = 2, .moves = 7, .refuted = 1},
                                        {.count = 3, .moves = 5, .refuted = 1}}};
  EXPECT_DOUBLE_EQ(drop::settled_share(path), 0.55);
  EXPECT_EQ(drop::settled_share({}), 0);
}

TEST(SolveForecast, CountsTheOrdersOfFilling) {
  DropGame game({3, 2}, 4);
  EXPECT_NEAR(std::exp(solve::freedom_of(game)), 90, 1e-6);
  game.play(1);
  EXPECT_NEAR(std::exp(solve::freedom_of(game)), 30, 1e-6);
  game.play(1);
  EXPECT_NEAR(std::exp(solve::freedom_of(game)), 6, 1e-6);
}

TEST(SolveForecast, FollowsOnlyTrialsThatGrow) {
  using Trials = std::vector<solve::Trial>;
  EXPECT_NEAR(solve::extrapolate_nodes(Trials{{10, 100}, {20, 1000}, {30, 10'000}}, 50).value_or(0), 1e6, 1);
  EXPECT_FALSE(solve::extrapolate_nodes(Trials{{10, 100}}, 50));
  EXPECT_FALSE(solve::extrapolate_nodes(Trials{{10, 100}, {10, 200}}, 50));
  EXPECT_FALSE(solve::extrapolate_nodes(Trials{{10, 100}, {20, 50}}, 50));
}

TEST(LongSolveForecast, GrowsWithTheBoard) {
  const auto estimate = [](Size size) {
    const auto sign = [](Solver& solver, const Game& game, const Control& control) {
      static_cast<void>(solver.score(game, control, Strength::weak));
    };
    return estimate_solving({.size = size}, Game(Rules{size, 4, true}), sign, {.threads = 1});
  };
  const SolveEstimate large = estimate({9, 7});
  const SolveEstimate larger = estimate({11, 10});
  EXPECT_LT(large.least, large.time);
  EXPECT_LT(large.time, large.most);
  EXPECT_LT(large.most, larger.least);
  EXPECT_LT(large.memory_bytes, larger.memory_bytes);
}

}  // namespace
}  // namespace inarow
