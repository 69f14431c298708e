// grade, and the options of dataset that split and resume a run, as a user runs them.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"

namespace inarow {
namespace {

// On 4x1 with K = 2, Black wins by starting in the middle, and only draws from a corner.
harness::Result grade_on_strip(std::string_view table, std::vector<std::string> options = {}) {
  options.insert(options.begin(),
                 {"grade", "--board", "4x1", "--connect", "2", "--format", "csv", "--no-cache"});
  return harness::run_inarow(options, table);
}

TEST(GradeCommand, CountsEachKindOfAnswer) {
  const harness::Result result = grade_on_strip("moves,answer\n1,2\n1,3\n1,1\n1,\n2,1.0\n13,2\n13,9\n");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out,
            "stones,positions,best,good,blunders,illegal\n"
            "1,5,2,0,1,2\n"
            "2,2,1,0,0,1\n"
            "all,7,3,0,1,3\n");
}

TEST(GradeCommand, ReadsANumberHoweverItIsWritten) {
  EXPECT_TRUE(grade_on_strip("moves,answer\n1,2.00\n1,2.000e+00\n1,2.5\n").out.ends_with("all,3,2,0,0,1\n"));
  EXPECT_TRUE(grade_on_strip("moves,answer\n1,1\n1,-1\n").out.ends_with("all,2,0,0,0,2\n"));
}

TEST(GradeCommand, ShowsEachOfTheWorstPositionsOnce) {
  const harness::Result result = harness::run_inarow(
      {"grade", "--board", "4x1", "--connect", "2", "--no-cache"}, "moves,answer\n1,3\n1,9\n1,3\n4,2\n");
  EXPECT_TRUE(harness::holds(result.out,
                             " blunders.\nAfter '1' its answer was illegal.\n"
                             "After '4' it played 2, and the score fell from 0 to -1.\nRules"));
}

TEST(GradeCommand, RefusesAnswersThatMayCountFromZero) {
  const std::string table = "moves,answer\n1,1\n2,0\n3,1\n";
  const harness::Result doubt = grade_on_strip(table);
  EXPECT_EQ(doubt.status, 2);
  EXPECT_EQ(doubt.out, "");
  EXPECT_TRUE(harness::holds(doubt.err, "--answers-from 0"));
  EXPECT_TRUE(grade_on_strip(table, {"--answers-from", "0"}).out.ends_with("all,3,3,0,0,0\n"));
  EXPECT_TRUE(grade_on_strip(table, {"--answers-from", "1"}).out.ends_with("all,3,1,0,0,2\n"));
}

TEST(GradeCommand, RefusesWhatItCannotGrade) {
  for (const auto& [table, cause] : {std::pair{"moves,answer\n1,2\n132,4\n", "line 3: the game is over"},
                                     {"moves,answer\n1,b\n", "no legal answer"},
                                     {"moves,reply\n1,2\n", "answer"},
                                     {"", "answer"}}) {
    const harness::Result result = grade_on_strip(table);
    EXPECT_EQ(result.status, 2) << table;
    EXPECT_EQ(result.out, "") << table;
    EXPECT_TRUE(harness::holds(result.err, cause)) << table;
  }
}

TEST(GradeCommand, TakesCellsWithoutGravity) {
  const harness::Result result =
      harness::run_inarow({"grade", "--no-gravity", "--board", "3x3", "--format", "csv"},
                          "moves,answer\na1,B2\na1,a2\n\"b2,a1\",b2\n");
  EXPECT_TRUE(result.out.ends_with("all,3,1,0,1,1\n")) << result.out << result.err;
}

TEST(DatasetCommand, AShardGoesOnAfterTheRowsThatItSkips) {
  const auto rows = [](std::vector<std::string> options) {
    options.insert(options.begin(), {"dataset", "--board", "4x4", "-n", "9", "--play", "easy", "--no-cache"});
    return harness::lines_of(harness::run_inarow(options).out);
  };
  const std::vector<std::string> whole = rows({});
  ASSERT_EQ(whole.size(), 9U);
  EXPECT_EQ(rows({"--shard", "2/3", "--skip", "1"}), (std::vector{whole[4], whole[7]}));
  EXPECT_EQ(harness::run_inarow({"dataset", "--shard", "0/3"}).status, 2);
}

}  // namespace
}  // namespace inarow
