#include <gtest/gtest.h>

#include "inarow/games.hpp"

namespace inarow {
namespace {

TEST(PublishedGames, SmallBoards) {
  EXPECT_EQ(count_games({.size = {4, 3}}), 356232);
  EXPECT_EQ(count_games({.size = {3, 3}, .connect = 3, .gravity = false}), 255168);
  EXPECT_EQ(to_string(random_play({{3, 3}, 3}).black), "18851/34992");
  EXPECT_EQ(to_decimal(random_play({{3, 3}, 3, false}).black), "0.584920634921");
}

}  // namespace
}  // namespace inarow
