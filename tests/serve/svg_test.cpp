#include "app/svg/svg.hpp"

#include <gtest/gtest.h>

#include "harness/errors.hpp"
#include "harness/harness.hpp"

namespace inarow::app::svg {
namespace {

int occurrences(std::string_view text, std::string_view part) {
  int found = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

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

TEST(SvgFile, NamesAFileThatCannotBeWritten) {
  const harness::TemporaryFolder folder;
  const std::string file = folder / "absent/a.svg";
  EXPECT_EQ(occurrences(harness::message_of<StorageError>([&] { save(file, "<svg/>"); }), file), 1);
}

}  // namespace
}  // namespace inarow::app::svg
