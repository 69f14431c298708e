#include <gtest/gtest.h>

#include "contestant.hpp"
#include "inarow/errors.hpp"

namespace inarow::contest {
namespace {

std::string utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

TEST(Answer, MatchesThePublishedConnect3Table) {
  const auto rows = harness::read_csv("connect3_answers.csv");
  ASSERT_EQ(rows.size(), 64U);
  for (const auto& row : rows) {
    const std::string input = row.at("first_column") + '\n' + row.at("row") + ' ' + row.at("column") + '\n';
    EXPECT_EQ(answer_problem(Problem::connect3, input).output, row.at("count") + '\n') << input;
  }
}

TEST(Answer, ReadsConnect3AsPeopleTypeIt) {
  for (const std::string& input :
       Words{"2\n2 3\n", "2\r\n2 3\r\n", "\uFEFF2\n2 3", utf16("2\r\n2 3\r\n"), "\n\n2  \n\n2 3 \n\n",
             "2 2 3", "2\n2\n3\n", "2,2,3", "2\t2\t3", "２\n２　３\n", "２，２，３"}) {
    EXPECT_EQ(answer_problem(Problem::connect3, input).output, "516\n") << input;
  }
}

TEST(Answer, ReadsSlide4AsPeopleTypeIt) {
  for (const std::string& input :
       Words{"BWBO\nWBWB\nBWBW\nWBWO\n", "BWBO\r\nWBWB\r\nBWBW\r\nWBWO", "\uFEFFBWBO\nWBWB\nBWBW\nWBWO\n",
             utf16("BWBO\r\nWBWB\r\nBWBW\r\nWBWO\r\n"), "\nBWBO  \n\nWBWB \nBWBW\nWBWO\n\n",
             "B W B O\nW B W B\nB W B W\nW B W O\n", "B,W,B,O\nW,B,W,B\nB,W,B,W\nW,B,W,O\n",
             "bwb0\nwbwb\nbwbw\nwbw.\n", "ＢＷＢＯ\nＷＢＷＢ\nｂｗｂｗ\nＷＢＷ０\n", "BWBO/WBWB/BWBW/WBWO",
             "BWBO WBWB BWBW WBWO", "BWBOWBWBBWBWWBWO"}) {
    const JudgeAnswer answer = answer_problem(Problem::slide4, input);
    EXPECT_EQ(answer.output, "5\n") << input;
    EXPECT_TRUE(answer.warnings.empty());
  }
}

TEST(Answer, RefusesAnythingElseInOneLineWithItsPlace) {
  const std::vector<Words> refusals{
      {"connect3", "", "line 1, column 1: "},
      {"connect3", "5\n2 3\n", "line 1, column 1: the first column must be from 1 to 4"},
      {"connect3", "2\n0 3\n", "line 2, column 1: the last row must be from 1 to 4"},
      {"connect3", "2\n2 99999999999999999999\n", "line 2, column 3: the last column must be from 1 to 4"},
      {"connect3", "2\n2 x\n", "line 2, column 3: "},
      {"connect3", "2\n2 3 4\n", "line 2, column 5: "},
      {"connect3", "2\n2", "line 2, column 2: "},
      {"slide4", "", "line 1, column 1: "},
      {"slide4", "BWBO\nWBW\nBWBW\nWBWO\n", "line 2, column "},
      {"slide4", "BWBO\nWBXB\nBWBW\nWBWO\n", "line 2, column 3: "},
      {"slide4", "BWBO\nWBWB\nBWBW\nWBWO\n5\n", "line 5, column 1: "},
      {"slide4", "BWBO\nWBWB\nBWBW\nWBWO\nBWBW\n", "line 5, column 1: "},
      {"slide4", "BWB\nWBW\nBWO\n", "line 1, column "},
  };
  for (const Words& refusal : refusals) {
    const harness::Result result = harness::run_inarow({"answer", refusal[0]}, refusal[1]);
    EXPECT_EQ(result.status, 2) << refusal[1];
    EXPECT_EQ(result.out, "");
    EXPECT_HAS(result.err, refusal[2]);
    EXPECT_EQ(harness::lines_of(result.err).size(), 1U) << result.err;
  }
}

TEST(Answer, PrintsOnlyWhatTheJudgeExpects) {
  const harness::Result result = harness::run_inarow({"answer", "connect3"}, "3\n4 4\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "177\n");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(harness::run_inarow({"answer", "connect3", "--format", "csv"}, "3 4 4").out, "answer\n177\n");
  EXPECT_HAS(harness::run_inarow({"answer", "connect3", "--format", "json"}, "3 4 4").out, "\"177\"");
  EXPECT_EQ(harness::run_inarow({"answer", "connect4"}, "3 4 4").status, 2);
}

TEST(Answer, WarnsOfOtherNumbersOfStones) {
  const harness::Result result = harness::run_inarow({"answer", "slide4"}, "BBBO/OOOB/OOOO/WOOO");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "1\n");
  EXPECT_HAS(result.err, "4 black and 1 white");
  EXPECT_EQ(answer_problem(Problem::slide4, "BBBO/OOOO/OOOO/WOOO").output, "none\n");
  EXPECT_EQ(answer_problem(Problem::slide4, "BBWW/WWBB/BBWW/WWBB").output, "none\n");
}

}  // namespace
}  // namespace inarow::contest
