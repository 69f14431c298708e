// The spellings and outputs that scripts rely on.
#include <gtest/gtest.h>

#include "harness/harness.hpp"

namespace inarow {
namespace {

using harness::run_inarow;

TEST(CountCommand, PrintsTablesWithTheirZeroRows) {
  EXPECT_EQ(
      run_inarow({"count", "--board", "2x1", "--connect", "1", "--by", "outcome", "--format", "csv"}).out,
      "outcome,count\nblack,2\nwhite,0\ndraw,0\nongoing,1\n");
  EXPECT_EQ(
      run_inarow({"count", "--board", "2x1", "--connect", "1", "--by", "stones", "--format", "csv"}).out,
      "stones,count\n0,1\n1,2\n2,0\n");
  EXPECT_EQ(
      run_inarow({"count", "--board", "2x2", "--stones", "1", "--by", "last-cell", "--format", "csv"}).out,
      "row,column,count\n1,1,1\n1,2,1\n2,1,0\n2,2,0\n");
}

TEST(CountCommand, JsonHoldsTheQuestionAndTheCountAsAString) {
  const std::string json = run_inarow({"count", "--pattern", "?O/B?", "--format", "json"}).out;
  for (const char* const part : {"\"version\"", "\"2x2\"", "\"?O/B?\"", "\"5\""})
    EXPECT_NE(json.find(part), std::string::npos) << json;
}

TEST(CountCommand, BadInputGetsOneLine) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"count", "--first-column", "8"}, "--first-column"},
      {{"count", "--stones", "43"}, "--stones"},
      {{"count", "--by", "colour"}, "--by"},
      {{"count", "--pattern", "?O/B!"}, "column 5"},
      {{"count", "--pattern", "?O/B?", "--board", "3x2"}, "--pattern: the board is 2x2"},
      {{"count", "--board", "2x2", "--svg", "x.svg"}, "needs --by"},
      {{"count", "--board", "2x2", "--spill", "/nonexistent"}, "/nonexistent"},
      {{"count", "--board", "2x2", "--spill", ""}, "--spill needs a value"},
      {{"sample", "--board", "2x2", "--connect", "4", "--outcome", "black"}, "no position"}};
  for (const auto& [arguments, cause] : cases) {
    const harness::Result result = run_inarow(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_EQ(result.out, "");
    EXPECT_EQ(harness::lines_of(result.err).size(), 1) << result.err;
    EXPECT_NE(result.err.find(cause), std::string::npos) << result.err;
  }
}

TEST(CountCommand, ListedBoardsAreLegal) {
  const std::string boards = run_inarow({"list", "--board", "4x4", "--connect", "3", "--first-column", "2",
                                         "--outcome", "white", "--last-row", "2", "--last-column", "3"})
                                 .out;
  const std::vector<std::string> verdicts =
      harness::lines_of(run_inarow({"legal", "--batch", "--connect", "3"}, boards).out);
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
