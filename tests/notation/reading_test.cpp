#include <gtest/gtest.h>

#include "harness/errors.hpp"
#include "inarow/board.hpp"
#include "inarow/errors.hpp"
#include "notation/grid.hpp"
#include "notation/scanner.hpp"

namespace inarow {
namespace {

struct Refusal {
  std::string text;
  std::string_view message;
};

void expect_refusals(const std::function<void(const std::string&)>& read,
                     const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    EXPECT_EQ(harness::message_of<InputError>([&] { read(refusal.text); }), refusal.message);
  }
}

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST(ReadingBoards, EveryWayOfTypingGivesTheSameBoard) {
  for (const char* typed : {"BWO\nWOB\n", "BWO\r\nWOB", "\uFEFFBWO\rWOB\r", "\n\n BWO  \n \t\nWOB\n\n",
                            "B W O\nW\tO\tB", "B,W,O,\nW, O, B", "bw0\nw.b", "ＢＷＯ\nｗ，０　Ｂ",
                            "BW。\nW．B", "BWO/WOB\n", "B W O / W O B", "BWO／WOB", "BWO WOB", "BWO, WOB"}) {
    EXPECT_EQ(to_string(parse_board(typed)), "BWO/WOB") << typed;
  }
}

TEST(ReadingBoards, TheTopRowComesFirstAndOneRowOrColumnIsABoard) {
  EXPECT_EQ(parse_board("BO/OW").at({2, 1}), Colour::black);
  EXPECT_EQ(to_string(parse_board("B W O").size()), "3x1");
  EXPECT_EQ(to_string(parse_board("BWO").size()), "3x1");
  EXPECT_EQ(to_string(parse_board("B/W/O").size()), "1x3");
  EXPECT_THROW((void)parse_board("BWOBWOBWO"), InputError);  // It may be a flat 3x3.
  EXPECT_EQ(parse_board(repeated(repeated("B", max_side) + "\n", 2)).size().width, max_side);
  EXPECT_EQ(parse_board(repeated("BW\n", max_side)).size().height, max_side);
}

TEST(ReadingBoards, AFaultHasItsPlaceAndCause) {
  expect_refusals(
      [](const std::string& text) { (void)parse_board(text); },
      {{" \n", "line 1, column 1: the input is empty; expected a board"},
       {"BWO\n\nWB\nBBB", "line 3, column 3: this row has only 2 of the first row's 3 cells"},
       {"BW/WBO", "line 1, column 6: this row has more than the first row's 2 cells"},
       {"BWO WB", "line 1, column 7: this row has only 2 of the first row's 3 cells"},
       {"ＢＷ\r\nＷx", "line 2, column 2: 'x' is not a cell; write B, W or O"},
       {"B?", "line 1, column 2: '?' is not a cell; write B, W or O"},
       {"B红", "line 1, column 2: '红' (U+7EA2) is not a cell; write B, W or O"},
       {"B\xE9", "line 1, column 2: the byte 0xE9 (not UTF-8) is not a cell; write B, W or O"},
       {"B,,W\nW,,B", "line 1, column 3: no cell before ','; write O for an empty cell"},
       {"BW//WB", "line 1, column 4: a row is missing before '/'"},
       {"BW/WB/", "line 1, column 7: a row is missing after '/'"},
       {"BW/WB\n\nBW/WB", "line 3, column 1: leftover text after the board; --batch reads a board a line"},
       {repeated("B", 1001), "line 1, column 1001: a board may have at most 1000 columns"},
       {repeated("B\n", 1001), "line 1001, column 1: a board may have at most 1000 rows"}});
}

TEST(ReadingBoards, AKnownSizeFoldsOneRowAndRefusesAnyOther) {
  const text::GridRules rules{.allow_free = true, .size = Size{3, 2}};
  for (const char* typed : {"BW?WOB", "B W ? W O B", "BW? WOB", "BW?/WOB"}) {
    EXPECT_EQ(text::parse_grid(typed, rules).symbols, "BW?WOB") << typed;
  }
  expect_refusals([&](const std::string& text) { (void)text::parse_grid(text, rules); },
                  {{"BWO\n", "line 1, column 4: the board has 1 row, but needs 2"},
                   {"BW\nWB", "line 1, column 3: this row has only 2 of 3 cells"},
                   {"BWOB\nWB", "line 1, column 4: this row has more than 3 cells"},
                   {"BWO\nWOB\nB", "line 3, column 1: leftover text after the board's 2 rows"},
                   {"BWOWOBB", "line 1, column 7: leftover text after the board's 2 rows"}});
}

TEST(ReadingSizes, TakesWidthByHeight) {
  for (const char* typed : {"7x6", "7X6", " 7 x 6\n", "7×6", "7*6", "７ｘ６"}) {
    EXPECT_EQ(to_string(parse_size(typed)), "7x6") << typed;
  }
  expect_refusals([](const std::string& text) { (void)parse_size(text); },
                  {{"7", "line 1, column 2: expected 'x' and the height, as in 7x6"},
                   {"7x", "line 1, column 3: the height is missing"},
                   {"0x6", "line 1, column 1: the width must be from 1 to 1000, not 0"},
                   {"7x4294967302", "line 1, column 3: the height must be from 1 to 1000, not 4294967302"},
                   {"7x6x5", "line 1, column 4: leftover text, starting with 'x'"}});
}

TEST(ReadingGames, TakesDigitsOrSeparatedNumbers) {
  for (const char* typed : {"4453", " 4453\r\n", "4,4,5,3", "4 4 5 3", "４４５３"}) {
    EXPECT_EQ(to_string(parse_game(typed, {7, 6}, 4)), "4453") << typed;
  }
  EXPECT_TRUE(parse_game("", {7, 6}, 4).moves().empty());
  EXPECT_EQ(parse_game("11", {12, 6}, 4).moves(), std::vector<int>{11});
  EXPECT_EQ(to_string(parse_game("10 4", {10, 6}, 4)), "10,4");
  expect_refusals(
      [](const std::string& text) { (void)parse_game(text, {7, 6}, 4); },
      {{"448", "line 1, column 3: a column must be from 1 to 7, not 8"},
       {"40", "line 1, column 2: a column must be from 1 to 7, not 0; for columns from 0, give --zero-based"},
       {"4a", "line 1, column 2: expected a column, found 'a'"},
       {"1111111", "line 1, column 7: column 1 is full"},
       {"1,2,1,2,1,2,1,2", "line 1, column 15: the game ended at move 7"},
       {"4453 22", "line 1, column 1: a column must be from 1 to 7, not 4453"}});
}

TEST(ReadingNumbers, AFaultHasItsPlaceAndCause) {
  const auto read_two = [](const std::string& text) {
    text::Scanner scanner(text);
    scanner.integer("the row", 1, 4);
    scanner.integer("the column", 1, 4);
    scanner.expect_end();
  };
  expect_refusals(read_two, {{"", "line 1, column 1: the input is empty; expected the row"},
                             {"2\n\n", "line 1, column 2: the column is missing"},
                             {"2\n-1", "line 2, column 1: the column must be from 1 to 4, not -1"},
                             {"2.5 3", "line 1, column 2: expected the column, found '.'"},
                             {"18446744073709551617 1",
                              "line 1, column 1: the row must be from 1 to 4, not 18446744073709551617"},
                             {"2 3\n\n4", "line 3, column 1: leftover text, starting with '4'"}});
}

}  // namespace
}  // namespace inarow
