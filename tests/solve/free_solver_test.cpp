// The limits and refusals of the solver without gravity.
#include <gtest/gtest.h>

#include <chrono>
#include <stop_token>

#include "inarow/errors.hpp"
#include "inarow/notation.hpp"
#include "inarow/placing.hpp"
#include "solve/free_minimax.hpp"

namespace inarow {
namespace {

Game tic_tac_toe(std::string_view moves) {
  return read_position(moves, {.size = Size{3, 3}, .connect = 3, .gravity = false}).game;
}

TEST(PlacingSolver, RefusesWhatItCannotSolve) {
  EXPECT_THROW(PlacingSolver({13, 5}, 4), LimitError);
  EXPECT_THROW(PlacingSolver({3, 0}, 3), InputError);
  EXPECT_THROW(PlacingSolver({3, 3}, 0), InputError);
  EXPECT_THROW(Solver({.size = {3, 3}, .book = "any", .gravity = false}), InputError);
  PlacingSolver solver({3, 3}, 3);
  EXPECT_THROW((void)solver.score(Game({{3, 3}, 3, true})), InputError);
  EXPECT_THROW((void)solver.score(Game({{3, 3}, 2, false})), InputError);
  EXPECT_THROW((void)solver.score(Game({{4, 3}, 3, false})), InputError);
  EXPECT_THROW((void)solver.score(tic_tac_toe("a1,b1,a2,b2,a3")), InputError);
  EXPECT_THROW((void)solver.score(tic_tac_toe(""), {.memory_bytes = 1000}), LimitError);
  EXPECT_EQ(solver.score(tic_tac_toe("b2,b1")), 2);
}

TEST(PlacingSolver, StopsAndStaysUsable) {
  PlacingSolver solver({8, 8}, 5);
  Game game(solver.rules());
  EXPECT_THROW((void)solver.score(game, {.time_limit = std::chrono::milliseconds(20)}), LimitError);
  std::stop_source stop;
  const Control stopped{.stop = stop.get_token(),
                        .on_progress = [&](const Progress&) { stop.request_stop(); }};
  EXPECT_THROW((void)solver.score(game, stopped), Interrupted);
  for (const int column : {3, 4, 5}) {
    game.play({4, column});
    game.play({8, (2 * column) - 3});
  }
  EXPECT_EQ(winning_stone(game, solver.score(game)), 2);
}

TEST(PlacingSolver, TakesAKThatNoLineReaches) {
  const PlacingSolution solution = PlacingSolver({8, 8}, 1000).solve(Game({{8, 8}, 1000, false}));
  EXPECT_EQ(solution.outcome, Outcome::draw);
  EXPECT_EQ(solution.best_moves.size(), 64U);
  EXPECT_EQ(solution.line.size(), 64U);
}

TEST(PlacingSolver, LabelsManyOnAnyThreads) {
  PlacingSolver solver({3, 3}, 3);
  reference::PlacingMinimax plain{Game(solver.rules())};
  std::vector<Game> games;
  plain.for_each_position([&](const Game& game) { games.push_back(game); });
  std::size_t next = 0;
  const auto check = [&](std::size_t index, const Label& label) {
    ASSERT_EQ(index, next++);
    ASSERT_EQ(label.score, plain.score(games[index]));
    ASSERT_EQ(label.move_scores, plain.cell_scores(games[index]));
  };
  solver.label(games, {}, check, {.threads = 3});
  EXPECT_EQ(next, 4520U);
}

}  // namespace
}  // namespace inarow
