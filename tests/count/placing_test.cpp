// Counts, lists and samples without gravity, against plain enumeration and reference figures.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "count/question.hpp"
#include "enumeration.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "placing_enumeration.hpp"

namespace inarow {
namespace {

using oracle::PlacingEnumeration;

void expect_game(const Position& position, const CountQuestion& question) {
  Game game({question.size, question.connect, question.gravity});
  for (const Cell cell : position.moves) game.play(cell);
  ASSERT_EQ(game.board(), position.board);
  if (question.first_column) {
    EXPECT_EQ(position.moves.at(0).column, question.first_column);
  }
  if (!question.last_row && !question.last_column) return;
  const Cell last = position.moves.at(position.moves.size() - 1);
  EXPECT_EQ(last, (Cell{question.last_row.value_or(last.row), question.last_column.value_or(last.column)}));
}

void expect_boards(const PlacingEnumeration& enumeration, const CountQuestion& question) {
  const std::vector<std::string> expected = enumeration.boards(question);
  std::vector<std::string> listed;
  list_positions(question, {.with_games = true}, [&](const Position& position) {
    listed.push_back(to_string(position.board));
    expect_game(position, question);
  });
  EXPECT_EQ(listed, expected);
  int samples = 0;
  const auto sample = [&] {
    sample_positions(question, {.samples = 5, .with_games = true}, [&](const Position& position) {
      EXPECT_TRUE(std::ranges::binary_search(expected, to_string(position.board)));
      expect_game(position, question);
      ++samples;
    });
  };
  if (expected.empty()) {
    EXPECT_THROW(sample(), InputError);
    return;
  }
  sample();
  EXPECT_EQ(samples, 5);
}

void expect_enumeration(Size size, int connect, unsigned questions) {
  const PlacingEnumeration enumeration(size, connect);
  const auto expect_rows = [&](const CountQuestion& question, const std::vector<Breakdown>& by) {
    EXPECT_TRUE(enumeration.agrees_with(question, count_by(question, by, {}, {.double_check = true})))
        << count::describe(question, by);
  };
  expect_rows({.size = size, .connect = connect, .gravity = false}, {Breakdown::outcome, Breakdown::stones});
  const std::vector<std::vector<Breakdown>> breakdowns{{},
                                                       {Breakdown::outcome},
                                                       {Breakdown::stones},
                                                       {Breakdown::last_cell},
                                                       {Breakdown::last_cell, Breakdown::outcome}};
  for (unsigned index = 0; index < questions; ++index) {
    const auto seed =
        static_cast<std::uint64_t>((size.width * 20 + size.height) * 20 + connect) * 1000 + index;
    const CountQuestion question = oracle::random_placing_question(size, connect, seed);
    SCOPED_TRACE(count::describe(question, {}));
    expect_rows(question, breakdowns[(seed / 1000 + index) % breakdowns.size()]);
    if (enumeration.count(question) <= 500) expect_boards(enumeration, question);
  }
}

void expect_enumerations(int least_cells, int most_cells, unsigned questions) {
  for (const Size size : oracle::sizes_between(least_cells, most_cells)) {
    for (int connect = 1; connect <= std::max(size.width, size.height) + 1; ++connect)
      expect_enumeration(size, connect, questions);
  }
}

TEST(Placing, MatchesEnumerationOnSmallBoards) { expect_enumerations(0, 6, harness::sanitized ? 1 : 4); }

TEST(Placing, MatchesEnumerationOnSquares) {
  for (int connect = 1; connect <= 4; ++connect)
    expect_enumeration({3, 3}, connect, harness::sanitized ? 2 : 6);
}

TEST(LongPlacing, MatchesEnumerationUpToTwelveCells) { expect_enumerations(6, 12, 3); }

TEST(LongPlacing, MatchesEnumerationOnManyQuestions) {
  for (int connect = 2; connect <= 3; ++connect) expect_enumeration({3, 3}, connect, 100);
}

void expect_reference_totals(std::string_view file, int least_cells, int most_cells, bool double_check) {
  int boards = 0;
  for (const auto& row : harness::read_csv(file)) {
    const CountQuestion question{
        .size = parse_size(row.at("board")), .connect = std::stoi(row.at("connect")), .gravity = false};
    if (question.size.cells() < least_cells || question.size.cells() > most_cells) continue;
    ++boards;
    BigCount total;
    for (const CountRow& part :
         count_by(question, {Breakdown::outcome}, {}, {.double_check = double_check})) {
      EXPECT_EQ(part.count.to_string(), row.at(std::string(to_string(part.outcome.value()))))
          << row.at("board");
      total += part.count;
    }
    EXPECT_EQ(total.to_string(), row.at("positions"));
  }
  EXPECT_NE(boards, 0);
}

TEST(Placing, MatchesTheReferenceTotals) {
  expect_reference_totals("placing_totals.csv", 0, harness::sanitized ? 25 : 36, true);
}

TEST(LongPlacing, RecountsTheSmallerRecords) { expect_reference_totals("placing_records.csv", 0, 36, true); }

// Returns the largest gap between a board's frequency and its share, in standard deviations.
double worst_deviation(const CountQuestion& question, std::uint64_t each) {
  std::map<std::string, double> frequencies;
  list_positions(question, {}, [&](const Position& position) { frequencies[to_string(position.board)] = 0; });
  sample_positions(question, {.samples = each * frequencies.size(), .seed = 1},
                   [&](const Position& position) { ++frequencies.at(to_string(position.board)); });
  const auto share = static_cast<double>(each);
  double worst = 0;
  for (const auto& [board, frequency] : frequencies)
    worst = std::max(worst, std::abs(frequency - share) / std::sqrt(share));
  return worst;
}

// Positions are common among the boards of the first two, and rare among those of the others.
TEST(Placing, SamplesAreUniform) {
  for (const bool up_to_symmetry : {false, true}) {
    EXPECT_LT(worst_deviation(
                  {.size = {2, 2}, .connect = 2, .gravity = false, .up_to_symmetry = up_to_symmetry}, 200),
              4);
    EXPECT_LT(worst_deviation({.size = {4, 4},
                               .connect = 3,
                               .outcome = Outcome::draw,
                               .gravity = false,
                               .up_to_symmetry = up_to_symmetry},
                              200),
              4);
  }
}

TEST(Placing, ASeedGivesTheSameSamplesWithAnyThreads) {
  const CountQuestion gomoku{.size = {15, 15}, .connect = 5, .last_row = 8, .stones = 40, .gravity = false};
  const auto boards = [&](unsigned threads) {
    std::vector<Board> found;
    const auto keep = [&](const Position& position) {
      expect_game(position, gomoku);
      found.push_back(position.board);
    };
    sample_positions(gomoku, {.samples = 130, .seed = 7, .with_games = true}, keep, {.threads = threads});
    return found;
  };
  EXPECT_EQ(boards(1), boards(3));
}

TEST(Placing, TicTacToeHas765PositionsUpToSymmetry) {
  EXPECT_EQ(count_positions({.size = {3, 3}, .connect = 3, .gravity = false, .up_to_symmetry = true}), 765U);
}

TEST(Placing, WithGravitySymmetryIsTheMirror) {
  const CountQuestion mirror{.size = {3, 3}, .connect = 3, .last_column = 1, .up_to_mirror = true};
  const CountQuestion symmetry{.size = {3, 3}, .connect = 3, .last_column = 1, .up_to_symmetry = true};
  const auto boards = [](const CountQuestion& question) {
    std::vector<Board> found;
    const auto keep = [&](const Position& position) {
      expect_game(position, question);
      found.push_back(position.board);
    };
    list_positions(question, {.with_games = true}, keep);
    sample_positions(question, {.samples = 50, .with_games = true}, keep);
    return found;
  };
  EXPECT_EQ(boards(symmetry), boards(mirror));
  EXPECT_EQ(count_by(symmetry, {Breakdown::last_cell}), count_by(mirror, {Breakdown::last_cell}));
  EXPECT_EQ(count::describe(symmetry, {}), count::describe(mirror, {}));
}

}  // namespace
}  // namespace inarow
