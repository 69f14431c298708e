#include "cli/command.hpp"

#include <gtest/gtest.h>

namespace inarow::harness {
namespace {

TEST(ValueCommand, CountsABoardTooLargeToList) {
  EXPECT_EQ(answer_to("count --board 5x5 --by value --format csv"),
            "value,count\nblack,31229115\nwhite,24115312\ndraw,14419273\n");
}

TEST(ValueCommand, CountsWithoutGravity) {
  EXPECT_EQ(
      answer_to("count --board 3x3 --no-gravity --up-to-symmetry --by value --double-check --format csv"),
      "value,count\nblack,412\nwhite,202\ndraw,151\n");
}

TEST(ValueCommand, RefusesWhatTheSolverCannotHeed) {
  const std::string words = "count --board 4x4 --by value --first-column 1 ";
  expect_refusal(words + "--double-check", "so --double-check and --checkpoint do not apply");
  expect_refusal(words + "--estimate", "so --estimate does not apply");
  expect_refusal("count --board 4x4 --by value --stones 17", "from 0 to 16");
}

TEST(ValueCommand, Estimates) {
  const auto lines = lines_of(answer_to("count --board 5x5 --by value --estimate"));
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(lines[0].starts_with("time: about ") && lines[1].ends_with(" MiB")) << lines[0] << lines[1];
}

TEST(ValueCommand, DrawsEachShare) {
  const TemporaryFolder folder;
  answer_to("count --board 4x4 --by stones,value --svg " + folder / "values.svg");
  const std::string drawing = read_file(folder / "values.svg");
  for (const char* text :
       {"Who wins the positions of 4x4", "8 stones, Black wins: 1313", "8 stones, Drawn: 3012"})
    EXPECT_NE(drawing.find(text), std::string::npos) << text;
}

}  // namespace
}  // namespace inarow::harness
