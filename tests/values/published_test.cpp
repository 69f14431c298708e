#include "published.hpp"

#include <gtest/gtest.h>

#include <array>

namespace inarow::values {
namespace {

using Totals = std::array<std::uint64_t, 3>;

// Black's, the draws, and White's.
Totals totals_of(Size size) {
  Totals totals{};
  for (const ValueRow& row : count_values({.size = size}))
    totals = {totals[0] + row.black, totals[1] + row.draw, totals[2] + row.white};
  return totals;
}

void expect_symmetric_wins(int side, const std::vector<std::uint64_t>& blacks,
                           const std::vector<std::uint64_t>& whites) {
  const CountQuestion question{
      .size = {side, side}, .connect = side, .gravity = false, .up_to_symmetry = true};
  const std::vector<ValueRow> rows = count_values(question, {}, {.count = {.double_check = side < 4}});
  ASSERT_EQ(rows.size(), blacks.size());
  for (std::size_t stones = 0; stones < rows.size(); ++stones) {
    EXPECT_EQ(rows[stones].black, blacks[stones]) << stones;
    EXPECT_EQ(rows[stones].white, whites[stones]) << stones;
  }
}

TEST(PublishedValues, SmallBoardsAtEachNumberOfStones) {
  EXPECT_EQ(count_values({.size = {4, 4}}), published_table("4x4"));
  EXPECT_EQ(count_values({.size = {5, 4}}, {}, {.count = {.double_check = true}}), published_table("5x4"));
}

// OEIS A317573 and A317574, by Álvar Ibeas.
TEST(PublishedValues, TicTacToeUpToSymmetry) {
  expect_symmetric_wins(3, {0, 0, 7, 9, 85, 67, 139, 70, 23, 12}, {0, 0, 0, 8, 5, 72, 38, 56, 23, 0});
  expect_symmetric_wins(
      4, {0, 0, 0, 0, 0, 0, 1100, 280, 26771, 11535, 91567, 36362, 78138, 26146, 12900, 3774, 0},
      {0, 0, 0, 0, 0, 0, 0, 2476, 642, 31841, 11251, 66364, 21718, 29258, 8496, 1335, 371});
}

// These totals are Markus Böck's too.
TEST(PublishedValues, TotalsOf6x5) {
  if (harness::sanitized) GTEST_SKIP() << "too slow under a sanitizer";
  EXPECT_EQ(totals_of({6, 5}), (Totals{1371464752, 295456833, 1152051057}));
}

// The tables of the docs are the command's own output.
std::string stored_table(const std::string& name) {
  return harness::read_file(harness::source_path("docs/tables/values-" + name + ".csv"));
}

std::vector<ValueRow> rows_of(const std::string& table) {
  const std::vector<std::string> lines = harness::lines_of(table);
  const auto count = [&](std::size_t line) {
    return std::stoull(lines.at(line).substr(lines[line].rfind(',') + 1));
  };
  std::vector<ValueRow> rows;
  for (std::size_t line = 1; line < lines.size(); line += 3)
    rows.push_back({std::stoi(lines[line]), count(line), count(line + 1), count(line + 2)});
  return rows;
}

TEST(StoredValueTables, AgreeWithThePublishedTotalsAndWinners) {
  const auto published = [](const char* file, const std::string& board, const char* column) {
    for (const auto& row : harness::read_csv(file)) {
      if (row.at("board") == board && row.at("connect") == "4") return row.at(column);
    }
    return std::string();
  };
  for (const std::string board : {"7x5", "5x7", "8x4", "9x4"}) {
    const std::vector<ValueRow> rows = rows_of(stored_table(board));
    std::uint64_t total = 0;
    for (const ValueRow& row : rows) total += row.black + row.white + row.draw;
    EXPECT_EQ(std::to_string(total), published("drop_totals.csv", board, "positions"));
    const std::string winner = published("drop_values.csv", board, "result");
    EXPECT_EQ(rows.front(), (ValueRow{0, winner == "black", winner == "white", winner == "draw"})) << board;
  }
}

TEST(StoredValueTables, ThatOf7x6IsThePublishedOne) {
  EXPECT_EQ(rows_of(stored_table("7x6")), published_table("7x6"));
}

TEST(LongStoredValueTables, AreMadeAgain) {
  EXPECT_EQ(rows_of(stored_table("6x6-k3")), count_values({.size = {6, 6}, .connect = 3}));
  EXPECT_EQ(rows_of(stored_table("5x7")), count_values({.size = {5, 7}}));
}

TEST(LongPublishedValues, TotalsOf6x6) {
  EXPECT_EQ(totals_of({6, 6}), (Totals{34251975588, 4306760196, 30614293001}));
}

}  // namespace
}  // namespace inarow::values
