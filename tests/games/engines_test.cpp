#include "games/engines.hpp"

#include <gtest/gtest.h>

#include <random>

#include "games/bit_matrix.hpp"
#include "games/routes.hpp"
#include "plain.hpp"

namespace inarow::games {
namespace {

Tally modulo_prime(Tally tally) {
  for (BigCount& sum : tally.line_free) sum %= check_prime;
  for (BigCount& sum : tally.won) sum %= check_prime;
  return tally;
}

void expect_multiset_routes_give(const Task& task, const Tally& expected) {
  SCOPED_TRACE(task.describe());
  support::Work work({.threads = 2});
  Checkpoint none(work, task, std::nullopt, {});
  if (suits_multisets(task)) {
    EXPECT_EQ(tally_by_multisets(work, task, {}, none), expected);
  }
  if (suits_multisets(task) && task.by_chance) {
    EXPECT_EQ(tally_by_multisets(work, task, {}, none, 2), expected);
  }
  if (suits_residues(task)) {
    EXPECT_EQ(tally_residues(work, task, {}, none), modulo_prime(expected));
  }
}

void expect_engines_match_plain(const Task& task) {
  SCOPED_TRACE(task.describe());
  const Tally expected = plain_tally(task);
  support::Work work({});
  EXPECT_EQ(tally_by_futures(work, task, {}), expected);
  if (task.rules.gravity) {
    EXPECT_EQ(tally_by_column_sweep(work, task, {}), expected);
    expect_multiset_routes_give(task, expected);
  } else {
    EXPECT_EQ(tally_games(work, task, {.double_check = true}), expected);
  }
}

void expect_boards_match_plain(int least_cells, int most_cells, int most_width, bool gravity) {
  for (int width = 1; width <= most_width; ++width) {
    for (int height = (least_cells + width - 1) / width; width * height <= most_cells; ++height) {
      for (int connect = 1; connect <= std::min(std::max(width, height) + 1, 6); ++connect) {
        expect_engines_match_plain({{{width, height}, connect, gravity}, width * height});
        if (gravity) expect_engines_match_plain({{{width, height}, connect}, width * height, true});
      }
    }
  }
}

void expect_multisets_match_sweep(const Task& task) {
  ASSERT_TRUE(suits_multisets(task)) << task.describe();
  support::Work work({});
  expect_multiset_routes_give(task, tally_by_column_sweep(work, task, {}));
}

TEST(GameEngines, MatchPlainPlayOnEveryTinyDropBoard) { expect_boards_match_plain(1, 6, 6, true); }

TEST(GameEngines, MatchPlainPlayOnEveryTinyBoardWithoutGravity) { expect_boards_match_plain(1, 5, 5, false); }

TEST(GameEngines, MatchPlainPlayWithDiagonals) {
  expect_engines_match_plain({{{3, 3}, 3}, 9});
  expect_engines_match_plain({{{4, 3}, 3}, 12, true});
  expect_engines_match_plain({{{4, 20}, 3}, 6});
}

TEST(GameEngines, AgreeOnSevenColumns) { expect_multisets_match_sweep({{{7, 2}, 4}, 14, true}); }

TEST(GameEngines, TwoPassesGiveWhatOneGives) {
  const Task task{{{5, 4}, 4}, 20, true};
  support::Work work({});
  Checkpoint none(work, task, std::nullopt, {});
  EXPECT_EQ(tally_by_multisets(work, task, {}, none, 2), tally_by_multisets(work, task, {}, none, 1));
}

TEST(GameEngines, BitMatrixSwapsWordsAndPlanes) {
  std::mt19937_64 random(1);
  BatchWords words;
  for (std::uint64_t& word : words) word = random();
  BitMatrix matrix;
  matrix.load(words);
  for (std::size_t word = 0; word < batch_size; ++word) {
    for (std::size_t bit = 0; bit < 64; ++bit)
      ASSERT_EQ((matrix.planes[bit][word % 4] >> (word / 4)) & 1U, (words[word] >> bit) & 1U);
  }
  BatchWords again;
  matrix.unload(again);
  EXPECT_EQ(again, words);
}

TEST(LongGameEngines, MatchPlainPlayOnEverySmallDropBoard) {
  expect_boards_match_plain(7, 12, 9, true);
  expect_boards_match_plain(13, 16, 5, true);
}

TEST(LongGameEngines, MatchPlainPlayOnEverySmallBoardWithoutGravity) {
  expect_boards_match_plain(6, 10, 10, false);
}

TEST(LongGameEngines, MatchPlainPlayOnTheOpeningsOfRandomBoards) {
  std::mt19937 random(2);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random() % to_size(most - least + 1));
  };
  for (int round = 0; round < 30; ++round) {
    const Size size{between(3, 8), between(3, 12)};
    expect_engines_match_plain(
        {{size, between(2, 4)}, between(0, size.width < 6 ? 9 : 7), between(0, 1) == 1});
  }
  expect_engines_match_plain({{{12, 9}, 3}, 5});
  expect_engines_match_plain({{{10, 1}, 3}, 10});
}

TEST(LongGameEngines, AgreeOnEveryWidthAndLengthOfLine) {
  for (int width = 5; width <= 9; ++width) {
    for (int connect = 3; connect <= std::min(width, width == 9 ? 6 : 8); ++connect)
      expect_multisets_match_sweep({{{width, 2}, connect}, 2 * width, connect % 2 == 0});
  }
  expect_multisets_match_sweep({{{10, 2}, 4}, 20});
  expect_multisets_match_sweep({{{6, 4}, 4}, 24, true});
  expect_multisets_match_sweep({{{7, 4}, 4}, 12});
}

}  // namespace
}  // namespace inarow::games
