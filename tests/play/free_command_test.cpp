// The questions about perfect play without gravity, as a user runs them.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"

namespace inarow {
namespace {

using harness::holds;

harness::Result on_tic_tac_toe(std::vector<std::string> words, std::string_view input = {}) {
  words.insert(words.end(), {"--no-gravity", "--board", "3x3"});
  return harness::run_inarow(words, input);
}

TEST(PlacingCommands, SolveNamesCells) {
  const std::string json = on_tic_tac_toe({"solve", "-a", "--format", "json", "b2,a1,c3,a3,a2,c2,b1"}).out;
  EXPECT_TRUE(holds(json, R"("best_columns": ["b3"], "line": ["b3", "c1"], "scores": [null, 0, null, )"));
  EXPECT_TRUE(holds(json, R"({"column": "c1", "score": -1, "outcome": "black", "moves_to_end": 2})"));
  EXPECT_TRUE(holds(on_tic_tac_toe({"solve", "-w", "b2,b1"}).out,
                    "Black to move. Black wins.\nRules: 3 in a row, without gravity\n"));
  EXPECT_TRUE(holds(on_tic_tac_toe({"solve", "a1,b1,a2,b2,a3"}).out, "The game is over: Black has won.\n"));
}

TEST(PlacingCommands, SolveTakesABatch) {
  const harness::Result best =
      on_tic_tac_toe({"solve", "--batch", "--best"}, "a1\nb2,b2\nOOO/OBO/OOO\na1,b1,a2,b2,a3\n");
  EXPECT_EQ(best.out, "a1 0 b2\nerror\nOOO/OBO/OOO 0 a1 a3 c1 c3\nerror\n");
  EXPECT_EQ(best.status, 2);
  EXPECT_EQ(on_tic_tac_toe({"solve", "--batch", "-a", "--format", "csv"}, "a1\n").out,
            "moves,scores\na1,-2 -2 -2 -2 0 -2 -1000 -2 -2\n");
  const harness::Result limited = harness::run_inarow(
      {"solve", "--batch", "--no-gravity", "--board", "8x8", "--connect", "5", "--time-limit", "30ms"},
      "a1\n");
  EXPECT_EQ(limited.out, "unknown\n");
  EXPECT_EQ(limited.status, 3);
}

TEST(PlacingCommands, ReviewMoveAndRefereeNameCells) {
  EXPECT_EQ(on_tic_tac_toe({"review", "--no-reasons", "--format", "csv", "--from", "2", "b2,b1,a1"}).out,
            "move,player,column,score_before,score_after,verdict,best_columns,reasons,line,explanation\n"
            "2,white,b1,0,-2,blunder,a1 a3 c1 c3,,,\n"
            "3,black,a1,2,2,best,a1 a2 a3 c1 c2 c3,,,\n");
  EXPECT_EQ(on_tic_tac_toe({"review", "--batch"}, "b2,b1\n").out, "b2,b1 2 best blunder\n");
  EXPECT_EQ(on_tic_tac_toe({"move", "a1"}).out,
            "b2\nProven best. A draw (score 0).\nRules: 3 in a row, without gravity\n");
  EXPECT_EQ(on_tic_tac_toe({"referee", "--batch"}, "a1,b1,a2,b2,a3\nb2,b2\nOBO/OOO/OOO\n").out,
            "black 5\nillegal 2\nongoing 1\n");
}

TEST(PlacingCommands, DatasetsPuzzlesAndPicturesNameCells) {
  const auto rows =
      harness::lines_of(on_tic_tac_toe({"dataset", "--all", "--stones", "1", "--format", "csv"}).out);
  ASSERT_EQ(rows.size(), 10U);
  EXPECT_TRUE(rows[0].ends_with(
      ",score,score_a3,score_b3,score_c3,score_a2,score_b2,score_c2,score_a1,score_b1,score_c1"));
  EXPECT_EQ(std::ranges::count(rows, "OOO/OOO/BOO,a1,1,white,0,-2,-2,-2,-2,0,-2,,-2,-2"), 1);
  const std::string puzzle = on_tic_tac_toe({"puzzles", "--win-in", "3"}).out;
  const std::size_t space = puzzle.find(' ');
  EXPECT_TRUE(holds(on_tic_tac_toe({"solve", puzzle.substr(0, space)}).out,
                    "third stone from here.\nBest cells:" + puzzle.substr(space)));
  const harness::TemporaryFolder folder;
  ASSERT_EQ(on_tic_tac_toe({"review", "--svg", folder / "a.svg", "b2,b1"}).status, 0);
  EXPECT_TRUE(holds(harness::read_file(folder / "a.svg"), "2? Cell b1 turns a draw into a win for Black."));
}

TEST(PlacingCommands, OptionsOfTheDropGameAreRefusedByName) {
  for (const std::vector<std::string>& words : {std::vector<std::string>{"solve", "--book", "openings", "b2"},
                                                {"dataset", "--zero-based"},
                                                {"move", "--zero-based", "b2"}}) {
    const harness::Result result = on_tic_tac_toe(words);
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(result.err, "inarow: " + words[1] + " does not go with --no-gravity\n");
  }
  const harness::Result large = harness::run_inarow(
      {"solve", "--no-gravity", "--board", "9x9", "--connect", "5", "--batch"}, "a1\na2\n");
  EXPECT_EQ(large.status, 3);
  EXPECT_EQ(large.out, "");
  EXPECT_TRUE(holds(large.err, "up to 64 cells"));
}

}  // namespace
}  // namespace inarow
