// `solve` and `book` as a user runs them.
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "solve/drop/stored/cache.hpp"

namespace inarow {
namespace {

using harness::Result;

bool contains(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

/// Runs the program with a cache folder of its own.
class SolveCommand : public testing::Test {
 protected:
  [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words{"env", "XDG_CACHE_HOME=" + folder.path().string(),
                                   harness::program_path()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }
  [[nodiscard]] Result run(const std::vector<std::string>& arguments, std::string_view input = {}) const {
    return harness::run_command(command(arguments), input);
  }
  void expect_refusal(const std::vector<std::string>& arguments, int status, std::string_view cause) const {
    const Result result = run(arguments);
    EXPECT_EQ(result.status, status) << result.err;
    EXPECT_EQ(result.out, "");
    EXPECT_TRUE(contains(result.err, cause)) << result.err;
  }

  harness::TemporaryFolder folder;
};

TEST_F(SolveCommand, ExplainsMovesOrABoardFromAnywhere) {
  const std::string expected =
      " .  .  .  .  .\n"
      " .  W  W  .  .\n"
      " .  B  B  .  .\n"
      " 1  2  3  4  5\n"
      "\n"
      "Black to move. Black wins in 1 move (score 6).\n"
      "Best columns: 1 4\n"
      "Perfect play: 4\n"
      "Rules: 3 in a row\n";
  const std::string drawn = "\xEF\xBB\xBF. . . . .\r\n. w w . .\r\n. b b . .\r\n";
  harness::write_file(folder / "board.txt", drawn);
  EXPECT_EQ(run({"solve", "--connect", "3", "--board", "5x3", "2233"}).out, expected);
  EXPECT_EQ(run({"solve", "--connect", "3", "--board", "5x3"}, "2, 2, 3, 3\n").out, expected);
  EXPECT_EQ(run({"solve", "--connect", "3", "00000/0WW00/0BB00"}).out, expected);
  EXPECT_EQ(run({"solve", "--connect", "3", "-"}, drawn).out, expected);
  EXPECT_EQ(run({"solve", "--connect", "3", folder / "board.txt"}).out, expected);
}

TEST_F(SolveCommand, ABatchIsTheSameOnAnyNumberOfThreads) {
  // It starts with a board of another size, has more of those and a bad line, and ends with its hardest.
  std::string input = "OOOO/OOOO/OOOO/OBWO\n";
  for (const std::string first : {"1", "2", "3", "4", "5"}) {
    for (const std::string second : {"1", "2", "3"}) input += first + second + "3324\n";
    input += first == "3" ? "99\n" : "OOOO/OOOO/OWBO\nOOOO/OOOO/OOBO\n";
  }
  input += "12\n";
  for (const std::string format : {"text", "json"}) {
    const auto answers = [&](const std::string& threads) {
      return run({"solve", "--batch", "--board", "5x5", "--best", "--format", format, "--threads", threads},
                 input);
    };
    const Result one = answers("1");
    EXPECT_EQ(one.status, 2) << one.err;
    EXPECT_TRUE(contains(one.out, "533324")) << one.out;
    const Result several = answers("3");
    EXPECT_EQ(several.out, one.out);
    EXPECT_EQ(several.err, one.err);
  }
}

TEST_F(SolveCommand, ReadsTheBoardThatItDraws) {
  for (const std::string size : {"3x2", "11x2"}) {
    const std::string answer = run({"solve", "--connect", "2", "--board", size, "2"}).out;
    EXPECT_TRUE(contains(answer, "Black wins in 2 moves")) << answer;
    EXPECT_EQ(run({"solve", "--connect", "2"}, answer.substr(0, answer.find("White to move"))).out, answer);
  }
  const Result short_rows = run({"solve"}, ". .\n. B\n1 2 3\n");
  EXPECT_EQ(short_rows.status, 2);
  EXPECT_TRUE(contains(short_rows.err, "line 3, column 1: expected a row, or the column numbers from 1 to 2"))
      << short_rows.err;
}

TEST_F(SolveCommand, TakesNeitherZerosNorStrayBytesForAnEmptyBoard) {
  expect_refusal({"solve", "000"}, 2, "from 1 to 7, not 0");
  const Result result =
      run({"solve", "--batch", "--connect", "2"}, std::string("00/00\n0\n0,0\n\xFF\xFE\n4") + '\0' + "\n");
  EXPECT_EQ(result.out, "00/00 1\nerror\nerror\nerror\nerror\n");
  EXPECT_EQ(result.status, 2);
}

TEST_F(SolveCommand, WritesCsvAndJson) {
  EXPECT_EQ(run({"solve", "--board", "3x2", "--connect", "2", "-a", "--format", "csv", "2"}).out,
            "moves,position,to_move,outcome,score,moves_to_end,best_columns,line,scores\n"
            "2,OOO/OBO,white,black,-2,2,1 2 3,2 1,-2 -2 -2\n");
  const Result json =
      run({"solve", "--batch", "--board", "3x1", "--connect", "2", "-a", "--format", "json"}, "1\n");
  EXPECT_TRUE(contains(json.out, "[null, 0, -1]")) << json.out;
}

TEST_F(SolveCommand, AWeakAnswerHasNoScore) {
  const std::string words = run({"solve", "-w", "-a", "--board", "3x1", "--connect", "2", "1"}).out;
  EXPECT_TRUE(contains(
      words, "White to move. A draw.\n\ncolumn  outcome\n     1  full\n     2  A draw\n     3  Black wins\n"))
      << words;
  EXPECT_EQ(run({"solve", "-w", "-a", "--board", "3x1", "--connect", "2", "--format", "csv", "1"}).out,
            "moves,position,to_move,outcome,score,moves_to_end,best_columns,line,outcomes\n"
            "1,BOO,white,draw,,,,,none draw black\n");
  const std::string json = run({"solve", "-w", "--format", "json", "4455"}).out;
  EXPECT_TRUE(contains(json, R"("outcome": "black", "score": null, "moves_to_end": null)")) << json;
}

TEST_F(SolveCommand, JsonHasTheValueOfEachMove) {
  const auto json = [&](const std::string& position) {
    return run({"solve", "-a", "--no-line", "--connect", "2", "--board", "3x2", "--format", "json", position})
        .out;
  };
  EXPECT_TRUE(contains(json("2"), R"("score": -2, "moves_to_end": 2, "best_columns": null)"));
  EXPECT_TRUE(contains(json("2"),
                       R"("columns": [{"column": 1, "score": -2, "outcome": "black", "moves_to_end": 2})"));
  EXPECT_TRUE(contains(json("2"), R"("moves_given": true)"));
  EXPECT_TRUE(contains(json("OOO/OBO"), R"("moves_given": false)"));
  EXPECT_TRUE(contains(json("213"), R"("score": null, "moves_to_end": 0, "best_columns": [], "line": [])"));
}

TEST_F(SolveCommand, SaysWhereAnAnswerCameFrom) {
  EXPECT_TRUE(run({"solve", ""}).out.ends_with("\nSource: the built-in book\n"));
  EXPECT_TRUE(contains(run({"move", "--format", "json", ""}).out, R"("sources": ["built_in_book"])"));
  std::filesystem::create_directory(folder / "inarow");
  std::filesystem::copy(harness::data_path("solve-7x6-k4-v1.cache"), folder / "inarow/solve-7x6-k4.cache");
  EXPECT_TRUE(run({"solve", "--no-book", "--no-line", "4453"}).out.ends_with("\nSource: the cache\n"));
  EXPECT_TRUE(
      contains(run({"solve", "--no-book", "-w", "--format", "json", "4453"}).out, R"("sources": ["cache"])"));
  const Result batch = run({"solve", "--no-book", "--batch"}, "4453\n");
  EXPECT_EQ(batch.out, "4453 -2\n");
  EXPECT_TRUE(contains(batch.err, "the cache gave")) << batch.err;
  EXPECT_FALSE(contains(run({"solve", "--no-book", "4455"}).out, "Source"));
}

TEST_F(SolveCommand, GivesTheScoreWhenALimitStopsTheLine) {
  // A planted score, for a board on which no search could end.
  const solve::drop::BitLayout layout({9, 7}, 4);
  solve::drop::Cache cache(folder / "inarow", layout, {});
  cache.add(layout.key({}), {0, 0});
  cache.save();
  const Result result = run({"solve", "--board", "9x7", "--time-limit", "300ms", ""});
  EXPECT_TRUE(contains(result.out, "(score 0).\nBest columns: unknown\nPerfect play: unknown\n"))
      << result.out;
  EXPECT_EQ(result.status, 3);
}

TEST_F(SolveCommand, SaysHowAFinishedGameEnded) {
  EXPECT_TRUE(contains(run({"solve", "211131416572345677654327654322345677654321"}).out, "White has won."));
  const Result two_lines = run({"solve", "--connect", "3", "BBB/WBW/WWB"});
  EXPECT_TRUE(contains(two_lines.out, "[B][B][B]\n W [B] W\n W  W [B]\n")) << two_lines.out;
  EXPECT_TRUE(contains(two_lines.out, "Black has won."));
  EXPECT_TRUE(contains(run({"solve", "--connect", "2", "BW"}).out, "it is a draw."));
}

TEST_F(SolveCommand, RefusesWhatIsNoPosition) {
  expect_refusal({"solve", "--connect", "3", "OOB/OOW/BOW"}, 2, "no alternating order");
  expect_refusal({"solve", "--connect", "3", "BWB/WBW/BWB"}, 2, "after a win");
  expect_refusal({"solve", "--connect", "3", "OOO/WWW/BBB"}, 2, "after a win");
  expect_refusal({"solve", "--connect", "2", "BO/OO"}, 2, "row 2, column 1 has an empty cell below it");
  expect_refusal({"solve", "--connect", "2", "OO/WO"}, 2, "0 black and 1 white");
  expect_refusal({"solve", "--board", "7x6", "OO/BO"}, 2, "--board says 7x6");
  expect_refusal({"solve"}, 2, "the input is empty");
  expect_refusal({"solve", "4483"}, 2, "column 3");
  expect_refusal({"solve", "absent.txt"}, 2, "neither a file nor a position");
  expect_refusal({"solve", "--board", "20x20", "1"}, 3, "too large");
}

TEST_F(SolveCommand, BatchSpeaksLikePonssSolver) {
  EXPECT_EQ(run({"solve", "--batch"}, "4455\r\n44553\n").out, "4455 18\n44553 -18\n");
  EXPECT_EQ(run({"solve", "--batch", "-w"}, "4455\n44553").out, "4455 1\n44553 -1\n");
  EXPECT_EQ(run({"solve", "--batch", "--board", "4x4"}, "\n").out, " 0\n");
  EXPECT_EQ(run({"solve", "--batch", "-a", "--board", "3x1", "--connect", "2"}, "1\n").out, "1 -1000 0 -1\n");
  EXPECT_EQ(run({"solve", "--batch", "--board", "10x4"}, "8,8,9,9\n").out, "8,8,9,9 17\n");
  EXPECT_EQ(run({"solve", "--batch", "--connect", "2"}, "OOO/OBO\n4\n").out, "OOO/OBO -2\n4 -20\n");
}

TEST_F(SolveCommand, BatchGoesOnAfterABadLineOrALimit) {
  const Result result = run({"solve", "--batch"}, "48\n1212121\n1111111\n4455\n");
  EXPECT_EQ(result.out, "error\nerror\nerror\n4455 18\n");
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(contains(result.err, "line 2: the game is over: Black has won")) << result.err;
  const Result limited =
      run({"solve", "--batch", "--board", "9x7", "--time-limit", "200ms", "--no-cache"}, "\n445566\n");
  EXPECT_EQ(limited.out, "unknown\n445566 29\n");
  EXPECT_EQ(limited.status, 3);
}

TEST_F(SolveCommand, BatchAnswersEachLineAtOnceAndStopsOnCtrlC) {
  harness::Process process(command({"solve", "--batch", "--board", "8x8", "--progress"}));
  process.write("445566\n");
  EXPECT_EQ(process.read_line(), "445566 29");
  process.write("\n");
  process.await_error("solving");
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
}

TEST_F(SolveCommand, UsesTheCacheUnlessToldNotTo) {
  const std::string file = folder / "inarow/solve-7x6-k4.cache";
  std::filesystem::create_directory(folder / "inarow");
  harness::write_file(file, "rubbish");
  EXPECT_EQ(run({"solve", "--batch", "--no-cache"}, "4455\n").err, "");
  EXPECT_EQ(harness::read_file(file), "rubbish");
  const Result result = run({"solve", "--batch"}, "4455\n");
  EXPECT_EQ(result.out, "4455 18\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(contains(result.err, "starting a new cache")) << result.err;
  EXPECT_EQ(run({"solve", "--batch"}, "4455\n").err, "");
}

TEST_F(SolveCommand, BuildsAndUsesABook) {
  const std::string book = folder / "small.book";
  EXPECT_EQ(run({"book", "--board", "4x4", "--depth", "1", book}).out,
            book + ": 3 positions\nRules: 4 in a row\n");
  EXPECT_EQ(run({"book", "--board", "4x4", "--depth", "2", book}).out,
            book + ": 11 positions, 3 of them from before\nRules: 4 in a row\n");
  EXPECT_EQ(run({"solve", "--batch", "--board", "4x4", "--book", book}, "12\n").out, "12 0\n");
  expect_refusal({"solve", "--book", book, "4455"}, 2, "is for 4x4 with K = 4, not for 7x6");
  expect_refusal({"book", "--depth", "0", folder / "absent/x.book"}, 2, "absent");
  expect_refusal({"book", book}, 2, "--depth");
  expect_refusal({"book", "--board", "3x3", "--depth", "1", book}, 2, "--connect");
  expect_refusal({"book", "--board", "9x7", "--depth", "0", "--time-limit", "1", folder / "9x7.book"}, 3,
                 "0 of 1 positions are saved");
}

}  // namespace
}  // namespace inarow
