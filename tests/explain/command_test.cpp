// explain, and the reasons of review and puzzles, as a user runs them.
#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"

namespace inarow {
namespace {

using harness::holds;

harness::Result run_in_locale(const std::string& line, const std::string& locale = "C") {
  std::istringstream stream(line);
  const harness::TemporaryFolder cache;
  std::vector<std::string> words{"env", "LANGUAGE=", "LC_ALL=" + locale,
                                 "XDG_CACHE_HOME=" + cache.path().string(), harness::program_path()};
  for (std::string word; stream >> word;) words.push_back(word);
  return harness::run_command(words);
}

std::string output_of(const std::string& line) { return run_in_locale(line).out; }

TEST(ExplainCommand, GivesARowAMove) {
  EXPECT_EQ(output_of("explain --board 4x1 --connect 2 --format csv 1"),
            "column,score,reasons,line\n"
            "2,0,blocks threatens no-short-reason,2 3 4\n"
            "3,-1,leaves-threat allows-win,3 2\n"
            "4,-1,leaves-threat allows-win,4 2\n");
  EXPECT_EQ(output_of("explain 4455 --move 3 --format csv"), "column,score,reasons,line\n3,18,forks,3\n");
}

TEST(ExplainCommand, CountsColumnsAsItWasAsked) {
  const std::string json = output_of("explain --zero-based 33442 --move 0 --format json");
  EXPECT_TRUE(holds(json, R"("column": 0, "score": -18, "reasons": ["leaves-threat", "allows-win"])"));
  EXPECT_TRUE(holds(json, "It leaves Black to win at once at row 1, column 1 or at row 1, column 5."));
  EXPECT_TRUE(holds(json, R"("threats": [{"player": "black", "row": 1, "column": 1, "playable": true)"));
}

TEST(ExplainCommand, SpeaksTheLanguageOfTheLocaleUnlessTold) {
  const std::string chinese =
      "这步形成双重威胁：黑方同时威胁在第 1 行第 2 列和第 1 行第 6 列获胜，白方只能挡住一处。";
  EXPECT_TRUE(holds(run_in_locale("explain 4455 --move 3", "zh_CN.UTF-8").out, chinese));
  EXPECT_TRUE(holds(output_of("explain 4455 --move 3 --lang zh"), chinese));
  EXPECT_TRUE(holds(run_in_locale("explain 4455 --move 3 --lang en", "zh_CN.UTF-8").out, "It forks: Black"));
}

TEST(ExplainCommand, SetsAMissedWinApartFromTheMoveThatWasPlayed) {
  const std::string question = "explain --no-gravity --board 3x3 b2,b1 --move b3";
  EXPECT_TRUE(holds(output_of(question), "at a2.\n  In that win, Black goes from threat to threat"));
  EXPECT_TRUE(holds(output_of(question + " --lang zh"), "的胜法。\n  在该胜法中，黑方连续做出威胁"));
  EXPECT_TRUE(holds(output_of(question + " --format json"), R"("missed_reason": "forces")"));
}

TEST(ExplainCommand, NamesTheThreatThatDecidesAQuietWin) {
  const std::string json = output_of("explain --board 4x4 --connect 3 22 --move 1 --format json");
  EXPECT_TRUE(holds(json, "White makes the threat at row 3, column 1 (an odd row) with its first stone"));
  EXPECT_TRUE(holds(json, R"("threat_stone": 1)"));
}

TEST(ExplainCommand, TakesThreeByThreeAsTicTacToe) {
  const std::string board = " --no-gravity XX./OO./...";
  EXPECT_TRUE(holds(output_of("explain --move C3" + board), "c3: Black wins with its first stone from here"));
  for (const char* question : {"explain", "solve", "move"})
    EXPECT_TRUE(holds(output_of(question + board), "Rules: 3 in a row, without gravity")) << question;
  EXPECT_TRUE(holds(output_of("review --no-gravity --board 3x3 b2,b1"), "Why move 2 is a blunder:"));
}

TEST(ExplainCommand, RefusesAFinishedGameAndAMoveThatIsNone) {
  for (const char* line : {"explain 1212121", "explain 111111 --move 1", "explain 44 --move b2"}) {
    const harness::Result result = run_in_locale(line);
    EXPECT_EQ(result.status, 2) << line;
    EXPECT_EQ(result.out, "") << line;
  }
  EXPECT_TRUE(holds(run_in_locale("explain 111111 --move 1").err, "legal moves: 2 3 4 5 6 7"));
}

TEST(ExplainCommand, GivesTheRowsThatWereFinishedBeforeALimit) {
  // Every move but the block loses at once, and what follows the block is far out of reach.
  const harness::Result result =
      run_in_locale("explain --board 11x10 --time-limit 1 --format json 1,2,1,2,1");
  EXPECT_EQ(result.status, 3);
  EXPECT_TRUE(holds(result.out, R"({"column": 11, "score": -52)"));
  EXPECT_TRUE(holds(result.out, R"("partial": true)"));
  EXPECT_TRUE(holds(result.err, "10 of the 11 moves are explained"));
}

TEST(ExplainCommand, TellsOfAMoveThatLosesAtOnceWithoutSolvingThePosition) {
  const harness::Result result =
      run_in_locale("explain --board 11x10 --time-limit 60 --format csv --move 5 1,2,1,2,1");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "column,score,reasons,line\n5,-52,leaves-threat allows-win,5 1\n");
}

TEST(ExplainCommand, ReviewAndPuzzlesGiveReasons) {
  const std::string review = "review --board 4x1 --connect 2 --format csv --from 2 132";
  EXPECT_TRUE(holds(output_of(review),
                    "best_columns,reasons,line,explanation\n"
                    "2,white,3,0,-1,blunder,2,leaves-threat allows-win,3 2,"
                    "\"It leaves Black to win at once at row 1, column 2.\"\n"
                    "3,black,2,1,1,best,2,,,\n"));
  EXPECT_TRUE(holds(output_of(review + " --no-reasons"), "blunder,2,,,\n"));
  const std::string puzzles = output_of("puzzles --win-in 2 --format csv");
  EXPECT_TRUE(holds(puzzles, "moves,column,board,to_move,reasons,line,explanation\n"));
  EXPECT_TRUE(holds(puzzles, ",forks,"));
  EXPECT_TRUE(holds(output_of("puzzles --win-in 1 --reasons"), "\n  It makes a line.\n"));
}

}  // namespace
}  // namespace inarow
