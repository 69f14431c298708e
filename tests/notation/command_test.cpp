// The readers as the commands use them.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"

namespace inarow {
namespace {

using harness::holds;
using harness::occurrences;
using Words = std::vector<std::string>;

// On a board that is solved at once.
harness::Result run_small(Words words, std::string_view input = {}) {
  words.insert(words.end(), {"--board", "4x4", "--connect", "3"});
  if (words[0] == "solve") words.emplace_back("--no-cache");
  return harness::run_inarow(words, input);
}

TEST(NotationCommands, OurOwnOutputIsInput) {
  const std::string boards = run_small({"sample", "-n", "5", "--stones", "4"}).out;
  const std::string scores = run_small({"solve", "--batch"}, boards).out;
  const std::string games = run_small({"legal", "--batch"}, boards).out;
  ASSERT_EQ(occurrences(games, "yes "), 5);
  for (const std::string& output :
       {scores, run_small({"sample", "-n", "5", "--stones", "4", "--game"}).out,
        run_small({"sample", "-n", "5", "--stones", "4", "--game", "--format", "csv"}).out,
        run_small({"legal", "--batch", "--format", "csv"}, boards).out,
        run_small({"solve", "--batch", "-a"}, boards).out}) {
    EXPECT_EQ(run_small({"solve", "--batch"}, output).out, scores) << output;
    EXPECT_EQ(run_small({"legal", "--batch"}, output).out, games) << output;
  }
  EXPECT_EQ(run_small({"legal", "--batch"}, games).out, games);
}

TEST(NotationCommands, ScoredLinesAreScoredAgain) {
  const std::string moves = "223\n4\n\n2 3\n";
  const std::string scores = run_small({"solve", "--batch"}, moves).out;
  ASSERT_EQ(occurrences(scores, "\n"), 4);
  EXPECT_EQ(
      run_small({"solve", "--batch"}, run_small({"solve", "--batch", "--format", "csv"}, moves).out).out,
      scores);
  EXPECT_EQ(run_small({"legal", "--batch"}, "4 2\n223 1\n4 2\n").out, "yes 4\nyes 223\nyes 4\n");
  // The score of a list with spaces must not pass for one more move.
  const std::string spaced = run_small({"solve", "--batch"}, "1 1 2 2\n").out;
  EXPECT_EQ(run_small({"legal", "--batch"}, spaced).out, "yes 1122\n") << spaced;
}

TEST(NotationCommands, GamesOfOneMoveWithTheirScoresNeedAFlag) {
  const harness::Result doubted = run_small({"legal", "--batch"}, "1 2\n2 1\n");
  EXPECT_EQ(doubted.out, "error\nerror\n");
  EXPECT_TRUE(holds(doubted.err, "CSV"));
  EXPECT_EQ(run_small({"legal", "--batch", "--scores", "yes"}, "1 2\n2 1\n").out, "yes 1\nyes 2\n");
  EXPECT_EQ(run_small({"legal", "--batch", "--scores", "no"}, "1 2\n2 1\n").out, "yes 12\nyes 21\n");
}

TEST(NotationCommands, AnAnswerAboutOnePositionIsInput) {
  const std::string board = run_small({"legal", "2234", "--format", "csv"}).out;
  for (const char* command : {"solve", "move", "review", "legal"}) {
    for (const char* format : {"csv", "json"}) {
      const std::string answer = run_small({command, "2234", "--format", format}).out;
      EXPECT_TRUE(holds(run_small({"legal", "--format", "csv"}, answer).out, "OOOO/OOOO/OWOO/OBBW,yes"))
          << answer;
    }
  }
  EXPECT_TRUE(
      holds(run_small({"legal", "--format", "csv"}, run_small({"solve", "2234"}).out).out, "OWOO/OBBW,yes"));
  EXPECT_EQ(run_small({"legal", "--batch", "--format", "csv"}, "2234\n").out, board);
  const std::string rows = run_small({"solve", "--batch", "--format", "json"}, "2234\n1\n").out;
  EXPECT_EQ(harness::run_inarow({"legal", "--batch"}, rows).out, "yes 2234\nyes 1\n");
}

TEST(NotationCommands, IllegalMovesStayIllegalThroughCsv) {
  const std::string table = run_small({"legal", "11111", "--format", "csv"}).out;
  EXPECT_EQ(table, "board,legal,game,reason\n11111,no,,move 5: column 1 is full\n");
  EXPECT_EQ(run_small({"referee", "--batch"}, table).out, "illegal 5\n");
}

TEST(NotationCommands, OneRowMayBeFollowedByItsGame) {
  const std::string listed =
      harness::run_inarow({"list", "--board", "2x1", "--connect", "2", "--stones", "2", "--game"}).out;
  EXPECT_EQ(harness::run_inarow({"legal", "--batch", "--board", "2x1", "--connect", "2"}, listed).out,
            "yes 12\nyes 21\n");
}

TEST(NotationCommands, NumbersAreABoardWithoutGravity) {
  EXPECT_EQ(harness::run_inarow({"referee", "--no-gravity", "--connect", "3"}, "1 2 1\n1 2 2\n2 1 1\n").out,
            "draw 9\nThe board is full, with no line.\nRules: 3 in a row, without gravity\n");
}

TEST(NotationCommands, AnArrayWithItsBottomRowFirstGetsAHint) {
  EXPECT_TRUE(holds(harness::run_inarow({"legal", "[[1,2,0,0],[0,0,0,0]]"}).err, "--bottom-row-first"));
  EXPECT_EQ(harness::run_inarow({"legal", "[[1,1,0,0],[0,0,0,0]]"}).err, "");
}

TEST(NotationCommands, ColumnsFromZeroAreReadAndPrinted) {
  EXPECT_TRUE(holds(run_small({"solve", "1", "1", "2", "2"}).out, "Best columns: 3\n"));
  const std::string shifted = run_small({"solve", "--zero-based", "0", "0", "1", "1"}).out;
  EXPECT_TRUE(holds(shifted, " 0  1  2  3\n"));
  EXPECT_TRUE(holds(shifted, "Best columns: 2\nPerfect play: 2\n"));
  EXPECT_EQ(run_small({"legal", "--zero-based"}, shifted.substr(0, shifted.find("\n\n"))).out.substr(0, 5),
            "yes 0");
  EXPECT_EQ(run_small({"list", "--stones", "1", "--first-column", "1", "--game", "--zero-based"}).out,
            "OOOO/OOOO/OOOO/BOOO 0\n");
}

TEST(NotationCommands, NotesAreGivenOnce) {
  EXPECT_EQ(occurrences(run_small({"solve"}, "1 2\n3 4\n").err, "--batch"), 1);
  const harness::Result blank = run_small({"solve", "--batch"}, "22\n\n");
  EXPECT_EQ(occurrences(blank.out, "\n"), 2);
  EXPECT_EQ(blank.err, "inarow: line 2 is blank, and was answered as the empty board\n");
  EXPECT_EQ(run_small({"solve", "--batch"}, "\n22\n").err, "");
  EXPECT_EQ(occurrences(harness::run_inarow({"legal", "--batch"}, "OOOO/WOOO\nOOOO/OWOO\n").err,
                        "--first-player W"),
            1);
}

TEST(NotationCommands, EachRowOfJsonHasItsSize) {
  const std::string json =
      harness::run_inarow({"solve", "--batch", "--no-cache", "--connect", "4", "--format", "json"},
                          "OO/BO\nOOO/OBO\n")
          .out;
  EXPECT_TRUE(holds(json, R"({"moves": "OO/BO", "score": 0, "board": "2x2"})"));
  EXPECT_TRUE(holds(json, R"({"moves": "OOO/OBO", "score": 0, "board": "3x2"})"));
  EXPECT_EQ(occurrences(json, "7x6"), 0);
}

TEST(NotationCommands, TheSizeFoldsALine) {
  EXPECT_EQ(
      harness::run_inarow({"shortest", "--batch", "--board", "4x4"}, "BWBOWBWBBWBWWBWO\nxox.oxoxxoxooxo.\n")
          .out,
      "5\n5\n");
  EXPECT_EQ(harness::run_inarow({"count", "--board", "2x2", "--connect", "4", "--pattern", "..x?"}).out,
            "2\n");
}

TEST(NotationCommands, APatternBringsItsRules) {
  const auto count = [](const std::string& beside, Words words = {"count"}) {
    words.insert(words.end(), {"--pattern", R"({"board": "????/????/????", )" + beside + '}'});
    const harness::Result result = harness::run_inarow(words);
    return result.out + result.err;
  };
  EXPECT_EQ(count(R"("connect": 3)"), "7157\n");
  EXPECT_EQ(count(R"("config": {"inarow": 3}, "zero_based": true)"), "7157\n");
  EXPECT_EQ(count(R"("connect": 3)", {"count", "--connect", "4"}), "12031\n");
  EXPECT_EQ(count(R"("k": 3)", {"count", "--connect", "3"}), "7157\n");
  EXPECT_EQ(occurrences(count(R"("connect": 3)", {"list"}), "\n"), 7157);
  EXPECT_TRUE(holds(count(R"("connect": 3)", {"count", "--format", "json"}), R"("connect": 3,)"));
  EXPECT_TRUE(holds(count(R"("k": 3)"), "give --connect"));
  EXPECT_TRUE(holds(count(R"("gravity": false)"), "give --no-gravity"));
  EXPECT_TRUE(holds(count(R"("width": 5)"), "give --board"));
  EXPECT_TRUE(
      holds(harness::run_inarow({"count", "--pattern", R"({"board": "???/XO?", "starter": "O"})"}).err,
            "O may have started"));
  EXPECT_TRUE(holds(
      harness::run_inarow({"answer", "slide4"}, R"({"board": "BWBO/WBWB/BWBW/WBWO", "connect": 3})").err,
      "lines of 3"));
}

TEST(NotationCommands, AdviceNamesOnlyTheCommandsOwnFlags) {
  const harness::TemporaryFolder folder;
  const Words texts{"id,moves\na,4453\nb,44\n",
                    R"({"board": "OO/BO"} {"board": "OO/OB"})",
                    "1 2\n3 4\n",
                    "OOOO\nBOOO\n\nOOOO\nOBOO\n",
                    "O.../B.../..../....",
                    "moves,answer\nBWOO,1\n"};
  for (const Words& command : std::vector<Words>{{"prove", "--out", folder / "proof"},
                                                 {"move"},
                                                 {"explain", "--no-cache"},
                                                 {"grade", "--no-cache"},
                                                 {"board"},
                                                 {"answer", "slide4"},
                                                 {"count", "--pattern"}}) {
    const std::string help = harness::run_inarow({command[0], "--help"}).out;
    EXPECT_FALSE(holds(help, "--keep")) << command[0];
    for (const std::string& text : texts) {
      Words words = command;
      if (command[0] == "count") words.push_back(text);
      const std::string cause = harness::run_inarow(words, text).err;
      for (const char* flag : {"--batch", "--empty"})
        EXPECT_TRUE(!holds(cause, flag) || holds(help, flag)) << command[0] << ": " << cause;
    }
  }
  EXPECT_EQ(harness::run_inarow({"move"}, texts[0]).err,
            "inarow: line 3, column 1: the table has several rows; give one at a time\n");
  const std::string placed =
      run_small({"legal", "--batch", "--no-gravity", "--format", "json"}, "BBOB/WWOO/OOOO/OOOO\n").out;
  EXPECT_EQ(run_small({"shortest", "--batch"}, placed).out, "1\n");
}

TEST(NotationCommands, RefereeAnswersALineEach) {
  const std::string games = "12121\n121213\n11111\n4,,3\nOOOO/OOOO/WWWO/BBBO\n12\n";
  const harness::Result text = run_small({"referee", "--batch"}, games);
  EXPECT_EQ(text.out, "black 5\nblack 5\nillegal 5\nerror\nillegal 0\nongoing 2\n");
  EXPECT_TRUE(holds(text.err, "line 2: 1 move after the end was ignored"));
  EXPECT_TRUE(holds(text.err, "White has a line at a2 b2 c2"));
  EXPECT_EQ(text.status, 2);
  EXPECT_EQ(run_small({"referee", "--batch", "--format", "csv"}, "12\n11111\n4,,3\n").out,
            "outcome,stones,to_move,note\nongoing,2,black,\nillegal,5,,column 1 is full\nerror,,,\n");
  EXPECT_EQ(run_small({"referee", "11111"}).status, 0);
  EXPECT_EQ(run_small({"legal", "121213"}).out, "no move 6: the game ended at move 5\n");
  EXPECT_EQ(run_small({"legal", "--no-gravity"}, "..../.X../..../...O").out, "yes b3,d1\n");
}

}  // namespace
}  // namespace inarow
