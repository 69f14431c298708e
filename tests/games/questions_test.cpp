#include <gtest/gtest.h>

#include <map>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/games.hpp"

namespace inarow {
namespace {

using Sequences = std::map<std::pair<int, Outcome>, std::uint64_t>;

void enumerate_sequences(const Game& game, Sequences& sequences) {
  ++sequences[{static_cast<int>(game.moves().size()), game.outcome()}];
  for (const Cell cell : game.legal_moves()) {
    Game after = game;
    after.play(cell);
    enumerate_sequences(after, sequences);
  }
}

void expect_rows_match(const GamesQuestion& question, const std::vector<Breakdown>& by,
                       const Sequences& sequences) {
  BigCount all;
  for (const CountRow& row : count_games_by(question, by)) {
    std::uint64_t expected = 0;
    for (const auto& [key, count] : sequences) {
      const auto [stones, outcome] = key;
      const bool asked = question.outcome ? question.outcome == outcome : outcome != Outcome::ongoing;
      if (asked && question.stones.value_or(stones) == stones && row.stones.value_or(stones) == stones &&
          row.outcome.value_or(outcome) == outcome)
        expected += count;
    }
    EXPECT_EQ(row.count, expected);
    all += row.count;
  }
  EXPECT_EQ(all, count_games(question));
}

TEST(GamesQuestions, EveryRowMatchesTheGamesPlayedOneByOne) {
  for (const Rules& rules : {Rules{{3, 3}, 3}, Rules{{3, 2}, 3, false}}) {
    Sequences sequences;
    enumerate_sequences(Game(rules), sequences);
    for (const std::optional<int> stones : {std::optional<int>(), {0}, {5}, {rules.size.cells()}}) {
      for (const std::optional<Outcome> outcome : {std::optional<Outcome>(),
                                                   {Outcome::black},
                                                   {Outcome::white},
                                                   {Outcome::draw},
                                                   {Outcome::ongoing}}) {
        const GamesQuestion question{rules.size, rules.connect, rules.gravity, outcome, stones};
        expect_rows_match(question, {Breakdown::stones, Breakdown::outcome}, sequences);
        expect_rows_match(question, {Breakdown::outcome}, sequences);
      }
    }
  }
}

TEST(GamesQuestions, RowsComeInTheOrderOfTheBreakdowns) {
  const std::vector<CountRow> rows = count_games_by({{2, 1}, 1}, {Breakdown::outcome, Breakdown::stones});
  ASSERT_EQ(rows.size(), 9U);
  EXPECT_EQ(rows[1], (CountRow{.outcome = Outcome::black, .stones = 1, .count = 2}));
  EXPECT_EQ(rows[8], (CountRow{.outcome = Outcome::draw, .stones = 2, .count = 0}));
}

TEST(GamesQuestions, NonsenseIsRefused) {
  EXPECT_THROW((void)count_games({{0, 3}}), InputError);
  EXPECT_THROW((void)count_games({{3, 3}, 0}), InputError);
  EXPECT_THROW((void)count_games({.size = {3, 3}, .stones = 10}), InputError);
  EXPECT_THROW((void)count_games({.size = {3, 3}, .stones = -1}), InputError);
  EXPECT_THROW((void)count_games_by({{3, 3}}, {Breakdown::last_cell}), InputError);
  EXPECT_THROW((void)count_games_by({{3, 3}}, {Breakdown::stones, Breakdown::stones}), InputError);
  EXPECT_THROW((void)random_play({{3, 1001}}), InputError);
}

TEST(GamesQuestions, BoardsWithoutLinesHaveMultinomialCounts) {
  // 80! / (40! 40!), and 30!.
  EXPECT_EQ(count_games({{2, 40}, 41}).to_string(), "107507208733336176461620");
  EXPECT_EQ(count_games({{30, 1}, 31}).to_string(), "265252859812191058636308480000000");
  EXPECT_EQ(count_games({.size = {1000, 1000}, .outcome = Outcome::ongoing, .stones = 4}),
            1'000'000'000'000U);
}

TEST(GamesQuestions, CertainOutcomesAreWholeNumbers) {
  EXPECT_EQ(random_play({{7, 6}, 1}), (Odds{.black = {1, 1}}));
  EXPECT_EQ(random_play({{1, 9}, 2}), (Odds{.draw = {1, 1}}));
}

TEST(GamesQuestions, DecimalsAreRoundedToTheNearest) {
  EXPECT_EQ(to_decimal({737, 1260}), "0.584920634921");
  EXPECT_EQ(to_decimal({1, 8}, 2), "0.13");
  EXPECT_EQ(to_decimal({999, 1000}, 2), "1.00");
  EXPECT_EQ(to_decimal({1, 3}, 0), "0");
}

}  // namespace
}  // namespace inarow
