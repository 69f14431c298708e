#include <gtest/gtest.h>

#include <map>
#include <set>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/layer_scores.hpp"
#include "inarow/solve.hpp"
#include "plain.hpp"

namespace inarow::values {
namespace {

// `key` is the game's board.
void expect_solvers_scores(Solver& solver, Game& game, plain::Key key,
                           const std::map<plain::Key, int>& scores, std::set<plain::Key>& seen) {
  if (game.outcome() != Outcome::ongoing || !seen.insert(key).second) return;
  ASSERT_EQ(scores.at(key), solver.score(game, {.threads = 1}));
  for (const Cell move : game.legal_moves()) {
    const plain::Key stone = plain::Key{1} << (((move.column - 1) * game.rules().size.height) + move.row - 1);
    const plain::Key next = key | (stone << 32U) | (game.to_move() == Colour::black ? stone : 0);
    game.play(move);
    expect_solvers_scores(solver, game, next, scores, seen);
    game.undo();
  }
}

void expect_solvers_scores(const Rules& rules) {
  const plain::Positions positions(rules);
  std::map<plain::Key, int> scores;
  for (int stones = 0; stones < rules.size.cells(); ++stones) {
    score_layer({rules.size, rules.connect, stones}, {}, [&](const ScoredBoard& board) {
      const plain::Key key = (board.stones << 32U) | board.blacks;
      scores[key] = scores[positions.image(key, 1)] = board.score;
    });
  }
  Solver solver({.size = rules.size, .connect = rules.connect});
  Game game(rules);
  std::set<plain::Key> seen;
  expect_solvers_scores(solver, game, 0, scores, seen);
}

TEST(LayerScores, AreTheSolversOnEveryPosition) {
  expect_solvers_scores({{4, 3}, 3});
  expect_solvers_scores({{3, 4}, 3});
}

TEST(LongLayerScores, AreTheSolversOnEveryPosition) {
  for (const Size size : {Size{2, 6}, {3, 5}, {4, 4}, {5, 3}, {6, 2}, {7, 2}}) {
    for (int connect = 2; connect <= 5; ++connect) expect_solvers_scores({size, connect});
  }
}

TEST(LayerScores, RefuseWhatMakesNoSense) {
  for (const LayerQuestion& question :
       {LayerQuestion{{0, 4}}, {{4, 4}, 0}, {{4, 4}, 4, 17}, {{4, 4}, 4, -1}, {{9, 7}}})
    EXPECT_THROW(score_layer(question, {}, {}), InputError);
}

void expect_same_book(BookQuestion question) {
  const harness::TemporaryFolder folder;
  build_book(question, folder / "searched");
  question.sweep = folder / "sweep";
  build_book(question, folder / "swept");
  EXPECT_EQ(harness::read_file(folder / "swept"), harness::read_file(folder / "searched"));
}

TEST(SweptBook, IsTheSameAsBySearch) {
  for (const BookQuestion& question :
       {BookQuestion{{5, 4}, 4, 5}, {{4, 3}, 3, 8}, {{3, 3}, 3, 20}, {{3, 2}, 2, 0}, {{2, 2}, 1, 2}})
    expect_same_book(question);
}

TEST(SweptBook, OfTooLargeABoardIsRefused) {
  const harness::TemporaryFolder folder;
  EXPECT_THROW(build_book({{9, 7}, 4, 1, folder / "sweep"}, folder / "book"), LimitError);
  EXPECT_THROW(build_book({{8, 6}, 4, 1, folder / "sweep"}, folder / "book", {.memory_bytes = 1U << 30U}),
               LimitError);
}

// Their scores take five planes, and six.
TEST(LongSweptBook, IsTheSameAsBySearch) {
  expect_same_book({{6, 5}, 4, 6});
  expect_same_book({{5, 7}, 3, 2});
}

}  // namespace
}  // namespace inarow::values
