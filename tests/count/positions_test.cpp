// Lists, samples and the judging of single boards, in both games, against plain enumeration.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "count/question.hpp"
#include "count/sample/rejection_sampler.hpp"
#include "enumeration.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/notation.hpp"

namespace inarow::oracle {
namespace {

void expect_game_fits(const CountQuestion& question, const Position& position) {
  Game game(question.rules());
  for (const Cell cell : position.moves) game.play(cell);
  const Cell last = position.moves.empty() ? Cell{0, 0} : position.moves.back();
  EXPECT_EQ(game.board(), position.board);
  EXPECT_EQ(question.last_row.value_or(last.row), last.row);
  EXPECT_EQ(question.last_column.value_or(last.column), last.column);
  if (!question.first_column) return;
  EXPECT_EQ(position.moves.at(0).column, question.first_column);
}

void expect_no_sample(const CountQuestion& question) {
  EXPECT_THROW(sample_positions(question, {}, [](const Position&) { FAIL(); }), InputError);
}

void expect_list_and_samples(const Enumeration& all, const CountQuestion& question) {
  SCOPED_TRACE(count::describe(question, {}));
  const auto boards = all.boards(question);
  std::vector<std::string> listed;
  std::set<Enumeration::Stones> kinds;
  list_positions(question, {.with_games = true}, [&](const Position& position) {
    expect_game_fits(question, position);
    EXPECT_TRUE(kinds.insert(boards.at(listed.emplace_back(to_string(position.board)))).second)
        << listed.back();
  });
  EXPECT_EQ(listed.size(), all.count(question));
  ASSERT_TRUE(std::ranges::is_sorted(listed));
  // Without gravity, the first of the images stands for them all.
  for (const auto& [board, kind] : boards)
    EXPECT_TRUE(question.gravity || kinds.erase(kind) == 0 || std::ranges::binary_search(listed, board))
        << board;
  if (listed.empty()) return expect_no_sample(question);
  int samples = 0;
  sample_positions(question, {.samples = 5, .with_games = true}, [&](const Position& position) {
    expect_game_fits(question, position);
    samples += std::ranges::binary_search(listed, to_string(position.board)) ? 1 : 0;
  });
  EXPECT_EQ(samples, 5);
}

void expect_lists(const std::vector<Size>& sizes, bool gravity, std::uint64_t questions) {
  for (const Size size : sizes) {
    for (Rules rules{size, 1, gravity}; rules.connect <= std::max(size.width, size.height) + 1;
         ++rules.connect) {
      const Enumeration all(rules);
      for (std::uint64_t seed = 0; seed < questions; ++seed) {
        const CountQuestion question = random_question(rules, seed);
        if (gravity || all.count(question) <= 500) expect_list_and_samples(all, question);
      }
    }
  }
}

TEST(CountList, HoldsEachPositionOnceWithAGame) {
  expect_lists({{4, 2}, {2, 4}}, true, 8);
  if (!harness::sanitized) expect_lists({{3, 3}, {5, 2}, {4, 3}}, true, 8);
  expect_lists(sizes_between(0, 6), false, harness::sanitized ? 1 : 4);
  expect_lists({{3, 3}}, false, harness::sanitized ? 2 : 6);
}

TEST(LongCountList, HoldsEachPositionWithoutGravity) {
  expect_lists(sizes_between(6, 12), false, 3);
  expect_lists({{3, 3}}, false, 100);
}

TEST(CountList, RefusesALongList) {
  EXPECT_THROW(list_positions({.size = {3, 3}}, {.most = 868}, [](const Position&) { FAIL(); }), LimitError);
}

bool is_sampled_by_rejection(const CountQuestion& question) {
  support::Work work({});
  return count::RejectionSampler::make(work, question, *count::sweep_for(question)).has_value();
}

// Pearson's statistic must lie within five standard deviations of its mean.
void expect_uniform(const CountQuestion& question) {
  std::map<std::string, int> tally;
  list_positions(question, {}, [&](const Position& position) { tally[to_string(position.board)] = 0; });
  const int each = tally.size() < 100 ? 200 : 40;
  sample_positions(question, {.samples = static_cast<std::size_t>(each) * tally.size(), .seed = 7},
                   [&](const Position& position) { ++tally.at(to_string(position.board)); });
  double statistic = 0;
  for (const auto& [board, draws] : tally) statistic += 1.0 * (draws - each) * (draws - each) / each;
  const auto freedom = static_cast<double>(tally.size() - 1);
  EXPECT_NEAR(statistic, freedom, 5 * std::sqrt(2 * freedom)) << count::describe(question, {});
}

TEST(CountSample, IsUniformByEitherMethod) {
  for (const CountQuestion& question :
       {CountQuestion{.size = {3, 3}, .connect = 3},
        {.size = {3, 3}, .connect = 3, .outcome = Outcome::black},
        {.size = {3, 3}, .connect = 3, .first_column = 1, .last_row = 2, .up_to_mirror = true}}) {
    ASSERT_TRUE(is_sampled_by_rejection(question));
    expect_uniform(question);
  }
  // Too tall for the other method.
  const Enumeration larger({{2, 16}, 2});
  for (const CountQuestion& question :
       {CountQuestion{.size = {2, 16}, .connect = 2},
        {.size = {2, 16}, .connect = 2, .outcome = Outcome::black, .up_to_mirror = true}}) {
    ASSERT_FALSE(is_sampled_by_rejection(question));
    expect_list_and_samples(larger, question);
    expect_uniform(question);
  }
}

// Positions are common among the boards of the first question, and rare among those of the second.
TEST(CountSample, IsUniformWithoutGravity) {
  for (const bool joins : {false, true}) {
    expect_uniform({.size = {2, 2}, .connect = 2, .gravity = false, .up_to_symmetry = joins});
    expect_uniform(
        {.size = {4, 4}, .connect = 3, .outcome = Outcome::draw, .gravity = false, .up_to_symmetry = joins});
  }
}

TEST(CountSample, IsUniformForEveryNumberOfStones) {
  for (int stones = 0; stones <= 12; ++stones) {
    const CountQuestion question{.size = {4, 3}, .connect = 3, .stones = stones};
    ASSERT_TRUE(is_sampled_by_rejection(question)) << stones;
    expect_uniform(question);
  }
  expect_uniform({.size = {4, 3},
                  .connect = 3,
                  .first_column = 2,
                  .outcome = Outcome::black,
                  .stones = 7,
                  .up_to_mirror = true});
  expect_uniform({.size = {4, 3}, .connect = 3, .stones = 6, .pattern = parse_pattern("???O\n????\nB???")});
}

// The tables of a count would not fit in this memory.
TEST(CountSample, NeedsNoCountOnTheStandardBoard) {
  for (int stones = 0; stones < 42; ++stones) {
    const CountQuestion question{.outcome = Outcome::ongoing, .stones = stones};
    ASSERT_TRUE(is_sampled_by_rejection(question)) << stones;
    int received = 0;
    sample_positions(question, {.samples = 5, .with_games = true},
                     [&](const Position& position) {
                       expect_game_fits(question, position);
                       EXPECT_EQ(std::ssize(position.moves), stones);
                       ++received;
                     },
                     {.memory_bytes = 4U << 20U});
    EXPECT_EQ(received, 5);
  }
  // Its boards outnumber 2^64.
  EXPECT_TRUE(is_sampled_by_rejection({.size = {16, 7}, .connect = 6, .stones = 70}));
}

TEST(CountSample, DependsOnTheSeedAlone) {
  for (const CountQuestion& question :
       {CountQuestion{.first_column = 4},
        {.size = {44, 2}, .last_row = 2},
        {.size = {15, 15}, .connect = 5, .last_row = 8, .stones = 40, .gravity = false}}) {
    const auto draw = [&](std::uint64_t seed, const Control& control) {
      std::string boards;
      sample_positions(
          question, {.samples = 200, .seed = seed, .with_games = true},
          [&](const Position& position) {
            expect_game_fits(question, position);
            boards += to_string(position.board);
          },
          control);
      return boards;
    };
    const std::string boards = draw(1, {.threads = 1});
    EXPECT_EQ(draw(1, {.threads = 3, .memory_bytes = 40U << 20U}), boards);
    EXPECT_NE(draw(2, {}), boards);
  }
}

TEST(CountSample, RefusesAnEmptySet) {
  expect_no_sample({.size = {2, 2}, .stones = 2, .pattern = parse_pattern("??\nBB")});
  expect_no_sample({.outcome = Outcome::white, .stones = 7});
}

void expect_each_colouring_judged(const Rules& rules) {
  const auto [size, connect, gravity] = rules;
  const auto positions = Enumeration(rules).boards({});
  Board board(size);
  for (int carry = 0; carry < size.cells();) {
    const FoundGame legality = find_game(board, connect, gravity);
    ASSERT_EQ(legality.game.has_value(), positions.contains(to_string(board)))
        << to_string(board) << " K " << connect;
    ASSERT_TRUE(legality.game ? legality.game->board() == board : !legality.reason.text.empty());
    for (carry = 0; carry < size.cells(); ++carry) {
      const Cell cell{carry / size.width + 1, carry % size.width + 1};
      const std::optional<Colour> stone = board.at(cell);
      board.set(cell,
                stone == Colour::white ? std::nullopt : std::optional(stone ? Colour::white : Colour::black));
      if (stone != Colour::white) break;
    }
  }
}

void expect_colourings_judged(int least_cells, int most_cells, bool gravity = true) {
  for (const Size size : sizes_between(least_cells, most_cells)) {
    for (int connect = 1; connect <= 4; ++connect) expect_each_colouring_judged({size, connect, gravity});
  }
}

TEST(CountLegal, AgreesOnEveryColouring) {
  expect_colourings_judged(0, harness::sanitized ? 6 : 9);
  if (!harness::sanitized) expect_each_colouring_judged({{4, 3}, 3});
  expect_colourings_judged(0, harness::sanitized ? 6 : 8, false);
}

TEST(LongCountLegal, AgreesOnEveryColouring) { expect_colourings_judged(9, 14); }

TEST(CountLegal, NamesTheFlaw) {
  const auto flaw = [](const char* board, int connect) {
    return find_game(parse_board(board), connect, true).reason.code;
  };
  EXPECT_EQ(flaw("BOO/OWO", 3), "floating_stone");
  EXPECT_EQ(flaw("OOO/WOO", 3), "stone_numbers");
  EXPECT_EQ(flaw("OOB/OOW/BOW", 3), "no_order");
  EXPECT_EQ(flaw("BBB/WBW/WWB", 3), "");
  EXPECT_EQ(flaw("BWB/WBW/BWB", 3), "no_top_stone");
  EXPECT_EQ(flaw("OOO/WWW/BBB", 3), "both_won");
}

TEST(CountLegal, AWinInTheLastCellIsNoDraw) {
  const Board full = parse_game("211131416572345677654327654322345677654321", {7, 6}, 4).board();
  EXPECT_EQ(find_game(full, 4, true).game->outcome(), Outcome::white);
  EXPECT_EQ(count_positions({.outcome = Outcome::white, .pattern = Pattern{full}}), 1);
  EXPECT_EQ(count_positions({.outcome = Outcome::draw, .pattern = Pattern{full}}), 0);
}

}  // namespace
}  // namespace inarow::oracle
