#include <gtest/gtest.h>

#include "inarow/games.hpp"

namespace inarow {
namespace {

std::string checked_games(Size size, int connect = 4, bool gravity = true) {
  return count_games({size, connect, gravity}, {}, {.double_check = true}).to_string();
}

std::string checked_odds(const Rules& rules) {
  const Odds odds = random_play(rules, {}, {.double_check = true});
  return to_string(odds.black) + ' ' + to_string(odds.white) + ' ' + to_string(odds.draw);
}

// OEIS A342329, by Robin Jehn and Kester Habermann.
TEST(PublishedGames, ConnectFour) {
  EXPECT_EQ(checked_games({2, 1}), "2");
  EXPECT_EQ(checked_games({3, 2}), "90");
  EXPECT_EQ(checked_games({4, 3}), "356232");
  EXPECT_EQ(checked_games({5, 4}), "152505051772");
}

TEST(LongPublishedGames, ConnectFour) { EXPECT_EQ(checked_games({6, 5}), "6961765466482521226"); }

// These are from other programs: one over multisets, and a plain recursion with exact fractions.
TEST(PublishedGames, OtherPrograms) {
  EXPECT_EQ(checked_games({4, 4}), "47982540");
  EXPECT_EQ(checked_games({3, 3}, 3, false), "255168");
  EXPECT_EQ(checked_odds({{3, 3}, 3}), "18851/34992 9431/34992 3355/17496");
  EXPECT_EQ(checked_odds({{4, 4}, 4}),
            "17385627083/61917364224 116852065099/495338913792 239401832029/495338913792");
  EXPECT_EQ(checked_odds({{3, 3}, 3, false}), "737/1260 121/420 8/63");
}

TEST(LongPublishedGames, OtherPrograms) {
  EXPECT_EQ(checked_games({6, 4}), "961280381276028");
  EXPECT_EQ(checked_games({5, 5}), "122331779437450");
  EXPECT_EQ(checked_games({4, 3}, 3, false), "151188768");
  EXPECT_EQ(checked_games({4, 4}, 4, false), "15038733958272");
  EXPECT_EQ(checked_games({5, 5}, 5, false), "12123953291699459229254400");
  EXPECT_EQ(checked_games({6, 5}, 4, false), "24203167611239775171145021460352");
}

}  // namespace
}  // namespace inarow
