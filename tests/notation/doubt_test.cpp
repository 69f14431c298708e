// Texts that look like a position and mean another, or none. Each is read right, or refused with its flag.
#include <gtest/gtest.h>

#include <stop_token>
#include <string>

#include "cli/command.hpp"
#include "harness/errors.hpp"
#include "harness/matchers.hpp"
#include "inarow/notation.hpp"

namespace inarow {
namespace {

using harness::answer_to;
using harness::holds;
using harness::run_words;

std::string cause_of(std::string_view text, const ReadOptions& options = {}) {
  return harness::message_of<InputError>([&] { (void)read_position(text, options); });
}

std::string game_in(std::string_view text, const ReadOptions& options = {}) {
  const Game game = read_position(text, options).game;
  return write_moves(game.moves(), game.rules());
}

Rules rules_in(std::string_view text, const ReadOptions& options = {}) {
  return read_position(text, options).game.rules();
}

TEST(Doubts, ASizeAndAKBesideTheMovesAreHeeded) {
  for (const char* text :
       {R"({"rows": 7.0, "columns": 8.0, "inarow": 5, "moves": "4453"})",
        R"({"config": {"boardWidth": 8, "boardHeight": 7, "win_length": 5}, "moves": "4453"})",
        R"({"options": {"size": [8, 7], "connect": 5}, "moves": "4453"})",
        "https://example.org/?pos=4453&w=8&h=7&connect=5", "https://example.org/?board=8x7&inarow=5&pos=4453",
        "width,height,n_in_row,moves\n8,7,5,4453\n", "board_size,connect,moves\n8x7,5,4453\n"}) {
    EXPECT_TRUE(rules_in(text) == (Rules{{8, 7}, 5})) << text;
    EXPECT_TRUE(holds(cause_of(text, {.size = Size{}}), "--board says 7x6")) << text;
  }
}

TEST(Doubts, AFieldThatSpeaksAgainstADefaultNeedsItsFlag) {
  EXPECT_TRUE(holds(cause_of("k,moves\n5,4453\n"), "--connect"));
  EXPECT_EQ(rules_in("k,moves\n5,4453\n", {.connect = 4}).connect, 4);
  EXPECT_EQ(game_in("k,width,moves\n4,7,4453\n"), "4453");
  EXPECT_TRUE(holds(cause_of(R"({"width": 8, "moves": "4453"})"), "--board"));
  EXPECT_TRUE(holds(cause_of(R"({"gravity": false, "moves": "a1"})"), "--no-gravity"));
  EXPECT_TRUE(holds(cause_of(R"({"no_gravity": true, "moves": "a1"})"), "--no-gravity"));
  EXPECT_TRUE(holds(cause_of(R"({"zero_based": true, "moves": "3342"})"), "--zero-based"));
  EXPECT_EQ(game_in(R"({"gravity": true, "no_gravity": false, "zero_based": false, "moves": "44"})"), "44");
  EXPECT_TRUE(holds(cause_of("size,moves\n6x7,4453\n"), "--board"));
  EXPECT_EQ(game_in("size,moves\n6x7,4457\n", {.size = Size{}}), "4457");
  for (const char* text : {"board,turn\n..../XO..,o\n", R"({"board": [[0,0,0,0],[1,2,0,0]], "to_move": 2})"})
    EXPECT_TRUE(holds(cause_of(text), "--first-player")) << text;
  EXPECT_EQ(game_in("board,turn\n..../XO..,o\n", {.first_player = "O"}), "21");
  EXPECT_EQ(game_in("board,turn\n..../XO..,x\n"), "12");
  EXPECT_EQ(game_in("board,turn\n..../X...,o\n"), "1");
}

TEST(Doubts, WhatStandsBesideAListIsNoMove) {
  for (const char* text : {"4 4 5 3,1", "1,4 4 5 3", "4,4,5,3;1", "4 4 5 3\t1", "1:4 2:4 3:5", "1,4 2,4 1,5",
                           "4 6, 4 5", "3 3 4 2 1-0"})
    EXPECT_TRUE(holds(cause_of(text), "the divider changes")) << text;
  for (const char* text : {"[4,4,7], 1", "[4,7] [4,4]", "d1 d2 (e1 c1) f1"})
    EXPECT_TRUE(holds(cause_of(text), "one pair of brackets")) << text;
  EXPECT_TRUE(holds(cause_of("g1,ddec"), "not both"));
  EXPECT_TRUE(holds(cause_of("44 11 2"), "--scores"));
  EXPECT_TRUE(holds(cause_of("33 0", {.zero_based = true}), "--scores"));
  EXPECT_EQ(game_in("4-4-5-3"), "4453");
  EXPECT_EQ(game_in("4 4, 5 3, 6"), "44536");
  EXPECT_EQ(game_in("4 4 5 3,1", {.scores = false}), "44531");
  EXPECT_EQ(answer_to("legal --batch --column 1", "4 4 5 3,1\n"), "yes 4453\n");
  EXPECT_EQ(answer_to("legal --batch --column 2", "ann,ddec\nbob,ddee\n"), "yes 4453\nyes 4455\n");
}

TEST(Doubts, AnotherNotationIsNoIllegalGame) {
  EXPECT_THROW((void)referee("44 53"), InputError);
  EXPECT_THROW((void)referee("R4 Y4 R5"), InputError);
  EXPECT_THROW((void)referee("4453", {.size = Size{10, 6}}), InputError);
  EXPECT_THROW((void)referee("d4,h8", {.connect = 5, .gravity = false}), InputError);
  EXPECT_EQ(referee("88").bad_move, 1);
  EXPECT_EQ(referee("[3, 100]", {.zero_based = true}).bad_move, 2);
}

TEST(Doubts, CellsThatFitTicTacToeNeedTheSize) {
  EXPECT_TRUE(holds(cause_of("b2,a1", {.gravity = false}), "--board 3x3"));
  EXPECT_THROW((void)referee("a1,b1,a2,b2,a3", {.gravity = false}), InputError);
  EXPECT_EQ(referee("b2,a1", {.gravity = false}).outcome, Outcome::ongoing);
  EXPECT_EQ(rules_in("b2,a1", {.connect = 4, .gravity = false}).size, Size{});
  EXPECT_TRUE(holds(cause_of("X X\nO O\nX O\n", {.connect = 3, .gravity = false}), "may be cells"));
}

TEST(Doubts, AFrameIsNoRow) {
  const std::string rows = "| X | O | X |\n| O | X | O |\n| X |   |   |\n";
  const std::string markdown = "|   |   |   |\n|---|---|---|\n" + rows;
  EXPECT_EQ(rules_in(markdown, {.gravity = false}).size, (Size{3, 3}));
  EXPECT_EQ(rules_in(markdown, {.size = Size{3, 4}, .gravity = false}).size, (Size{3, 4}));
  EXPECT_TRUE(holds(cause_of(markdown), "a header or a row"));
  EXPECT_EQ(rules_in(" _ _ _ _\n|_|_|_|_|\n|X|O|_|_|\n").size, (Size{4, 2}));
  EXPECT_THROW((void)read_position(" .  .  .  .\n B  W  .  .\n\nWhite is to move here\n"), InputError);
}

TEST(Doubts, CountsUnderAHeaderAreNoGames) {
  for (const char* table :
       {"game,winner\n1,red\n2,yellow\n", "game,score\n1,5\n2,3\n", "moves,outcome\n12,red\n35,red\n",
        "game,move\n1,4\n1,4\n1,5\n", "game,date\n1231,x\n1232,y\n", "name,elo\nann,1534\nbob,1622\n",
        "game,sequence\n1234,4453\n2345,4455\n", "match_id,winner\n1234,a\n2345,b\n",
        "match,by\n1234,a\n1235,b\n", "column,score,reasons,line\n1,-5,misses-win,1 3 4 3\n"}) {
    const harness::Result result = run_words("legal --batch", table);
    EXPECT_EQ(result.out, "") << table;
    EXPECT_TRUE(holds(result.err, "--column")) << table;
  }
  EXPECT_EQ(answer_to("legal --batch --column game", "game,winner\n1,red\n"), "yes 1\n");
  EXPECT_EQ(answer_to("legal --batch", "n,log,winner\n1,4453,1\n2,4455,2\n"), "yes 4453\nyes 4455\n");
  EXPECT_EQ(answer_to("legal --batch --connect 2", "game,a1,a2,b1,b2\n3,x,o,b,b\n"), "yes 11\n");
  EXPECT_EQ(run_words("legal --batch", "some,words\n").status, 2);
}

TEST(Doubts, StrayCharactersAreNotTheEmptyBoard) {
  for (const std::string line : {",", ";;", "{}", "-2", "\xFF\xFE"})
    EXPECT_EQ(run_words("solve --batch --no-cache", "4453\n" + line + '\n').out, "4453 -2\nerror\n") << line;
  EXPECT_EQ(run_words("legal --batch", "moves,score\n44,1\n\xFF\xFE,1\n").out, "yes 44\nerror\n");
  EXPECT_EQ(game_in("[]"), "");
}

TEST(Doubts, AZeroBesideAnotherEmptyCellMayBeTheFirstStone) {
  const std::string board = "[[0,None,None],[None,None,None],[None,None,None]]";
  EXPECT_TRUE(holds(cause_of(board, {.gravity = false}), "--empty"));
  EXPECT_EQ(game_in(board, {.gravity = false, .empty = "."}), "a3");
}

TEST(Doubts, NumberedColumnsAreTheCellsWhateverStandsBesideThem) {
  const std::string command = "legal --batch --board 2x2 --connect 2";
  EXPECT_EQ(answer_to(command, "p4,won,p3,p2,p1\n2,1,1,0,0\n"), "yes 12\n");
  EXPECT_EQ(run_words(command, "p1,p2,p3,p4,won\nNaN,0,0,1,2\n").out, "error\n");
  EXPECT_EQ(run_words(command, "pos1,pos2,pos3,pos4\n0,0,1,(1)\n").out, "error\n");
  EXPECT_EQ(run_words(command, "p2,p3,p4,won\n0,0,1,2\n").out, "");
}

TEST(Doubts, SlidingBoardsTakeTheSameFlagsAndFields) {
  const std::string table = "id,k,board\na,3,WWO/BOW\n";
  for (const std::string command : {"shortest", "shortest --batch"}) {
    EXPECT_TRUE(holds(run_words(command, "k,board\n3,BWBO/WBWB/BWBW/WBWO\n").err, "--connect"));
    EXPECT_TRUE(holds(run_words(command, R"({"k": 3, "board": "BWBO/WBWB/BWBW/WBWO"})").err, "--connect"));
  }
  EXPECT_EQ(answer_to("shortest --batch --connect 3 --first black --column 3 --keep id --format csv", table),
            "id,board,distance\na,WWO/BOW,2\n");
  EXPECT_EQ(answer_to("board --empty -1 --bottom-row-first", "[[0,1,-1],[-1,-1,1]]"), "OOW/BWO\n");
}

TEST(Limits, AVeryLongGameHeedsAStop) {
  std::string moves;
  for (int move = 0; move < 2000; ++move) moves += std::to_string((move % 1000) + 1) + ',';
  std::stop_source source;
  const ReadOptions options{.size = Size{1000, 2}, .connect = 3};
  EXPECT_EQ(referee(moves, options, {.stop = source.get_token()}).outcome, Outcome::draw);
  source.request_stop();
  EXPECT_THROW((void)referee(moves, options, {.stop = source.get_token()}), Interrupted);
}

TEST(ReadingBack, WordsBringTheirRules) {
  for (const std::string command : {"solve --no-cache", "review --no-cache", "explain --no-cache"}) {
    EXPECT_TRUE(rules_in(answer_to(command + " --board 5x4 --connect 3 2234")) == (Rules{{5, 4}, 3}))
        << command;
    EXPECT_EQ(game_in(answer_to(command + " --board 3x3 --no-gravity b2,a1")), "b2,a1") << command;
  }
}

TEST(ReadingBack, LinesOfTextAreTheGamesOfTheirCsv) {
  for (const std::string rules : {" --board 5x4 --connect 3", " --board 3x3 --no-gravity"}) {
    for (const std::string command : {"dataset -n 40", "puzzles --win-in 2 -n 5"}) {
      const std::string games =
          answer_to("legal --batch --column moves" + rules, answer_to(command + rules + " --format csv"));
      EXPECT_EQ(answer_to("legal --batch" + rules, answer_to(command + rules)), games) << command << rules;
    }
  }
  const std::string rules = " --board 5x4 --connect 3";
  EXPECT_EQ(answer_to("legal --batch" + rules,
                      answer_to("review --batch --no-cache" + rules, "2234\n1 2 1 2 1\n3\n")),
            "yes 2234\nyes 12121\nyes 3\n");
  std::string flat = "[1, 2";
  for (int i = 2; i < Size{}.cells(); ++i) flat.insert(1, "0, ");
  EXPECT_EQ(game_in(flat + "] 2"), "67");
}

TEST(ReadingBack, ScoresThatLookLikeCells) {
  EXPECT_EQ(answer_to("legal --batch", " -2 -1 0 1 0 -1 -2\n12 -2 0 -1 -2 -2 -2 -2\n"), "yes\nyes 12\n");
}

TEST(ReadingBack, ARowOfJsonKeepsItsOwnK) {
  const std::string json = answer_to("legal --batch --format json", "connect,moves\n4,12121\n3,12121\n");
  EXPECT_EQ(answer_to("referee --batch", json), "ongoing 5\nblack 5\n");
}

TEST(ReadingBack, SlidingBoardsInEveryFormat) {
  const std::string board = "BWBO/WBWB/BWBW/WBWO\n";
  for (const std::string format : {" --format csv", " --format json"}) {
    EXPECT_EQ(answer_to("board", answer_to("shortest" + format, board)), board) << format;
    EXPECT_EQ(answer_to("board", answer_to("board" + format, board)), board) << format;
    EXPECT_EQ(answer_to("shortest --batch", answer_to("shortest --batch" + format, board + board)), "5\n5\n");
  }
  const std::string of_three = answer_to("shortest --connect 3 --format json", board);
  EXPECT_TRUE(holds(run_words("shortest", of_three).err, "--connect"));
}

}  // namespace
}  // namespace inarow
