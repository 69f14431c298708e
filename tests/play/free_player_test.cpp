#include <gtest/gtest.h>

#include <set>

#include "inarow/errors.hpp"
#include "inarow/placing.hpp"
#include "solve/free_minimax.hpp"

namespace inarow {
namespace {

Choice choose_cell(const Game& game, const PlayerOptions& player = {}, const Control& control = {}) {
  return Player(player).choose(game, control);
}

TEST(PlacingPlayer, ClaimsOnlyWhatIsTrue) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    support::Random random(seed);
    const Rules rules{{4, 3}, 3, false};
    const Game game = reference::random_placing(rules, 5 + static_cast<int>(seed % 5), random, false);
    reference::PlacingMinimax plain(game);
    for (const Level level : all_levels) {
      const Choice choice = choose_cell(game, {.level = level, .seed = seed});
      const int score = plain.score_after(game, choice.cell());
      const bool wins_at_once = plain.score(game) > 0 && winning_stone(game, plain.score(game)) == 1;
      EXPECT_TRUE(choice.proven || (level != Level::perfect && !wins_at_once));
      EXPECT_TRUE(!choice.proven || score == plain.score(game));
      EXPECT_EQ(choice.score.value_or(score), score);
    }
  }
}

TEST(PlacingPlayer, ASeedFixesTheChoice) {
  const Game game({{4, 4}, 4, false});
  std::set<Cell> chosen;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const PlayerOptions player{.level = Level::easy, .seed = seed};
    chosen.insert(choose_cell(game, player).cell());
    EXPECT_EQ(choose_cell(game, player),
              choose_cell(game, player, {.threads = 3, .memory_bytes = 1U << 30U}));
  }
  EXPECT_GT(chosen.size(), 3U);
}

TEST(PlacingPlayer, PlaysOnWhereNoProofIsInReach) {
  const Choice choice = choose_cell(Game({{8, 8}, 5, false}), {.effort_percent = 1});
  EXPECT_FALSE(choice.proven);
  EXPECT_TRUE((std::set<Cell>{{4, 4}, {4, 5}, {5, 4}, {5, 5}}).contains(choice.cell()));
}

TEST(PlacingPlayer, KeepsAWinWithTheLeastEffort) {
  PlacingSolver solver({6, 5}, 4);
  Game game(solver.rules());
  game.play(choose_cell(game, {.effort_percent = 1}).cell());
  EXPECT_EQ(solver.score(game, {}, Strength::weak), -1);
}

TEST(PlacingPlayer, RefusesWhatItCannotPlay) {
  for (std::uint64_t seed = 0; seed < 8; ++seed)
    EXPECT_THROW((void)choose_cell(Game({{9, 9}, 5, false}), {.level = Level::beginner, .seed = seed}),
                 LimitError);
  EXPECT_THROW((void)choose_cell(Game({{9, 9}, 5, false})), LimitError);
  EXPECT_THROW((void)choose_cell(Game({{3, 3}, 3, false}), {.effort_percent = 0}), InputError);
}

/// Of the games that the two play as each colour in turn.
int lead_in_wins(const Rules& rules, PlayerOptions first, PlayerOptions second, std::uint64_t games) {
  int lead = 0;
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    first.seed = second.seed = seed;
    const Colour own = seed % 2 == 0 ? Colour::black : Colour::white;
    Game game(rules);
    while (game.outcome() == Outcome::ongoing)
      game.play(choose_cell(game, game.to_move() == own ? first : second).cell());
    if (game.outcome() != Outcome::draw) lead += game.to_move() == own ? -1 : 1;
  }
  return lead;
}

TEST(LongPlacingPlayer, EachLevelBeatsTheOneBelow) {
  for (std::size_t i = 1; i < all_levels.size(); ++i) {
    const Level level = all_levels.at(i);
    // The hard level already wins this board whenever it starts.
    EXPECT_GE(lead_in_wins({{6, 5}, 4, false}, {.level = level}, {.level = all_levels.at(i - 1)}, 60),
              level == Level::perfect ? 0 : 1)
        << to_string(level);
  }
}

TEST(LongPlacingPlayer, DrawsAgainstItselfWithLittleEffort) {
  PlacingSolver solver({5, 5}, 4);
  Game game(solver.rules());
  while (game.outcome() == Outcome::ongoing) {
    const Choice choice = choose_cell(game, {.effort_percent = 1});
    EXPECT_TRUE(!choice.proven || choice.score == solver.score(game));
    game.play(choice.cell());
  }
  EXPECT_EQ(game.outcome(), Outcome::draw);
}

}  // namespace
}  // namespace inarow
