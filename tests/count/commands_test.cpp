// The spellings and outputs that scripts rely on.
#include <gtest/gtest.h>

#include "cli/command.hpp"

namespace inarow {
namespace {

using harness::answer_to;
using harness::expect_refusal;
using harness::run_inarow;

TEST(CountCommand, PrintsTablesWithTheirZeroRows) {
  EXPECT_EQ(answer_to("count --board 2x1 --connect 1 --by outcome --format csv"),
            "outcome,count\nblack,2\nwhite,0\ndraw,0\nongoing,1\n");
  EXPECT_EQ(answer_to("count --board 2x1 --connect 1 --by stones --format csv"),
            "stones,count\n0,1\n1,2\n2,0\n");
  EXPECT_EQ(answer_to("count --board 2x2 --stones 1 --by last-cell --format csv"),
            "row,column,count\n1,1,1\n1,2,1\n2,1,0\n2,2,0\n");
}

TEST(CountCommand, JsonHoldsTheQuestionAndTheCountAsAString) {
  const std::string json = answer_to("count --pattern ?O/B? --format json");
  for (const char* const part : {"\"version\"", "\"2x2\"", "\"?O/B?\"", "\"5\""})
    EXPECT_NE(json.find(part), std::string::npos) << json;
}

TEST(CountCommand, BadInputGetsOneLine) {
  expect_refusal("count --first-column 8", "--first-column");
  expect_refusal("count --stones 43", "--stones");
  expect_refusal("count --by colour", "--by");
  expect_refusal("count --pattern ?O/B!", "column 5");
  expect_refusal("count --pattern ?O/B? --board 3x2", "--pattern: the board is 2x2");
  expect_refusal("count --board 2x2 --svg x.svg", "needs --by");
  expect_refusal("count --board 2x2 --spill /nonexistent", "/nonexistent");
  expect_refusal("sample --board 2x2 --connect 4 --outcome black", "no position");
  const harness::Result empty = run_inarow({"count", "--board", "2x2", "--spill", ""});
  EXPECT_EQ(empty.status, 2);
  EXPECT_EQ(empty.out + empty.err, "inarow: --spill needs a value: DIR (see 'inarow count --help')\n");
}

TEST(CountCommand, ListedBoardsAreLegal) {
  const std::string boards =
      answer_to("list --board 4x4 --connect 3 --first-column 2 --outcome white --last-row 2 --last-column 3");
  const std::vector<std::string> verdicts = harness::lines_of(answer_to("legal --batch --connect 3", boards));
  EXPECT_EQ(verdicts.size(), 516);
  for (const std::string& verdict : verdicts) EXPECT_TRUE(verdict.starts_with("yes ")) << verdict;
}

TEST(CountCommand, ABatchAnswersPastABadLine) {
  const harness::Result result =
      run_inarow({"legal", "--batch", "--connect", "2"}, "OO/BW\nOO/B\nBO/OW\nOO/OO\n");
  EXPECT_EQ(result.out,
            "yes 12\nerror\nno a floating stone: row 2, column 1 has an empty cell below it\nyes\n");
  EXPECT_EQ(result.status, 2);
}

}  // namespace
}  // namespace inarow
