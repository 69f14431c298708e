#include <gtest/gtest.h>

#include <string>
#include <tuple>
#include <vector>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "solve/free_minimax.hpp"
#include "values/published.hpp"

namespace inarow {
namespace {

using values::published_table;

std::vector<ValueRow> values_of(const CountQuestion& question) {
  Solver solver({.size = question.size, .connect = question.connect, .gravity = question.gravity});
  return count_by_value(solver, question);
}

TEST(ValueCount, MatchesThePublishedLayers) {
  for (const int stones : {0, 7, 16}) {
    std::vector<ValueRow> expected = published_table("4x4");
    for (ValueRow& row : expected) {
      if (row.stones != stones) row = {.stones = row.stones};
    }
    EXPECT_EQ(values_of({.size = {4, 4}, .stones = stones}), expected);
  }
}

TEST(ValueCount, AgreesWithMinimaxWithoutGravity) {
  reference::PlacingMinimax plain{Game({{3, 3}, 3, false})};
  std::vector<ValueRow> expected;
  for (int stones = 0; stones <= 9; ++stones) expected.push_back({.stones = stones});
  plain.for_each_position([&](const Game& game) {
    ValueRow& row = expected[game.moves().size()];
    const int for_black = game.to_move() == Colour::black ? plain.score(game) : -plain.score(game);
    ++(for_black == 0 ? row.draw : for_black > 0 ? row.black : row.white);
  });
  EXPECT_EQ(values_of({.size = {3, 3}, .connect = 3, .outcome = Outcome::ongoing, .gravity = false}),
            expected);
}

TEST(ValueCount, TakesTheConditionsOfACount) {
  std::uint64_t white = 0;
  for (const ValueRow& row : values_of({{4, 4}, 3, 2, Outcome::white, 2, 3})) {
    white += row.white;
    EXPECT_EQ(row.black + row.draw, 0U);
  }
  EXPECT_EQ(white, 516U);
}

TEST(ValueCount, RefusesTooManyWithTheirNumber) {
  const auto refusal = [](const CountQuestion& question) {
    return harness::message_of<LimitError>([&] { std::ignore = values_of(question); });
  };
  EXPECT_EQ(refusal({.size = {5, 5}}),
            "there are 69763700 such positions, and at most 10000000 can be solved");
  Solver bookless({.built_in_book = false});
  EXPECT_TRUE(harness::message_of<LimitError>([&] {
                std::ignore = count_by_value(bookless, {.stones = 9});
              }).starts_with("there are 558186 such positions with 30 or more empty cells"));
  Solver other({.size = {4, 4}});
  EXPECT_THROW(std::ignore = count_by_value(other, {.size = {5, 4}}), InputError);
  EXPECT_THROW(std::ignore = count_by_value(other, {.size = {4, 4}, .gravity = false}), InputError);
}

TEST(LongValueCount, MatchesThePublished4x4) {
  EXPECT_EQ(values_of({.size = {4, 4}}), published_table("4x4"));
}
TEST(LongValueCount, MatchesThePublished5x4) {
  EXPECT_EQ(values_of({.size = {5, 4}}), published_table("5x4"));
}

}  // namespace
}  // namespace inarow
