// The player and its heuristic search, against plain minimax.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "harness/errors.hpp"
#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "play/lookahead.hpp"
#include "solve/minimax.hpp"

namespace inarow {
namespace {

constexpr std::array<Rules, 6> tiny_games{
    {{{4, 3}, 3}, {{3, 3}, 3}, {{3, 2}, 2}, {{2, 2}, 1}, {{6, 1}, 3}, {{2, 4}, 3}}};

DropGame play_out(Size size, int connect, Player black, Player white) {
  DropGame game(size, connect);
  while (game.outcome() == Outcome::ongoing) {
    game.play((game.to_move() == Colour::black ? black : white).choose(game).column);
  }
  return game;
}

TEST(Player, PerfectChoicesAreProvenAndBest) {
  Player player;
  for (const Rules& rules : tiny_games) {
    oracle::Minimax minimax(rules.size, rules.connect);
    oracle::for_each_position(DropGame(rules.size, rules.connect), [&](const DropGame& game) {
      const Choice choice = player.choose(game, {.threads = 1});
      ASSERT_TRUE(choice.proven);
      ASSERT_EQ(choice.score, minimax.score(game)) << to_string(game);
      ASSERT_EQ(choice.score, minimax.column_score(game, choice.column)) << to_string(game);
    });
  }
}

TEST(Player, WhatAnyLevelClaimsIsTrue) {
  oracle::Minimax minimax({4, 3}, 3);
  for (const Level level : {Level::beginner, Level::medium, Level::hard}) {
    Player player({.level = level});
    int proven = 0;
    oracle::for_each_position(DropGame({4, 3}, 3), [&](const DropGame& game) {
      const Choice choice = player.choose(game);
      const int score = minimax.column_score(game, choice.column);
      ASSERT_EQ(choice.score.value_or(score), score) << to_string(game);
      ASSERT_TRUE(!choice.proven || score == minimax.score(game)) << to_string(game);
      ASSERT_TRUE(choice.proven || !minimax.can_win_now(game)) << to_string(game);
      proven += choice.proven ? 1 : 0;
    });
    EXPECT_GT(proven, 1000);
  }
}

TEST(Lookahead, IsExactWhenItSeesTheEnd) {
  support::Work work({});
  for (const Rules& rules : tiny_games) {
    oracle::Minimax minimax(rules.size, rules.connect);
    oracle::for_each_position(DropGame(rules.size, rules.connect), [&](const DropGame& game) {
      const play::Outlook outlook = play::look_ahead(game, {.depth = 12, .steps = 1'000'000'000}, work);
      ASSERT_TRUE(outlook.proven) << to_string(game);
      ASSERT_EQ(minimax.column_score(game, outlook.columns.front().column), minimax.score(game))
          << to_string(game);
      for (const play::RatedColumn& rated : outlook.columns) {
        const int score = minimax.column_score(game, rated.column);
        ASSERT_EQ(rated.score.value_or(score), score) << to_string(game);
      }
    });
  }
}

TEST(Player, ASeedFixesTheGame) {
  const auto game_of = [](std::uint64_t seed) {
    return to_string(play_out({7, 6}, 4, Player({.level = Level::easy, .seed = seed}),
                              Player({.level = Level::medium, .seed = seed})));
  };
  EXPECT_EQ(game_of(1), game_of(1));
  EXPECT_NE(game_of(1), game_of(2));
}

TEST(Player, DrawsAmongTheBestColumns) {
  Player player;
  std::set<int> chosen;
  for (int i = 0; i < 30; ++i) chosen.insert(player.choose(parse_game("4455", {7, 6}, 4)).column);
  EXPECT_EQ(chosen, (std::set{3, 6}));
}

TEST(LongPlayer, EachLevelBeatsTheOneBelow) {
  for (std::size_t weaker = 0; weaker < 3; ++weaker) {
    const unsigned games = 60;
    int lead = 0;
    for (std::uint64_t seed = 0; seed < games; ++seed) {
      const PlayerOptions weak{.level = all_levels.at(weaker), .seed = seed};
      const PlayerOptions strong{.level = all_levels.at(weaker + 1), .seed = seed};
      const bool starts = seed % 2 == 0;
      const Outcome end =
          play_out({7, 6}, 4, Player(starts ? strong : weak), Player(starts ? weak : strong)).outcome();
      if (end != Outcome::draw) lead += (end == Outcome::black) == starts ? 1 : -1;
    }
    EXPECT_GE(lead, static_cast<int>(games) / 3) << to_string(all_levels.at(weaker));
  }
}

TEST(Player, SaysWhenAProofIsOutOfReach) {
  const DropGame game = parse_game("55", {9, 7}, 4);
  const Choice choice = Player({.effort_percent = 2}).choose(game, {.threads = 1});
  EXPECT_FALSE(choice.proven);
  EXPECT_FALSE(choice.score);
  EXPECT_EQ(choice, Player({.effort_percent = 2}).choose(game, {.threads = 3, .memory_bytes = 1U << 30U}));
}

TEST(Player, PlaysBoardsTooLargeToSolve) {
  Player player({.effort_percent = 1});
  const Choice fork = player.choose(parse_game("10,10,11,11,12,12", {20, 20}, 5));
  EXPECT_TRUE(fork.column == 9 || fork.column == 13);
  EXPECT_TRUE(fork.proven);
  EXPECT_EQ(fork.score, 196);
  EXPECT_EQ(player.choose(parse_game("1,2,1,2,1", {20, 20}, 4)),
            (Choice{.row = 4, .column = 1, .proven = true}));
  EXPECT_FALSE(player.choose(DropGame({1000, 1000}, 6)).proven);
}

TEST(Player, RefusesAndStops) {
  EXPECT_EQ(harness::message_of<InputError>(
                [] { std::ignore = Player().choose(parse_game("1212121", {7, 6}, 4)); }),
            "the game is over: Black has won");
  EXPECT_THROW(Player({.effort_percent = 0}), InputError);
  EXPECT_EQ(parse_level("Hard"), Level::hard);
  EXPECT_THROW(std::ignore = parse_level("3"), InputError);
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(std::ignore = Player().choose(DropGame({9, 7}, 4), {.stop = source.get_token()}), Interrupted);
  EXPECT_THROW(std::ignore = Player({.effort_percent = 100'000})
                                 .choose(DropGame({9, 7}, 4), {.time_limit = std::chrono::milliseconds(20)}),
               LimitError);
}

}  // namespace
}  // namespace inarow
