#include <gtest/gtest.h>

#include <map>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/layer_scores.hpp"
#include "inarow/solve.hpp"
#include "plain.hpp"

namespace inarow::values {
namespace {

TEST(LayerScores, HaveEveryPositionOrItsMirrorImage) {
  for (const Rules& rules : {Rules{{4, 3}, 3}, Rules{{3, 4}, 3}}) {
    const plain::Positions positions(rules);
    for (const int stones : {0, 5, 8, 12}) {
      std::map<plain::Key, int> scores;
      score_layer({rules.size, rules.connect, stones}, {}, [&](const ScoredBoard& board) {
        const plain::Key key = (board.stones << 32U) | board.blacks;
        scores[key] = scores[positions.image(key, 1)] = board.score;
      });
      for (const auto& [key, position] : positions.all()) {
        if (std::popcount(key >> 32U) != stones || position.has_line) continue;
        EXPECT_EQ(scores.at(key), position.score);
      }
    }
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
