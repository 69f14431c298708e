#include <gtest/gtest.h>

#include <optional>
#include <tuple>
#include <vector>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "solve/minimax.hpp"
#include "support/numbers/random.hpp"

namespace inarow {
namespace {

ReviewedMove plain_review(oracle::Minimax& minimax, const DropGame& game, int column) {
  const int before = minimax.score(game);
  const int after = minimax.column_score(game, column);
  ReviewedMove move{static_cast<int>(game.moves().size()) + 1, game.to_move(), column, before, after};
  if (after != before) move.verdict = before * after > 0 ? Judgement::good : Judgement::blunder;
  for (const int other : game.legal_moves()) {
    if (minimax.column_score(game, other) == before) move.best_columns.push_back(other);
  }
  return move;
}

TEST(Review, AgreesWithMinimaxOnRandomGames) {
  for (const Rules& rules : {Rules{{4, 4}, 3}, Rules{{3, 3}, 3}, Rules{{5, 3}, 4}}) {
    oracle::Minimax minimax(rules.size, rules.connect);
    Solver solver({.size = rules.size, .connect = rules.connect});
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      support::Random random(seed);
      DropGame game(rules.size, rules.connect);
      std::vector<ReviewedMove> expected;
      std::optional<int> last_blunder;
      while (game.outcome() == Outcome::ongoing && (seed % 4 != 0 || game.moves().size() < 5)) {
        const int column = game.legal_moves()[random.below(game.legal_moves().size())];
        expected.push_back(plain_review(minimax, game, column));
        if (expected.back().verdict == Judgement::blunder) last_blunder = expected.back().move;
        game.play(column);
      }
      const Review review = review_game(solver, game);
      ASSERT_EQ(review.moves, expected) << to_string(game);
      ASSERT_EQ(review.deciding_move, last_blunder) << to_string(game);
      ASSERT_EQ(review_game(solver, game, {}, 3).moves, std::vector(expected.begin() + 2, expected.end()));
    }
  }
}

TEST(Review, EdgesAndRefusals) {
  Solver solver({.size = {4, 4}});
  EXPECT_TRUE(review_game(solver, DropGame({4, 4}, 4)).moves.empty());
  EXPECT_THROW(std::ignore = review_game(solver, parse_game("12", {4, 4}, 4), {}, 3), InputError);
  EXPECT_THROW(std::ignore = review_game(solver, parse_game("1212121", {5, 4}, 4)), InputError);
}

}  // namespace
}  // namespace inarow
