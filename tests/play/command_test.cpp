// The questions about play, as a user runs them.
#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"

namespace inarow {
namespace {

using harness::holds;

harness::Result run_words(const std::string& line, std::string_view input = {}) {
  std::istringstream stream(line);
  const harness::TemporaryFolder cache;
  std::vector<std::string> words{"env", "XDG_CACHE_HOME=" + cache.path().string(), harness::program_path()};
  for (std::string word; stream >> word;) words.push_back(word);
  return harness::run_command(words, input);
}

void expect_refused(const std::string& line, int status, std::string_view cause) {
  const harness::Result result = run_words(line);
  EXPECT_EQ(result.status, status) << line;
  EXPECT_EQ(result.out, "") << line;
  EXPECT_TRUE(holds(result.err, cause)) << line;
}

// On 4x1 with K = 2, Black wins by starting in the middle, and only draws from a corner.
const std::string strip = " --board 4x1 --connect 2 ";

TEST(PlayCommands, ReviewGivesARowAMove) {
  EXPECT_EQ(run_words("review --no-reasons --format csv" + strip + "132").out,
            "move,player,column,score_before,score_after,verdict,best_columns,reasons,line,explanation\n"
            "1,black,1,1,0,blunder,2 3,,,\n"
            "2,white,3,0,-1,blunder,2,,,\n"
            "3,black,2,1,1,best,2,,,\n");
  const std::string text = run_words("review" + strip + "12").out;
  EXPECT_TRUE(holds(text, "Move 1 decided the result: Black played 1 and turned a win into a draw.\n"));
  EXPECT_TRUE(holds(text, "Play 2 or 3 instead: Black wins in 3 moves, with its second stone from here.\n"));
  EXPECT_TRUE(holds(run_words("review --format json" + strip + "132").out, "\"deciding_move\": 2"));
  expect_refused("review OOOO/OBOO", 2, "needs the moves");
}

TEST(PlayCommands, ReviewTakesABatchAndDraws) {
  const harness::Result batch = run_words("review --batch" + strip, "132\n9\n2\n");
  EXPECT_EQ(batch.out, "132 2 blunder blunder best\nerror\n2 none best\n");
  EXPECT_EQ(batch.status, 2);
  const harness::TemporaryFolder folder;
  ASSERT_EQ(run_words("review --svg " + folder / "a.svg" + strip + "132").status, 0);
  EXPECT_TRUE(
      holds(harness::read_file(folder / "a.svg"), "2? Column 3 turns a draw into a win for Black. Best: 2."));
  expect_refused("review --svg " + folder / "absent/a.svg" + strip + "132", 2, "absent");
}

TEST(PlayCommands, ReviewGivesWhatItFinishedBeforeALimit) {
  // The last three moves lead to a quick win, and the opening is far out of reach.
  const std::string review = "review --board 9x7 --threads 1 --time-limit 500ms ";
  const harness::Result csv = run_words(review + "--format csv 4455667");
  EXPECT_EQ(csv.status, 3);
  EXPECT_TRUE(holds(csv.out, "\n1,black,4,,,unknown,,,,\n"));
  EXPECT_TRUE(csv.out.ends_with("\n7,black,7,29,29,best,3 7,,,\n"));
  EXPECT_TRUE(holds(csv.err, "nothing is known of the moves up to number 4"));
  const std::string json = run_words(review + "--format json 4455667").out;
  EXPECT_TRUE(holds(json, R"("deciding_move": "unknown")"));
  EXPECT_TRUE(holds(json, R"("partial": true)"));
  EXPECT_TRUE(holds(run_words(review + "4455667").out, "Which move decided the result is unknown."));
  const harness::Result batch = run_words(review + "--batch", "4455667\n");
  EXPECT_EQ(batch.out, "4455667 unknown unknown unknown unknown unknown best best best\n");
  EXPECT_EQ(batch.status, 3);
}

TEST(PlayCommands, SolveCountsTheWinnersStonesAndGivesBestColumns) {
  EXPECT_TRUE(holds(run_words("solve --no-book 4455").out, "Black wins with its second stone from here."));
  EXPECT_EQ(run_words("solve --batch --best --no-book", "4455\n").out, "4455 18 3 6\n");
  expect_refused("solve --best -w 4455", 2, "--weak");
}

TEST(PlayCommands, MoveSaysWhetherItIsProven) {
  EXPECT_EQ(run_words("move --format csv 121212").out,
            "moves,to_move,column,proven,score,outcome,moves_to_end\n121212,black,1,true,18,black,1\n");
  EXPECT_TRUE(holds(run_words("move --board 9x7 --effort 1 5").out, "\nNot proven best.\n"));
  expect_refused("move 1212121", 2, "the game is over");
  expect_refused("move --level 3 4", 2, "beginner");
}

TEST(PlayCommands, DatasetLeavesAFullColumnEmpty) {
  EXPECT_EQ(run_words("dataset --all --stones 1 --up-to-mirror --board 2x1 --connect 2 --format csv").out,
            "board,moves,stones,to_move,score,score_1,score_2\nBO,1,1,white,0,,0\n");
  const harness::Result too_few = run_words("dataset -n 9 --split any --stones 1" + strip);
  EXPECT_EQ(harness::lines_of(too_few.out).size(), 4U);
  EXPECT_EQ(too_few.status, 2);
  EXPECT_TRUE(holds(run_words("dataset -n 9 --stones 1" + strip).err, "--split any"));
  expect_refused("dataset --board 3x3", 2, "--connect");
  expect_refused("dataset --stones 8-", 2, "--stones must be");
  expect_refused("dataset --all -n 5", 2, "does not go with --all");
}

TEST(PlayCommands, PuzzlesAreOfEitherKind) {
  const auto lines = harness::lines_of(run_words("puzzles --win-in 3 -n 2 --stones 24-30").out);
  ASSERT_EQ(lines.size(), 2U);
  const std::string moves = lines[0].substr(0, lines[0].find(' '));
  const std::string solved = run_words("solve " + moves).out;
  EXPECT_TRUE(
      holds(solved, "with its third stone from here.\nBest columns:" + lines[0].substr(moves.size()) + '\n'));
  EXPECT_EQ(run_words("puzzles --win-in 2 --board 2x2 --connect 3").status, 3);
  EXPECT_EQ(run_words("puzzles --board 3x3 --connect 3 --black 3 --white 3 --distance 2").status, 0);
  expect_refused("puzzles --win-in 3 --distance 2", 2, "does not go with --win-in");
  expect_refused("puzzles --black 3 --white 3", 2, "--distance");
}

TEST(PlayCommands, CountsByValueInEitherOrder) {
  const std::string count = "count --board 2x1 --connect 1 --format csv --by ";
  EXPECT_EQ(run_words(count + "value").out, "value,count\nblack,3\nwhite,0\ndraw,0\n");
  EXPECT_TRUE(run_words(count + "stones,value")
                  .out.starts_with("stones,value,count\n0,black,1\n0,white,0\n0,draw,0\n1,black,2\n"));
  EXPECT_TRUE(run_words(count + "value,stones")
                  .out.starts_with("value,stones,count\nblack,0,1\nblack,1,2\nblack,2,0\nwhite,0,0\n"));
  expect_refused(count + "value,outcome", 2, "alone, or with stones");
  expect_refused("count --board 5x5 --by value --first-column 3", 3, "at most 10000000 can be solved");
}

TEST(PlayCommands, BookPacksAndSolveTakesPonssFlag) {
  const harness::TemporaryFolder folder;
  ASSERT_EQ(
      run_words("book --depth 1" + strip + folder / "a.book" + " --pack " + folder / "a.opening").status, 0);
  for (const char* name : {"a.book", "a.opening"}) {
    EXPECT_EQ(run_words("solve --batch -b " + folder / name + strip, "2\n").out, "2 -1\n");
    expect_refused("solve 4 -b " + folder / name, 2, "is for 4x1");
  }
}

}  // namespace
}  // namespace inarow
