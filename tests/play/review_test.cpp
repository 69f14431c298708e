#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <stop_token>
#include <tuple>
#include <vector>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "solve/free_minimax.hpp"
#include "solve/minimax.hpp"
#include "support/numbers/random.hpp"

namespace inarow {
namespace {

/// `score_after` gives the mover's score after a move, by minimax.
void check_reviews(const Rules& rules, const std::function<int(const Game&, Cell)>& score_after) {
  Solver solver({.size = rules.size, .connect = rules.connect, .gravity = rules.gravity});
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    support::Random random(seed);
    Game game(rules);
    std::vector<ReviewedMove> expected;
    std::optional<int> last_blunder;
    while (game.outcome() == Outcome::ongoing && (seed % 4 != 0 || game.moves().size() < 5)) {
      std::vector<Cell> best = game.legal_moves();
      const Cell played = best[random.below(best.size())];
      const int after = score_after(game, played);
      int before = after;
      for (const Cell move : best) before = std::max(before, score_after(game, move));
      std::erase_if(best, [&](Cell move) { return score_after(game, move) != before; });
      const Judgement worse = before * after > 0 ? Judgement::good : Judgement::blunder;
      expected.push_back({static_cast<int>(game.moves().size()) + 1, game.to_move(), played, before, after,
                          after == before ? Judgement::best : worse, best});
      if (expected.back().verdict == Judgement::blunder) last_blunder = expected.back().move;
      game.play(played);
    }
    const Review review = review_game(solver, game);
    ASSERT_EQ(review.moves, expected) << to_string(game.board());
    ASSERT_EQ(review.deciding_move, last_blunder) << to_string(game.board());
    ASSERT_EQ(review_game(solver, game, {}, 3).moves, std::vector(expected.begin() + 2, expected.end()));
  }
}

TEST(Review, AgreesWithMinimaxOnRandomGames) {
  for (const Rules& rules : {Rules{{4, 4}, 3}, Rules{{3, 3}, 3}, Rules{{5, 3}, 4}}) {
    oracle::Minimax minimax(rules.size, rules.connect);
    check_reviews(rules, [&](const Game& game, Cell move) {
      return minimax.column_score(DropGame(game), move.column);
    });
  }
  const Rules tic_tac_toe{{3, 3}, 3, false};
  reference::PlacingMinimax plain{Game(tic_tac_toe)};
  check_reviews(tic_tac_toe, [&](const Game& game, Cell move) { return plain.score_after(game, move); });
}

TEST(Review, HandsOverTheLastMovesBeforeAStop) {
  Solver solver({.size = {9, 7}});
  std::stop_source source;
  std::vector<int> judged;
  const auto stop_after_two = [&](const ReviewedMove& move) {
    judged.push_back(move.move);
    if (judged.size() == 2) source.request_stop();
  };
  EXPECT_THROW(
      review_game(solver, parse_game("4455667", {9, 7}, 4), {.stop = source.get_token()}, 1, stop_after_two),
      Interrupted);
  EXPECT_EQ(judged, (std::vector{7, 6}));
}

TEST(Review, EdgesAndRefusals) {
  Solver solver({.size = {4, 4}});
  EXPECT_TRUE(review_game(solver, DropGame({4, 4}, 4)).moves.empty());
  EXPECT_THROW(std::ignore = review_game(solver, parse_game("12", {4, 4}, 4), {}, 3), InputError);
  EXPECT_THROW(std::ignore = review_game(solver, parse_game("1212121", {5, 4}, 4)), InputError);
}

}  // namespace
}  // namespace inarow
