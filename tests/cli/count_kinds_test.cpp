// --games, --random-play and --no-gravity on the command line. The engines have their own tests.
#include <vector>

#include "cli/command.hpp"
#include "request/reply/json.hpp"
#include "support/text/concat.hpp"

namespace inarow::harness {
namespace {

using support::concat;

constexpr std::string_view tic_tac_toe = " --no-gravity --board 3x3 --connect 3 ";

TEST(CountGames, AreFinishedUnlessOngoingIsAsked) {
  EXPECT_EQ(answer_to("count --games --board 4x3"), "356232\n");
  EXPECT_EQ(answer_to("count --games --outcome ongoing --stones 3"), "343\n");
  EXPECT_EQ(answer_to(concat("count --games --by outcome --format csv", tic_tac_toe)),
            "outcome,count\nblack,131184\nwhite,77904\ndraw,46080\n");
  EXPECT_EQ(request::Json::parse(answer_to("count --games --board 3x2 --format json"))["question"],
            request::Json::parse(R"({"board": "3x2", "connect": 4, "games": true})"));
}

TEST(RandomPlay, GivesFractionsInLowestTerms) {
  EXPECT_TRUE(answer_to("count --random-play --board 3x3 --connect 3 --format csv")
                  .starts_with("outcome,fraction,decimal\nblack,18851/34992,0.5387"));
  EXPECT_EQ(answer_to(concat("count --random-play", tic_tac_toe)),
            "outcome  fraction         decimal\n"
            "  black  737/1260  0.584920634921\n"
            "  white   121/420  0.288095238095\n"
            "   draw      8/63  0.126984126984\n");
}

// On this board, each of the options changes any answer that heeds it.
TEST(CountOptions, EachChangesTheAnswerOrIsRefusedByName) {
  const std::vector<std::string> options{"--first-column 1", "--last-row 1",     "--last-column 1",
                                         "--stones 3",       "--outcome white",  "--pattern ?O?/B??",
                                         "--up-to-mirror",   "--up-to-symmetry", "--no-gravity",
                                         "--by stones",      "--by last-cell",   "--by value"};
  for (const std::string kind : {"count --games", "count --random-play", "count --no-gravity",
                                 "count --by value", "list --no-gravity", "sample -n 9 --no-gravity"}) {
    const std::string words = kind + " --board 3x2 --connect 2 --format csv ";
    const std::string plain = answer_to(words);
    for (const std::string& option : options) {
      const std::string name = option.substr(0, option.find(' '));
      if (kind.find(name) != std::string::npos) continue;
      const Result result = run_words(words + option);
      if (result.status == 0) {
        EXPECT_NE(result.out, plain) << words << option;
      } else {
        EXPECT_EQ(result.status, 2) << words << option;
        EXPECT_NE(result.err.find(name), std::string::npos) << words << option << ": " << result.err;
      }
    }
  }
}

TEST(CountOptions, ThoseForPositionsAloneAreRefusedElsewhere) {
  for (const std::string kind : {"--games", "--random-play"}) {
    for (const std::string option : {"--estimate", "--no-book", "--spill .", "--svg x.svg"}) {
      expect_refusal(concat("count --board 2x2 ", kind, ' ', option),
                     concat(option.substr(0, option.find(' ')), " does not go with ", kind));
    }
  }
  expect_refusal("count --games --random-play", "--games does not go with --random-play");
}

TEST(NoGravity, RefusesTheOptionsOfTheDropGame) {
  expect_refusal(concat("list --game --zero-based", tic_tac_toe),
                 "--zero-based does not go with --no-gravity");
  expect_refusal(concat("count --no-book", tic_tac_toe), "--no-book does not go with a count of positions");
}

TEST(NoGravity, ADrawingSaysWhatItCounts) {
  const TemporaryFolder folder;
  const auto drawing = folder.path() / "stones.svg";
  answer_to(concat("count --up-to-symmetry --by stones --svg ", drawing.string(), tic_tac_toe));
  EXPECT_NE(read_file(drawing).find("3 in a row, without gravity"), std::string::npos);
  EXPECT_NE(read_file(drawing).find("up to symmetry"), std::string::npos);
}

TEST(NoGravity, CountsTicTacToe) {
  EXPECT_EQ(answer_to(concat("count", tic_tac_toe)), "5478\n");
  EXPECT_EQ(answer_to(concat("count --up-to-symmetry --double-check", tic_tac_toe)), "765\n");
  EXPECT_EQ(lines_of(answer_to(concat("list --up-to-symmetry", tic_tac_toe))).size(), 765);
}

TEST(NoGravity, AGameIsCellsThatReachItsBoard) {
  for (const char* const command : {"sample -n 16 --outcome white", "list --outcome draw"}) {
    std::string games;
    for (const std::string& line : lines_of(answer_to(concat(command, " --game", tic_tac_toe)))) {
      const std::string game = line.substr(line.find(' ') + 1);
      games += game + '\n';
      EXPECT_EQ(lines_of(answer_to(concat("legal --format csv", tic_tac_toe), game)).at(1),
                concat(line.substr(0, line.find(' ')), ",yes,\"", game, "\","));
    }
    EXPECT_EQ(lines_of(games).size(), 16);
  }
}

TEST(NoGravity, LegalAndRefereeJudgeBoards) {
  const std::string rest = concat(" --batch", tic_tac_toe);
  const std::string boards = "OBO/OOO/OOO\nBBB/OOO/WWO\nBBO/WWW/BOO\nBWB/BWW/WBB\nBBB/OOO/WWW\n";
  EXPECT_EQ(answer_to("referee" + rest, boards), "ongoing 1\nblack 5\nwhite 6\ndraw 9\nillegal 0\n");
  EXPECT_EQ(lines_of(answer_to("legal" + rest, boards)).back(),
            "no play after a win: both colours have a line");
}

}  // namespace
}  // namespace inarow::harness
