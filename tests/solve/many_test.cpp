// Many positions at once, each thread with its own.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <stop_token>
#include <thread>
#include <tuple>
#include <vector>

#include "harness/errors.hpp"
#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "solve/minimax.hpp"

namespace inarow {
namespace {

TEST(SolveMany, AgreesWithMinimaxInOrder) {
  oracle::Minimax minimax({4, 3}, 3);
  std::vector<DropGame> games;
  oracle::for_each_position(DropGame({4, 3}, 3), [&](const DropGame& game) { games.push_back(game); });
  Solver solver({.size = {4, 3}, .connect = 3});
  const auto scores = solver.scores(games, {.threads = 3});
  const auto signs = solver.scores(games, {.threads = 1}, Strength::weak);
  const auto columns = solver.column_scores_of_all(games, {.threads = 2});
  for (std::size_t i = 0; i < games.size(); ++i) {
    ASSERT_EQ(scores[i], minimax.score(games[i]));
    ASSERT_EQ(signs[i], std::clamp(scores[i], -1, 1));
    std::vector<std::optional<int>> expected(4);
    for (const int column : games[i].legal_moves()) {
      expected.at(static_cast<std::size_t>(column) - 1) = minimax.column_score(games[i], column);
    }
    ASSERT_EQ(columns[i], expected);
  }
  EXPECT_TRUE(solver.scores({}).empty());
}

TEST(SolveMany, TheTableGrowsWhileThreadsSearch) {
  std::vector<DropGame> games;
  std::vector<int> expected;
  Solver one_by_one;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    games.push_back(oracle::random_game({7, 6}, 4, 17, seed));
    expected.push_back(one_by_one.score(games.back(), {.threads = 1}));
  }
  ASSERT_GT(one_by_one.positions_searched(), 50'000U);
  EXPECT_EQ(Solver().scores(games, {.threads = 4}), expected);
  EXPECT_EQ(Solver().scores(games, {.threads = 4, .memory_bytes = 100'000}), expected);

  // Siblings may use threads of their own, and may even disagree about the memory.
  const Solver first;
  const auto check_all = [&](const Control& control) {
    Solver solver = first.sibling();
    for (std::size_t i = 0; i < games.size(); ++i) EXPECT_EQ(solver.score(games[i], control), expected[i]);
  };
  {
    const std::jthread other(check_all, Control{.threads = 2});
    check_all({.threads = 1, .memory_bytes = 40'000});
  }
  EXPECT_GT(first.positions_searched(), 10'000U);
}

TEST(SolveMany, ASiblingSharesTheTableAndOutlivesTheFirstSolver) {
  const DropGame game({5, 4}, 4);
  std::optional<Solver> first(std::in_place, SolverOptions{.size = {5, 4}});
  Solver sibling = first->sibling();
  EXPECT_EQ(first->score(game, {.threads = 1}), 0);
  const std::uint64_t searched = first->positions_searched();
  first.reset();
  EXPECT_EQ(sibling.score(game, {.threads = 1}), 0);
  EXPECT_LT(sibling.positions_searched(), searched + searched / 10);
}

TEST(SolveMany, HandsOverWhatWasFinishedBeforeAStop) {
  Solver solver({.size = {9, 7}});
  const std::vector<Game> games{parse_game("4455", {9, 7}, 4), DropGame({9, 7}, 4),
                                parse_game("44553", {9, 7}, 4)};
  std::stop_source source;
  const auto stop_after_two = [&](const Progress& progress) {
    if (progress.done == 2) source.request_stop();
  };
  std::vector<std::pair<std::size_t, int>> found;
  const auto keep = [&](std::size_t index, const Label& label) { found.emplace_back(index, label.score); };
  EXPECT_THROW(solver.label(games, {.score_only = true}, keep,
                            {.threads = 2, .stop = source.get_token(), .on_progress = stop_after_two}),
               Interrupted);
  EXPECT_EQ(found, (decltype(found){{0, 29}, {2, -29}}));
}

TEST(SolveMany, LatePositionsStartNoThread) {
  if (!std::filesystem::exists("/proc/self/task")) GTEST_SKIP() << "this system lists no threads there";
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const auto before = threads();
  const std::vector<Game> games{oracle::random_game({7, 6}, 4, 32, 1), oracle::random_game({7, 6}, 4, 33, 2)};
  int checked = 0;
  const auto check = [&](std::size_t /*index*/, const Label& /*label*/) {
    EXPECT_LE(threads(), before);
    ++checked;
  };
  Solver().label(games, {}, check, {.threads = 4});
  EXPECT_EQ(checked, 2);
}

TEST(SolveMany, NamesABadGameAndSurvivesALimit) {
  Solver solver({.size = {8, 8}});
  std::vector games(3, DropGame({8, 8}, 4));
  EXPECT_THROW(
      std::ignore = solver.scores(games, {.threads = 2, .time_limit = std::chrono::milliseconds(20)}),
      LimitError);
  EXPECT_EQ(solver.score(parse_game("4455", {8, 8}, 4)), 29);
  games[2] = parse_game("1212121", {8, 8}, 4);
  EXPECT_EQ(harness::message_of<InputError>([&] { std::ignore = solver.scores(games); }),
            "index 2: the game is over: Black has won");
}

}  // namespace
}  // namespace inarow
