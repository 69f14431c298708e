#include "games/engines.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "games/multisets/arrangements.hpp"
#include "games/residues/permutations.hpp"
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
  if (task.rules.gravity) {
    EXPECT_EQ(tally_by_futures(work, task, {}), expected);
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

// Each column has a bit of `stones` for each row, set for Black's.
std::uint64_t plain_arrangements(const Rules& rules, std::uint64_t stones, const Heights& heights) {
  std::vector<int> order(heights.size());
  std::iota(order.begin(), order.end(), 0);
  std::uint64_t count = 0;
  do {
    Board board(rules.size);
    for (int column = 1; column <= rules.size.width; ++column) {
      const int from = order[to_size(column - 1)];
      for (int row = 0; row < heights[to_size(from)]; ++row) {
        const bool is_black = ((stones >> to_size((from * rules.size.height) + row)) & 1U) != 0;
        board.set({row + 1, column}, is_black ? Colour::black : Colour::white);
      }
    }
    count += board.has_line(Colour::black, rules.connect) || board.has_line(Colour::white, rules.connect)
                 ? 0U
                 : 1U;
  } while (std::ranges::next_permutation(order).found);
  return count;
}

TEST(GameEngines, PlanesOfEitherWidthCountTheArrangementsOfTheStandardBoard) {
  const Task task{{{7, 6}, 4}, 42};
  const Heights heights{3, 4, 5, 6, 6, 6, 6};
  std::mt19937_64 random(1);
  support::Work work({});
  const Alphabet alphabet = make_alphabet(task);
  BatchWords black{};
  BatchWords white{};
  for (std::size_t word = 0; word < batch_size; ++word) {
    for (std::size_t place = 0; place < heights.size(); ++place) {
      const std::vector<Column>& columns = alphabet[to_size(heights[place])];
      const Column column = columns[random() % columns.size()];
      black[word] |= std::uint64_t{stones_of(column)} << (6 * place);
      white[word] |= std::uint64_t{~column & (std::bit_floor(column) - 1)} << (6 * place);
    }
  }
  Arrangements arrangements(work, 7, 4, 6);
  arrangements.prepare(heights, {0, 6, 12, 18, 24, 30, 36});
  const Permutations permutations(work, task);
  support::Buffer<WidePlane> scratch(work, arrangements.scratch_size() + permutations.windows());
  BatchWords expected = black;
  arrangements.count(expected, scratch.data());
  for (const std::size_t word : {3U, 500U})
    EXPECT_EQ(expected[word], plain_arrangements(task.rules, black[word], heights));
  BatchWords counts = black;
  arrangements.count(counts, scratch.data(), false);
  EXPECT_EQ(counts, expected);
  for (const bool may_be_wide : {false, true}) {
    permutations.count(black, white, scratch.data(), counts, may_be_wide);
    for (std::uint64_t& half : counts) half *= 2;
    EXPECT_EQ(counts, expected);
  }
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
