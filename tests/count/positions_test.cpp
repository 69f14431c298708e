// Lists, samples and the judging of single boards, against plain enumeration.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "count/plan.hpp"
#include "count/sample/rejection_sampler.hpp"
#include "enumeration.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/notation.hpp"

namespace inarow::oracle {
namespace {

void expect_game_fits(const CountQuestion& question, const Position& position) {
  DropGame game(question.size, question.connect);
  Cell last{0, 0};
  for (const Cell cell : position.moves) last = game.play(cell.column);
  EXPECT_EQ(game.board(), position.board);
  EXPECT_EQ(question.last_row.value_or(last.row), last.row);
  EXPECT_EQ(question.last_column.value_or(last.column), last.column);
  if (!question.first_column) return;
  EXPECT_EQ(position.moves.at(0).column, question.first_column);
}

std::string pair_of(const CountQuestion& question, const std::string& board) {
  return question.up_to_mirror ? std::min(board, mirrored(board)) : board;
}

std::map<std::string, int> no_draws_yet(const Enumeration& all, const CountQuestion& question) {
  std::map<std::string, int> tally;
  for (const std::string& board : all.boards(question)) tally[pair_of(question, board)] = 0;
  return tally;
}

TEST(CountList, HoldsEachPositionOnceWithAGame) {
  for (const Size size : {Size{3, 3}, Size{4, 2}, Size{2, 4}, Size{5, 2}, Size{4, 3}}) {
    for (int connect = 1; connect <= (harness::sanitized ? 0 : 4) || (connect <= 3 && size.cells() <= 8);
         ++connect) {
      const Enumeration all(size, connect);
      for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const CountQuestion question = random_question(size, connect, seed);
        std::vector<std::string> listed;
        list_positions(question, {.with_games = true}, [&](const Position& position) {
          expect_game_fits(question, position);
          listed.push_back(to_string(position.board));
        });
        std::map<std::string, int> tally = no_draws_yet(all, question);
        EXPECT_TRUE(std::ranges::includes(all.boards(question), listed)) << describe(question);
        EXPECT_EQ(listed.size(), tally.size()) << describe(question);
        for (const std::string& board : listed) ASSERT_EQ(++tally[pair_of(question, board)], 1) << board;
      }
    }
  }
}

TEST(CountList, RefusesALongList) {
  EXPECT_THROW(list_positions({.size = {3, 3}}, {.most = 868}, [](const Position&) { FAIL(); }), LimitError);
}

bool is_sampled_by_rejection(const CountQuestion& question) {
  support::Work work({});
  return count::RejectionSampler::make(work, question, *count::sweep_for(question)).has_value();
}

// Pearson's statistic must lie within five standard deviations of its mean.
void expect_uniform(const Enumeration& all, const CountQuestion& question) {
  std::map<std::string, int> tally = no_draws_yet(all, question);
  const std::size_t boards = tally.size();
  constexpr int each = 40;
  sample_positions(question, {.samples = each * boards, .seed = 7},
                   [&](const Position& position) { ++tally[pair_of(question, to_string(position.board))]; });
  ASSERT_EQ(tally.size(), boards) << describe(question);
  double statistic = 0;
  for (const auto& [board, draws] : tally) statistic += 1.0 * (draws - each) * (draws - each) / each;
  const auto freedom = static_cast<double>(boards - 1);
  EXPECT_NEAR(statistic, freedom, 5 * std::sqrt(2 * freedom)) << describe(question);
}

TEST(CountSample, IsUniformByEitherMethod) {
  const Enumeration small({3, 3}, 3);
  for (const CountQuestion& question :
       {CountQuestion{.size = {3, 3}, .connect = 3},
        {.size = {3, 3}, .connect = 3, .outcome = Outcome::black},
        {.size = {3, 3}, .connect = 3, .first_column = 1, .last_row = 2, .up_to_mirror = true}}) {
    ASSERT_TRUE(is_sampled_by_rejection(question));
    expect_uniform(small, question);
  }
  // Too tall for the other method.
  const Enumeration larger({2, 16}, 2);
  for (const CountQuestion& question :
       {CountQuestion{.size = {2, 16}, .connect = 2},
        {.size = {2, 16}, .connect = 2, .outcome = Outcome::black, .up_to_mirror = true}}) {
    ASSERT_FALSE(is_sampled_by_rejection(question)) << describe(question);
    expect_uniform(larger, question);
  }
}

TEST(CountSample, IsUniformForEveryNumberOfStones) {
  const Enumeration all({4, 3}, 3);
  for (int stones = 0; stones <= 12; ++stones) {
    const CountQuestion question{.size = {4, 3}, .connect = 3, .stones = stones};
    ASSERT_TRUE(is_sampled_by_rejection(question)) << stones;
    expect_uniform(all, question);
  }
  expect_uniform(all, {.size = {4, 3},
                       .connect = 3,
                       .first_column = 2,
                       .outcome = Outcome::black,
                       .stones = 7,
                       .up_to_mirror = true});
  expect_uniform(all,
                 {.size = {4, 3}, .connect = 3, .stones = 6, .pattern = parse_pattern("???O\n????\nB???")});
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
  for (const CountQuestion& question : {CountQuestion{.first_column = 4}, {.size = {44, 2}, .last_row = 2}}) {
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
  EXPECT_THROW(sample_positions({.size = {2, 2}, .stones = 2, .pattern = parse_pattern("??\nBB")}, {},
                                [](const Position&) { FAIL(); }),
               InputError);
  EXPECT_THROW(
      sample_positions({.outcome = Outcome::white, .stones = 7}, {}, [](const Position&) { FAIL(); }),
      InputError);
}

void expect_each_colouring_judged(Size size, int connect) {
  const std::vector<std::string> positions =
      Enumeration(size, connect).boards({.size = size, .connect = connect});
  Board board(size);
  for (int carry = 0; carry < size.cells();) {
    const FoundGame legality = find_game(board, connect, true);
    ASSERT_EQ(legality.game.has_value(), std::ranges::binary_search(positions, to_string(board)))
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

void expect_colourings_judged(int least_cells, int most_cells) {
  for (const Size size : sizes_between(least_cells, most_cells)) {
    for (int connect = 1; connect <= 4; ++connect) expect_each_colouring_judged(size, connect);
  }
}

TEST(CountLegal, AgreesOnEveryColouring) {
  expect_colourings_judged(0, harness::sanitized ? 6 : 9);
  if (!harness::sanitized) expect_each_colouring_judged({4, 3}, 3);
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
