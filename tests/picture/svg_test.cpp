#include "picture/svg.hpp"

#include <gtest/gtest.h>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "harness/matchers.hpp"
#include "support/text/concat.hpp"

namespace inarow::svg {
namespace {

using harness::holds;
using harness::occurrences;

SlideSolution two_slides() {
  return {.moves = {{Colour::white, {1, 1}, {1, 2}}, {Colour::black, {1, 3}, {2, 3}}},
          .line = {{2, 1}, {2, 2}, {2, 3}}};
}

TEST(SvgSolution, HasABoardForEachMoveAndOneForTheLine) {
  const std::string drawing = draw_solution(parse_board("BBO/WOB"), two_slides());
  EXPECT_EQ(occurrences(drawing, "<polygon"), 2);
  EXPECT_EQ(occurrences(drawing, "r='13' fill='#1c2326'"), 3 * 3);
  EXPECT_EQ(occurrences(drawing, "r='13' fill='#ffffff'"), 3 * 1);
  EXPECT_EQ(occurrences(drawing, "cy='41' r='5'"), 3) << "the line's marks are in the top row";
  for (const char* caption : {">1. White right<", ">2. Black up<", ">A line in 2 moves<"}) {
    EXPECT_EQ(occurrences(drawing, caption), 1) << caption;
  }
}

TEST(SvgSolution, ClaimsNoMoreThanWasProven) {
  const Board board = parse_board("BBO/WOB");
  EXPECT_EQ(occurrences(draw_solution(board, std::nullopt), ">No solution</text>"), 1);
  EXPECT_EQ(occurrences(draw_solution(board, std::nullopt, false), ">No solution found</text>"), 1);
  EXPECT_EQ(occurrences(draw_solution(board, two_slides(), false), "not proven shortest</text>"), 1);
}

TEST(SvgCounts, DrawEveryCombinationOfBreakdownsWithEachCount) {
  using enum Breakdown;
  const CountQuestion question{.size = {3, 2}, .connect = 2};
  const std::vector<std::vector<Breakdown>> combinations{{outcome},
                                                         {stones},
                                                         {last_cell},
                                                         {stones, outcome},
                                                         {last_cell, outcome},
                                                         {stones, last_cell},
                                                         {outcome, last_cell, stones}};
  for (const auto& by : combinations) {
    const std::vector<CountRow> rows = count_by(question, by);
    const std::string drawing = draw_counts(question, rows);
    int filled = 0;
    for (const CountRow& row : rows) {
      if (row.count == BigCount{}) continue;
      ++filled;
      const std::string place =
          row.last_cell ? support::concat("row ", row.last_cell->row, ", column ", row.last_cell->column)
                        : "";
      EXPECT_TRUE(holds(drawing, support::concat(place, ": ", row.count.to_string(), "</title></rect>")));
    }
    EXPECT_EQ(occurrences(drawing, "</title></rect>") - occurrences(drawing, ": 0</title></rect>"), filled);
  }
}

TEST(SvgCounts, RoundALongNumberButKeepItsDigits) {
  const std::string drawing =
      draw_counts({}, {{.stones = 1, .count = BigCount::from_string("999950000000000000000000001")},
                       {.stones = 2, .count = BigCount::from_string("1234490000000000")},
                       {.stones = 3, .count = BigCount::from_string("999999999999999")}});
  for (const char* part : {">~1.000e27<", ">~1.234e15<", ">999999999999999<", "999950000000000000000000001<",
                           "width='200' height='16'", "width='1' height='16'"}) {
    EXPECT_TRUE(holds(drawing, part));
  }
}

TEST(SvgCounts, KeepOnePanelWhenEveryCountIsZero) {
  const std::string drawing =
      draw_counts({}, {{.outcome = Outcome::black, .stones = 0}, {.outcome = Outcome::white, .stones = 0}});
  EXPECT_EQ(occurrences(drawing, ": 0</title>"), 1);
}

TEST(SvgFile, IsWrittenBesideTheUsualAnswer) {
  const harness::TemporaryFolder folder;
  const auto slide = harness::run_inarow({"shortest", "--svg", folder / "a.svg"}, "BWBO/WBWB/BWBW/WBWO");
  EXPECT_TRUE(slide.out.starts_with("5\n")) << slide.err;
  EXPECT_EQ(occurrences(harness::read_file(folder / "a.svg"), "<polygon"), 5);

  const auto count =
      harness::run_inarow({"count", "--board", "4x4", "--connect", "3", "--first-column", "2", "--outcome",
                           "white", "--by", "last-cell", "--svg", folder / "b.svg"});
  EXPECT_TRUE(holds(count.out, "516")) << count.err;
  const std::string drawing = harness::read_file(folder / "b.svg");
  EXPECT_TRUE(holds(drawing, "row 2, column 3: 516<"));
  EXPECT_TRUE(holds(drawing, "White wins; first stone in column 2"));
}

TEST(SvgFile, NamesAFileThatCannotBeWritten) {
  const harness::TemporaryFolder folder;
  const std::string file = folder / "absent/a.svg";
  EXPECT_EQ(occurrences(harness::message_of<StorageError>([&] { save(file, "<svg/>"); }), file), 1);
}

TEST(SvgFile, ReplacesOnlyAPicture) {
  const harness::TemporaryFolder folder;
  const std::string file = folder / "a.svg";
  check_target(file);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  EXPECT_THROW(check_target(folder / "missing/a.svg"), StorageError);

  for (const char* const old : {"", "<svg/>", "<?xml version='1.0'?>\n<!-- a > b -->\n\n<svg\n/>"}) {
    harness::write_file(file, old);
    save(file, "<svg>new</svg>");
    EXPECT_EQ(harness::read_file(file), "<svg>new</svg>");
  }
  for (const char* const other : {"BWBO\nWBWB\n", "<!DOCTYPE html><svg/>", "<?xml?><notes/>", "<!-- <svg"}) {
    harness::write_file(file, other);
    EXPECT_THROW(check_target(file), StorageError) << other;
    EXPECT_THROW(save(file, "<svg/>"), StorageError) << other;
    EXPECT_EQ(harness::read_file(file), other);
  }
}

}  // namespace
}  // namespace inarow::svg
