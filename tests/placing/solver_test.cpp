// The limits and refusals of the solver without gravity, and its reviews.
#include <gtest/gtest.h>

#include <chrono>
#include <stop_token>

#include "inarow/errors.hpp"
#include "inarow/notation.hpp"
#include "inarow/placing.hpp"
#include "minimax.hpp"

namespace inarow {
namespace {

Game tic_tac_toe(std::string_view moves) {
  return read_position(moves, {.size = Size{3, 3}, .connect = 3, .gravity = false}).game;
}

TEST(PlacingSolver, RefusesWhatItCannotSolve) {
  EXPECT_THROW(PlacingSolver({13, 5}, 4), LimitError);
  EXPECT_THROW(PlacingSolver({3, 0}, 3), InputError);
  EXPECT_THROW(PlacingSolver({3, 3}, 0), InputError);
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
  EXPECT_EQ(solution.best_cells.size(), 64U);
  EXPECT_EQ(solution.line.size(), 64U);
}

TEST(PlacingReview, AgreesWithMinimax) {
  PlacingSolver solver({3, 3}, 3);
  reference::PlacingMinimax plain{Game(solver.rules())};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    support::Random random(seed);
    Game game = reference::random_placing(solver.rules(), 8, random, false);
    if (seed % 2 == 0) game.play(game.legal_moves().front());
    const PlacingReview review = review_game(solver, game);
    ASSERT_EQ(review.moves.size(), game.moves().size());
    Game before(solver.rules());
    std::optional<int> last_blunder;
    for (int move = 1; const Cell cell : game.moves()) {
      const int had = plain.score(before);
      const int kept = plain.score_after(before, cell);
      EXPECT_EQ(review.moves[before.moves().size()],
                (ReviewedCell{move, before.to_move(), cell, had, kept, judge_move(had, kept),
                              plain.best_cells(before)}));
      if (judge_move(had, kept) == Judgement::blunder) last_blunder = move;
      before.play(cell);
      ++move;
    }
    EXPECT_EQ(review.deciding_move, last_blunder);
    EXPECT_EQ(review_game(solver, game, {}, 3).moves,
              std::vector(review.moves.begin() + 2, review.moves.end()));
  }
}

}  // namespace
}  // namespace inarow
