// The sample files and the rules of docs/input.md.
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "harness/matchers.hpp"
#include "inarow/count.hpp"
#include "inarow/notation.hpp"
#include "notation/examination.hpp"
#include "notation/file.hpp"

namespace inarow {
namespace {

using harness::holds;

const ReadOptions from_zero{.zero_based = true};
const ReadOptions tic_tac_toe{.size = Size{3, 3}, .connect = 3, .gravity = false};

// Most boards here are too small for the default K.
Reading read_small(std::string_view text, ReadOptions options) {
  if (!options.connect) options.connect = 4;
  return read_position(text, options);
}

std::string board_of(std::string_view text, const ReadOptions& options = {}) {
  return to_string(read_small(text, options).game.board());
}

std::string moves_of(std::string_view text, const ReadOptions& options = {}) {
  const Reading reading = read_small(text, options);
  return reading.from_moves ? write_moves(reading.game.moves(), reading.game.rules()) : "a board";
}

std::string refusal(std::string_view text, const ReadOptions& options = {}) {
  return harness::message_of<InputError>([&] { (void)read_small(text, options); });
}

std::string notes_of(std::string_view text, const ReadOptions& options = {}) {
  std::string all;
  for (const Message& note : read_small(text, options).notes) all += note.text + '\n';
  return all;
}

TEST(Notations, EverySampleFileIsTheSamePositionWithoutANote) {
  const std::string expected = board_of("44536");
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(harness::data_path("notations"))) {
    if (file.is_directory()) continue;
    SCOPED_TRACE(file.path().string());
    const ReadOptions options{.zero_based = file.path().stem() == "list"};
    const std::string text = harness::read_file(file.path());
    EXPECT_EQ(board_of(text, options), expected);
    EXPECT_EQ(notes_of(text, options), "");
    EXPECT_EQ(
        board_of("\uFEFF\r\n" + text + "\r\n\x1A\r\n", {.size = Size{}, .zero_based = options.zero_based}),
        expected);
    ++files;
  }
  EXPECT_EQ(files, 23);
}

TEST(Notations, OtherDrawingsOfOneBoard) {
  for (const char* text :
       {"空空空\n白空空\n黑黑空",
        "...\n○..\n●●.",
        "⚫⚫⚫\n🟡⚫⚫\n🔴🔴⚫\n1️⃣2️⃣3️⃣",
        "[ ][ ][ ]\n[O][ ][ ]\n[X][X][ ]",
        "[[' ', ' ', ' '], ['O', ' ', ' '], ['X', 'X', ' ']]",
        R"(["   ", "O  ", "XX "])",
        "array([[0, 0, 0],\n [2, 0, 0],\n [1, 1, 0]], dtype=int8)",
        "board = [0 0 0\n-1 0 0\n1 1 0];",
        R"([[null,null,null],["yellow",null,null],["red","red",null]])",
        "{'board': [[0,0,0],[2,0,0],[1,1,0]]}",
        "   0  1  2\n0  0  0  0\n1  2  0  0\n2  1  1  0",
        ",0,1,2\n0,0,0,0\n1,2,0,0\n2,1,1,0",
        "000\n200\n110",
        "000/200/110",
        "000 200 110",
        "┌─┬─┬─┐\n│ │ │ │\n├─┼─┼─┤\n│O│ │ │\n├─┼─┼─┤\n│X│X│ │\n└─┴─┴─┘",
        "---\nO--\nXX-",
        "- - -\nO - -\nX X -\n-----",
        "|   | a | b | c |\n|---|---|---|---|\n| 3 | . | . | . |\n| 2 | O | . | . |\n| 1 | X | X | . |",
        "```\n...\n0..\nXX.\n```",
        "\".\";\".\";\".\"\n\"W\";\".\";\".\"\n\"B\";\"B\";\".\"",
        " .  .  .\n W  .  .\n[B][B] .\n 1  2  3"}) {
    EXPECT_EQ(board_of(text), "OOO/WOO/BBO") << text;
  }
}

TEST(Notations, BlanksOutsideTheBars) {
  const ReadOptions any_size{.connect = 3, .gravity = false};
  EXPECT_EQ(board_of(" X |   |\n---+---+---\n   | O |\n---+---+---\n   |   | X", any_size), "BOO/OWO/OOB");
  EXPECT_EQ(board_of("_|_|_\n_|X|_\n | | ", tic_tac_toe), "OOO/OBO/OOO");
  const char* middle = "   |   |\n   | X |\n   |   |";
  EXPECT_TRUE(holds(refusal(middle, any_size), "--board"));
  EXPECT_EQ(board_of(middle, tic_tac_toe), "OOO/OBO/OOO");
}

TEST(Notations, OIsAStoneOnlyBesideAnX) {
  EXPECT_EQ(board_of(".../OX."), "OOO/WBO");
  EXPECT_TRUE(holds(refusal(".../OB."), "give --empty . or --empty O"));
  EXPECT_EQ(board_of(".../OB.", {.empty = "O"}), "OOO/OBO");
  EXPECT_EQ(board_of(".../OB.", {.first_player = "B", .empty = "."}), "OOO/WBO");
  EXPECT_TRUE(holds(refusal("___/_O_"), "--empty"));
  EXPECT_EQ(notes_of("OOO/OBO"), "");
  EXPECT_EQ(board_of("___/_O_", {.first_player = "o"}), "OOO/OBO");
}

TEST(Notations, WhoStarted) {
  EXPECT_EQ(board_of(".../OXO"), "OOO/BWB");
  EXPECT_TRUE(holds(notes_of(".../OXO"), "O has more stones"));
  EXPECT_EQ(board_of("000/210"), "OOO/WBO");
  EXPECT_EQ(board_of(".../XO.", {.first_player = "O"}), "OOO/WBO");
  EXPECT_EQ(refusal(".../RB."), "either R or B may have started; say which with --first-player");
  EXPECT_EQ(board_of(".../RB.", {.first_player = "blue"}), "OOO/WBO");
  EXPECT_EQ(board_of("⚪⚪/🟡🔴", {.first_player = "🔴"}), "OO/WB");
  EXPECT_EQ(board_of("R../Y.."), "WOO/BOO");
  EXPECT_TRUE(holds(refusal("X../O.."), "if O had started: --first-player O"));
  EXPECT_TRUE(holds(refusal("OOO/WOO"), "--first-player W"));
  EXPECT_EQ(board_of("OOO/WOO", {.first_player = "W"}), "OOO/BOO");
  EXPECT_TRUE(holds(refusal(".../XO.", {.first_player = "R"}), "no such stone"));
  EXPECT_TRUE(holds(refusal(".../XO.", {.first_player = "Q"}), "not 'Q'"));
  EXPECT_EQ(refusal("RY./RXR"), "line 1, column 6: 'X' does not go with the other stones on the board");
}

TEST(Notations, AFlatBoard) {
  const std::string flat = std::string(41, 'O') + 'B';
  EXPECT_EQ(parse_board(flat).size(), (Size{7, 6}));
  EXPECT_EQ(read_position(flat, {.size = Size{42, 1}}).game.board().size(), (Size{42, 1}));
  EXPECT_EQ(read_position(flat, {.size = Size{6, 7}}).game.board().size(), (Size{6, 7}));
  EXPECT_EQ(board_of("[0,0,0,\n0,2,1,0,0]", {.size = Size{4, 2}}), "OOOO/WBOO");
  EXPECT_EQ(board_of("x,o,b,b,b,b,draw", {.size = Size{3, 2}}), "WOO/BOO");
  EXPECT_EQ(board_of("x,o,b,b,b,b,b,b,b,negative", tic_tac_toe), "BWO/OOO/OOO");
  EXPECT_TRUE(holds(refusal(flat.substr(1)), "these 41 cells"));
  EXPECT_TRUE(holds(refusal(R"({"board": [0, 0, 0, 1]})"), "--board"));
  EXPECT_EQ(refusal(flat, {.size = Size{5, 4}}), "the board is 42x1, but --board says 5x4");
}

TEST(Notations, ColumnsFromZero) {
  EXPECT_EQ(moves_of("3340", from_zero), "4451");
  EXPECT_EQ(moves_of("d1 d2", from_zero), "44");
  EXPECT_EQ(moves_of("https://example.org/?a=1&pos=44#b", from_zero), "44");
  EXPECT_EQ(moves_of("0\n1\n2\n", from_zero), "123");
  for (const char* text : {"[3, 0]", "30", "0", "0 0 0", "7 0"})
    EXPECT_TRUE(holds(refusal(text), "--zero-based"));
  EXPECT_EQ(refusal("37", from_zero), "line 1, column 2: a column must be from 0 to 6, not 7");
  EXPECT_EQ(refusal("0000000", from_zero), "line 1, column 7: column 0 is full");
  EXPECT_EQ(write_moves(read_position("10,1", {.size = Size{10, 2}}).game.moves(), {{10, 2}}, true), "9,0");
}

TEST(Notations, LinesAreNotJoinedSilently) {
  EXPECT_TRUE(holds(refusal("7 6\n4 4 5 3 6"), "--batch"));
  EXPECT_TRUE(holds(refusal("1 2\n2 1"), "--board"));
  EXPECT_EQ(board_of("1 2\n2 1", {.size = Size{2, 2}}), "BW/WB");
  EXPECT_EQ(moves_of("1\n2\n2"), "122");
  EXPECT_TRUE(holds(refusal("4453\n4455"), "--batch"));
  EXPECT_TRUE(holds(refusal("..\nX.\n\n..\n.X"), "--batch"));
  EXPECT_TRUE(holds(refusal("..\n..\n\n..\n.X"), "--batch"));
  EXPECT_TRUE(holds(refusal("[[0,0],[0,1]]\n[[0,0],[1,0]]"), "--batch"));
  EXPECT_EQ(notes_of("..\n\n..\n\n.X") + notes_of("[4,\n7]") + notes_of("1. d1 d2\n2. e1"), "");
}

TEST(Notations, ListsOfMoves) {
  for (const char* text : {"4,4,5,", "4;4;5", "(4, 4, 5)", "4-4-5", "\"445\"", "['4', '4', '5']", "D1,D2,E1",
                           "d1d2e1", "1.d1 d2 2.e1", "1. 4 4 2. 5", "d d e"}) {
    EXPECT_EQ(moves_of(text, {.one_based = true}), "445") << text;
  }
  EXPECT_EQ(moves_of("[]"), "");
  EXPECT_EQ(moves_of("bb", {.size = Size{}}), "22");
  EXPECT_EQ(moves_of("b2,a1,c3", tic_tac_toe), "b2,a1,c3");
  EXPECT_EQ(moves_of("aa1 z30", {.size = Size{30, 30}, .gravity = false}), "aa1,z30");
  EXPECT_EQ(refusal("4,,5"), "line 1, column 3: a move is missing before ','");
  EXPECT_EQ(refusal("d1 d3"), "line 1, column 4: d3 has an empty cell below it");
  EXPECT_EQ(refusal("1. d1 d2 3. e1"), "line 1, column 10: expected the move number 2");
  EXPECT_EQ(refusal("A_Red B_Red"), "line 1, column 7: it is not the turn of Red");
  EXPECT_EQ(refusal("b2 b2", tic_tac_toe), "line 1, column 4: b2 is not empty");
  EXPECT_EQ(refusal("5", tic_tac_toe), "line 1, column 1: expected a cell such as b2, found '5'");
  EXPECT_EQ(refusal("44黑"), "line 1, column 3: expected a column, found '黑' (U+9ED1)");
}

TEST(Notations, OurOwnOutput) {
  for (const char* text : {"445 2", "445 -2 3 6", "445 1 -1000 0 2 -3 1 1", "4,4,5 -2", "4 4 5 -2",
                           "[4, 4, 5] 2", "dde 0", "445 unknown", "yes 445", "moves,score\n\"4,4,5\",2\n"}) {
    EXPECT_EQ(moves_of(text, {.one_based = true}), "445") << text;
  }
  for (const char* text :
       {"OOO/BWB 123", "OOO/BWB -1", "OOO/BWB 0", "000/121 1", "board,game\nOOO/BWB,123"}) {
    EXPECT_EQ(board_of(text), "OOO/BWB") << text;
  }
  for (const char* text : {"4,4 2", "44 2"}) {
    EXPECT_TRUE(holds(refusal(text), "the 2 is a move or a score"));
    EXPECT_EQ(moves_of(text, {.scores = true}), "44");
  }
  EXPECT_EQ(moves_of("4,4 2", {.scores = false}), "442");
  EXPECT_EQ(moves_of("4 2"), "42");
  EXPECT_EQ(moves_of("10,4 2", {.size = Size{10, 4}}), "10,4");
  EXPECT_THROW((void)parse_game("4,4 2", {}, 4), InputError);
  EXPECT_EQ(board_of("BWO 12"), "BWO");
  EXPECT_EQ(board_of("OOO/OBO/WOO b2,a1", tic_tac_toe), "OOO/OBO/WOO");
  EXPECT_EQ(moves_of("b2,a1 0 c3", tic_tac_toe), "b2,a1");
  EXPECT_EQ(moves_of("yes") + moves_of(" -1"), "");
  EXPECT_EQ(refusal("no a floating stone"), "not a position: a floating stone");
  EXPECT_TRUE(holds(refusal("44 53"), "not 44"));
  EXPECT_TRUE(holds(refusal("000 012 12"), "this row has only 2"));
}

// Each run of lines arrives by itself. A refusal is '?'.
std::string file_of(const std::vector<std::string>& runs, const ReadOptions& options = {.connect = 4}) {
  text::PositionFile file(options, {});
  std::string games;
  std::size_t number = 1;
  for (const std::string& run : runs) {
    std::vector<text::Line> lines = text::split_lines(run, number);
    number += lines.size();
    file.take(lines, true);
    for (const text::Line& line : lines) {
      try {
        const Reading reading = text::to_reading(file.examine(line, {}), line.text);
        games += reading.from_moves ? to_string(DropGame(reading.game)) : to_string(reading.game.board());
      } catch (const InputError&) {
        games += '?';
      }
      games += ' ';
    }
  }
  return games;
}

TEST(Notations, ALayoutBelongsToAFile) {
  EXPECT_EQ(file_of({"7 2\n44536 2\n 1"}), "7 44536  ");
  EXPECT_EQ(file_of({"7 2\n4453\n 1"}), "72 4453 1 ");
  EXPECT_EQ(file_of({"7 2\n3 0"}), "? ? ");
  EXPECT_EQ(file_of({"7 2\n4453\n4453 -2\n4 4 5 3"}), "? 4453 4453 ? ");
  EXPECT_EQ(file_of({"4453\n7 2", "4453 -2"}), "4453 72 ? ");
  EXPECT_EQ(file_of({"4 4 5 3 2", "4 4 5 3 -2"}), "44532 ? ");
  EXPECT_EQ(file_of({"[4,4]\n[7,1]"}), "44 71 ");
  EXPECT_EQ(file_of({"[4,4]\n[7,1]\n[0,1]"}), "? ? ? ");
  EXPECT_EQ(file_of({"../XO\n../.X"}), "OO/BW OO/OB ");
  EXPECT_EQ(file_of({"../XO\nX./O."}), "OO/BW ? ");
  EXPECT_EQ(file_of({".../XO.\n.../OXO"}), "? OOO/BWB ");
  EXPECT_EQ(file_of({".../XO.", ".../OXO"}), "OOO/BWO ? ");
  EXPECT_EQ(file_of({"[[2,1],[1,2]]"}), "WB/BW ");
  EXPECT_EQ(file_of({"[[2,1],[1,2]]\n[[1,0],[0,0]]"}), "? ? ");
  EXPECT_EQ(file_of({"moves,score\n7,2\n,1\n4 4,1"}), "7  44 ");
  EXPECT_EQ(file_of({"note,moves\n\"a", "b\",44\n"}), "44 ");
  EXPECT_EQ(file_of({"id,moves\na,44\nid,moves\nb,45\nmoves,id\n44,1"}), "44 45 ? ? ");
  EXPECT_EQ(file_of({".......\n...X..."}), "? ? ");
}

TEST(Notations, AnArrayOfNumbers) {
  const auto read = [](const std::vector<int>& cells, ReadOptions options = {}) {
    options.connect = 3;
    return to_string(read_position(cells, {3, 2}, options).game.board());
  };
  EXPECT_EQ(read({2, 0, 0, 1, 1, 0}), "WOO/BBO");
  EXPECT_EQ(read({1, 0, 0, -1, -1, 0}), "WOO/BBO");
  EXPECT_EQ(read({1, 1, 0, 2, 0, 0}, {.bottom_row_first = true}), "WOO/BBO");
  EXPECT_EQ(read({1, -1, -1, 0, 0, -1}, {.empty = "-1"}), "WOO/BBO");
  EXPECT_EQ(read({1, 9, 9, 0, 0, 9}, {.empty = "9"}), "WOO/BBO");
  EXPECT_EQ(read({1, 0, 0, 2, 0, 0}, {.first_player = "any"}), "WOO/BOO");
  EXPECT_EQ(read({0, 0, 0, 1, -1, 0}, {.to_move = "-1"}), "OOO/WBO");
  EXPECT_EQ(read({0, 0, 0, 0, -1, 0}, {.to_move = "1"}), "OOO/OBO");
  EXPECT_EQ(harness::message_of<InputError>([&] { read({0, 0, 0, 3, 0, 0}); }),
            "a cell must be 0, 1, 2 or -1, not 3");
  EXPECT_THROW(read({0, 0, 0, 1, 2, 0}, {.first_player = "any"}), InputError);
  EXPECT_THROW(read({0, 0, 0, 1, 2, -1}), InputError);
  EXPECT_THROW(read({0, 0, 0}), InputError);
}

TEST(Notations, KGoesWithoutSayingOnlyWhereItIsNoGuess) {
  EXPECT_EQ(read_position("XX./OO./...", {.gravity = false}).game.rules().connect, 3);
  EXPECT_EQ(referee("XOX/OXO/OXX", {.gravity = false}).outcome, Outcome::black);
  EXPECT_TRUE(holds(harness::message_of<InputError>([] { (void)referee("XOX/OXO/OXX"); }), "--connect"));
  EXPECT_THROW((void)referee("h8,a1", {.size = Size{15, 15}, .gravity = false}), InputError);
}

TEST(Notations, FormsBringTheirRules) {
  const auto rules_of = [](std::string_view text) { return read_position(text).game.rules(); };
  const std::string address = "http://127.0.0.1:8044/?view=play&board=5x4&connect=3&moves=1%2C2%2C3&at=2";
  EXPECT_TRUE(rules_of(address) == (Rules{{5, 4}, 3}));
  EXPECT_EQ(moves_of(address, from_zero), "12");
  EXPECT_TRUE(holds(refusal(address, {.size = Size{}}), "--board says 7x6"));
  EXPECT_TRUE(rules_of("/play?gravity=off&moves=b2") == (Rules{{3, 3}, 3, false}));
  EXPECT_EQ(moves_of("?view=play&moves=445&from=2"), "a board");
  EXPECT_THROW((void)read_position(R"({"board": [1, 2, 1]})"), InputError);
  EXPECT_TRUE(holds(refusal("https://example.org/?view=slide&board=4x4"), "holds no game"));
  const std::string record = "Piskvorky 20x15, 11:11, 0\n1,1,0\n2,15,40\nA.zip\nB.zip\n-1\n1,";
  EXPECT_TRUE(rules_of(record + "Freestyle") == (Rules{{20, 15}, 5, false}));
  EXPECT_EQ(moves_of(record + "Freestyle"), "a15,b1");
  EXPECT_THROW((void)read_position(record + "Renju"), InputError);
  EXPECT_EQ(
      board_of(
          "{'board': [['x','o'],['x','.']], 'current_player': 'o', 'is_terminal': False, 'winner': None}"),
      "BO/BW");
  EXPECT_EQ(board_of("```json\n{\"board\": \"../X.\"}\n```\n"), "OO/BO");
  EXPECT_EQ(board_of("**/X*", {.empty = "*"}), "OO/BO");
}

TEST(Notations, MillionsOfLinesAreRefusedEarly) {
  std::string lines(8'000'000, '\n');
  for (std::size_t i = 0; i < lines.size(); i += 2) lines[i] = '1';
  EXPECT_TRUE(refusal(lines).starts_with("line 100000, column 2: this is too long for one position"));
}

TEST(Notations, SlidingBoardsAndPatternsKeepTheirColours) {
  EXPECT_EQ(to_string(parse_board("[[2,2],[1,0]]")), "WW/BO");
  EXPECT_EQ(to_string(parse_board("OO/X.")), "WW/BO");
  EXPECT_EQ(to_string(parse_pattern("? .\nx o\n1 2")), "?O/BW");
  EXPECT_THROW((void)parse_board("RY/.."), InputError);
  const BoardReading reading = read_board("RY..", {.size = Size{2, 2}});
  EXPECT_EQ(to_string(reading.board), "BW/OO");
  EXPECT_EQ(reading.notes.at(0).text, "R was read as Black; --first-player chooses");
}

std::string ruling_of(std::string_view text, const ReadOptions& options = {}) {
  const Ruling ruling = referee(text, options);
  const std::string verdict =
      ruling.outcome ? std::string(to_string(*ruling.outcome)) + ' ' + std::to_string(ruling.stones)
                     : "illegal " + std::to_string(ruling.bad_move);
  return verdict + (ruling.remark ? ": " + ruling.remark->text : "");
}

TEST(Referee, Games) {
  EXPECT_EQ(ruling_of("1212121"), "black 7");
  EXPECT_EQ(ruling_of("121212199"), "black 7: 2 moves after the end were ignored");
  EXPECT_EQ(ruling_of("211131416572345677654327654322345677654321"), "white 42");
  EXPECT_EQ(ruling_of("1122", {.size = Size{2, 2}, .connect = 4}), "draw 4");
  EXPECT_EQ(ruling_of("1111111"), "illegal 7: column 1 is full");
  EXPECT_EQ(ruling_of("4 18 4 4"), "illegal 2: a column must be from 1 to 7, not 18");
  EXPECT_EQ(ruling_of("a1 a2 b2 a3 c3", tic_tac_toe), "black 5");
  EXPECT_EQ(referee("445").to_move, Colour::white);
  EXPECT_EQ(referee("1212121").to_move, std::nullopt);
  EXPECT_THROW((void)referee("40"), InputError);
}

TEST(Referee, Boards) {
  const ReadOptions three{.connect = 3};
  EXPECT_EQ(ruling_of("BBB/WBW/WWB", three), "black 9");
  EXPECT_EQ(ruling_of(".../RY.", three), "ongoing 2");
  EXPECT_EQ(ruling_of("OOO/WWW/BBB", three),
            "illegal 0: play after a win: both colours have a line; Black has a line at a1 b1 c1; White has "
            "a line at a2 b2 c2");
  EXPECT_TRUE(holds(ruling_of("BWB/WBW/BWB", three), "illegal 0: play after a win: no top stone"));
  EXPECT_EQ(ruling_of("BWB/WBW/BWB", tic_tac_toe), "black 9");
  EXPECT_TRUE(holds(ruling_of("OOB/OOW/BOW", three), "illegal 0: the stones have no alternating order"));
}

}  // namespace
}  // namespace inarow
