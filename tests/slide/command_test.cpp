#include <gtest/gtest.h>

#include <csignal>

#include "cli/command.hpp"
#include "harness/matchers.hpp"

namespace inarow {
namespace {

using harness::answer_to;
using harness::holds;
using harness::lines_of;
using harness::Result;
using harness::run_inarow;
using harness::run_words;

constexpr const char* sample = "BWBO\nWBWB\nBWBW\nWBWO\n";
constexpr const char* endless = "BBWBBBWWBWBBBBBBWBOBWWBWWWWBWWBW/WWWWBWWBOWBWBWBWBBBWBBWBBBBWWWWB\n";

TEST(SlideCommand, NeverGuessesWhichColourStartsOrWhereABoardEnds) {
  const Result unsaid = run_inarow({"shortest", "--connect", "3", "--first", "black"}, "YY./R.Y");
  EXPECT_EQ(unsaid.status, 2);
  EXPECT_TRUE(holds(unsaid.err, "--first-player")) << unsaid.err;
  EXPECT_EQ(run_words("shortest --connect 3 --first black --batch", "YY./R.Y").out, "error\n");
  EXPECT_EQ(answer_to("shortest --connect 3 --first black --first-player R --batch", "YY./R.Y"), "2\n");
  EXPECT_EQ(run_inarow({"shortest", "--batch"}, sample).out, "error\nerror\nerror\nerror\n");
}

TEST(SlideCommand, DrawsEachMoveAndMarksTheLine) {
  const Result result = run_inarow({"shortest", "--connect", "3", "--first", "black", "--all"}, "WWO/BOW");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out,
            "2\n1 shortest solution\n"
            "\n1. black slides right from row 1, column 1\n W  W  .\n .  B  W\n"
            "\n2. white slides up from row 1, column 3\n[W][W][W]\n .  B  .\n");
  EXPECT_EQ(run_inarow({"shortest", "--connect", "2"}, "BBW").out, "0\n\n[B][B] W\n");
  EXPECT_EQ(run_inarow({"shortest", "--connect", "4"}, "BW/OO").out, "none\n");
}

TEST(SlideCommand, WritesCsvAndJson) {
  EXPECT_EQ(run_inarow({"shortest", "--all", "--format", "csv"}, sample).out,
            "board,distance,solutions\nBWBO/WBWB/BWBW/WBWO,5,4\n");
  std::string json = run_inarow({"shortest", "--connect", "3", "--all", "--format", "json"}, "WWO/BOW").out;
  std::erase(json, ' ');
  EXPECT_TRUE(holds(json, R"("distance":1,"proven":true,"solutions":"1","moves":[{"colour":"white",)"
                          R"("from":{"row":1,"column":3},"to":{"row":2,"column":3}}],"line":[{"row":2,)"))
      << json;
}

TEST(SlideCommand, MarksAnUnprovenAnswer) {
  const Result result = run_inarow({"shortest", "--connect", "16", "--memory", "4M"},
                                   "BBWBBBWWBWBBBBBB/WBOBWWBWWWWBWWBW/WWWWBWWBOWBWBWBW/BBBWBBWWBBBWWWWB");
  EXPECT_EQ(result.status, 3);
  const auto lines = lines_of(result.out);
  ASSERT_GT(lines.size(), 25U);
  EXPECT_EQ(lines[0], "unknown");
  EXPECT_TRUE(lines[1].starts_with("lower bound: "));
  EXPECT_TRUE(lines[2].starts_with("best found: ") && lines[2].ends_with("(not proven)"));
  EXPECT_TRUE(holds(result.err, "the memory limit of 4 MiB was reached; the distance is at least "))
      << result.err;
}

TEST(SlideCommand, StopsOnCtrlC) {
  harness::Process process({harness::program_path(), "shortest", "--batch", "--connect", "32", "--progress"});
  process.write(endless);
  process.await_error("trying");
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
}

TEST(SlideCommand, ABatchAnswersAroundBadLinesAndLimits) {
  const Result bad =
      run_inarow({"shortest", "--batch"}, "bwb./wbwb/bwbw/wbw0\r\nB!\n\nBWOO/OOOO\n" + std::string(33, 'B') +
                                              '/' + std::string(33, 'W'));
  EXPECT_EQ(bad.status, 2);
  EXPECT_EQ(bad.out, "5\nerror\nnone\nerror\n");
  EXPECT_TRUE(holds(bad.err, "line 2, column 2") &&
              holds(bad.err, "line 5: a sliding board has at most 64 cells"));

  const Result stopped = run_inarow({"shortest", "--batch", "--all", "--connect", "32", "--memory", "256K"},
                                    std::string(endless) + "BO/OO\n");
  EXPECT_EQ(stopped.status, 3);
  EXPECT_EQ(stopped.out, "unknown\nnone 0\n");
}

TEST(SlideCommand, SurveysAFamily) {
  const std::string words = "survey --board 4x1 --connect 2 --black 2 --white 1 ";
  EXPECT_EQ(answer_to(words + "--format csv"), "distance,boards\n0,6\n1,2\nnone,4\n");
  EXPECT_EQ(answer_to(words + "--format csv --hardest"), "board,distance\nBOBW,1\n");
  EXPECT_TRUE(answer_to(words + "--hardest").ends_with("\nhardest: 1 class at distance 1\nBOBW\n"));
  EXPECT_TRUE(holds(answer_to(words + "--hardest --format json"), R"(["BOBW"])"));
  EXPECT_EQ(run_inarow({"survey", "--board", "8x8", "--black", "31", "--white", "31"}).status, 3);
  EXPECT_EQ(run_inarow({"survey", "--black", "7"}).status, 2);
}

TEST(SlideCommand, AnswersFromASavedTable) {
  const harness::TemporaryFolder folder;
  const std::string table = folder / "4x4.table";
  ASSERT_EQ(run_inarow({"survey", "--black", "7", "--white", "7", "--save", table}).status, 0);
  EXPECT_TRUE(run_inarow({"shortest", "--table", table, "--all"}, sample)
                  .out.starts_with("5\n4 shortest solutions\n\n1. "));

  const Result uncounted = run_inarow({"shortest", "--table", table, "--all", "--memory", "1K"}, sample);
  EXPECT_EQ(uncounted.status, 3);
  EXPECT_TRUE(uncounted.out.starts_with("5\n\n1. ")) << uncounted.out;
  EXPECT_EQ(uncounted.err, "inarow: the memory limit of 1 KiB was reached; the distance is 5\n");

  const Result other = run_inarow({"shortest", "--table", table, "--connect", "3"}, sample);
  EXPECT_EQ(other.status, 2);
  EXPECT_TRUE(holds(other.err, table + ": the table holds 4x4 boards")) << other.err;
  const Result batch = run_inarow({"shortest", "--table", table, "--batch"}, "BW/OO\nBWBO/WBWB/BWBW/WBWO\n");
  EXPECT_EQ(batch.status, 2);
  EXPECT_EQ(batch.out, "error\n5\n");
}

TEST(SlideCommand, AFamilyPastTheLargestBoardIsALimit) {
  const Result result = run_inarow({"survey", "--board", "13x5", "--black", "1", "--white", "1"});
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.err, "inarow: a sliding board has at most 64 cells, but 13x5 has 65\n");
}

TEST(SlideCommand, InterruptedPuzzlesPrintsWhatWasFound) {
  if (harness::sanitized) GTEST_SKIP() << "too slow here";
  harness::Process process({harness::program_path(), "puzzles", "--board", "8x8", "--black", "30", "--white",
                            "30", "--distance", "2", "-n", "10000", "--progress", "--threads", "1"});
  process.await_error("#");  // The bar shows that some are found.
  process.signal(SIGINT);
  const Result result = process.finish();
  EXPECT_EQ(result.status, 130);
  EXPECT_GE(lines_of(result.out).size(), 100U);
}

TEST(SlideCommand, SaysWhetherTooFewPuzzlesExistOrWereFound) {
  const Result enough = run_words("puzzles --black 7 --white 7 --distance 6 -n 20");
  EXPECT_EQ(enough.status, 0);
  EXPECT_EQ(lines_of(enough.out).size(), 20U);

  const Result exist = run_words("puzzles --black 7 --white 7 --distance 7 -n 200");
  EXPECT_EQ(exist.status, 2);
  EXPECT_EQ(lines_of(exist.out).size(), 128U);
  EXPECT_EQ(exist.err, "inarow: too few exist: the family has 128 boards at distance 7, not 200\n");

  const Result found = run_words("puzzles --board 6x6 --connect 2 --black 17 --white 17 --distance 3");
  EXPECT_EQ(found.status, 3);
  EXPECT_TRUE(found.err.starts_with("inarow: too few were found: the search gave up with 0 boards"))
      << found.err;

  const Result no_lines = run_words("puzzles --board 6x6 --connect 7 --black 17 --white 17 --distance 3");
  EXPECT_EQ(no_lines.status, 2);
  EXPECT_EQ(no_lines.err, "inarow: too few exist: the family has 0 boards at distance 3, not 1\n");
}

}  // namespace
}  // namespace inarow
