#include <gtest/gtest.h>

#include <set>

#include "harness/errors.hpp"
#include "inarow/board.hpp"
#include "inarow/errors.hpp"
#include "inarow/notation.hpp"
#include "notation/drawing.hpp"
#include "support/numbers/random.hpp"

namespace inarow {
namespace {

// Tries every window of `connect` cells.
std::vector<Cell> cells_in_full_windows(const Board& board, Colour colour, int connect) {
  std::set<Cell> found;
  for (int start = 0; start < board.size().cells(); ++start) {
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{-1, 1}}) {
      std::vector<Cell> window;
      for (int i = 0; i < connect; ++i) {
        const Cell cell{(start / board.size().width) + 1 + (i * step.row),
                        (start % board.size().width) + 1 + (i * step.column)};
        if (board.contains(cell) && board.at(cell) == colour) window.push_back(cell);
      }
      if (std::ssize(window) == connect) found.insert(window.begin(), window.end());
    }
  }
  return {found.begin(), found.end()};
}

Outcome outcome_by_windows(const Board& board, int connect) {
  if (!cells_in_full_windows(board, Colour::black, connect).empty()) return Outcome::black;
  if (!cells_in_full_windows(board, Colour::white, connect).empty()) return Outcome::white;
  const bool full = board.stones(Colour::black) + board.stones(Colour::white) == board.size().cells();
  return full ? Outcome::draw : Outcome::ongoing;
}

TEST(Board, RefusesSizesAndCellsOutOfRange) {
  for (const Size size : {Size{0, 1}, Size{1, -1}, Size{max_side + 1, 1}, Size{1 << 30, 1 << 30}}) {
    EXPECT_THROW(Board{size}, InputError);
  }
  Board board({3, 2});
  EXPECT_EQ(harness::message_of<InputError>([&] { (void)board.at({3, 1}); }),
            "row 3, column 1 is off the 3x2 board");
  EXPECT_THROW(board.set({1, 0}, Colour::black), InputError);
  EXPECT_THROW((void)board.has_line(Colour::black, 0), InputError);
  EXPECT_THROW(DropGame({3, 2}, 0), InputError);
}

TEST(Board, LinesAgreeWithEveryWindow) {
  support::Random random(1);
  for (int round = 0; round < 1000; ++round) {
    Board board({static_cast<int>(random.below(6)) + 1, static_cast<int>(random.below(6)) + 1});
    for (int i = 0; i < board.size().cells(); ++i) {
      if (random.below(5) == 0) continue;
      board.set({(i / board.size().width) + 1, (i % board.size().width) + 1},
                random.below(4) == 0 ? Colour::white : Colour::black);
    }
    const int connect = static_cast<int>(random.below(7)) + 1;
    for (const Colour colour : {Colour::black, Colour::white}) {
      ASSERT_TRUE(board.cells_on_lines(colour, connect) == cells_in_full_windows(board, colour, connect))
          << to_string(board) << " connect " << connect;
    }
  }
}

TEST(DropGame, RandomGamesEndAtTheFirstLineAndReadBack) {
  support::Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Size size{static_cast<int>(random.below(12)) + 1, static_cast<int>(random.below(5)) + 1};
    DropGame game(size, static_cast<int>(random.below(5)) + 1);
    for (auto moves = game.legal_moves(); !moves.empty(); moves = game.legal_moves()) {
      const Colour mover = game.to_move();
      const Cell cell = game.play(moves[random.below(moves.size())]);
      ASSERT_TRUE(game.board().at(cell) == mover && game.to_move() == opponent(mover));
      ASSERT_TRUE(cell.row == 1 || game.board().at({cell.row - 1, cell.column}));
      ASSERT_EQ(game.outcome(), outcome_by_windows(game.board(), game.connect())) << to_string(game);
    }
    ASSERT_NE(game.outcome(), Outcome::ongoing);
    ASSERT_EQ(parse_game(to_string(game), size, game.connect()).moves(), game.moves());
    // A row of nine cells or more may be a flattened board, so it needs its size.
    if (size.height > 1 || size.width < 9) {
      ASSERT_TRUE(parse_board(to_string(game.board())) == game.board());
    }
    const ReadOptions rules{.size = size, .connect = game.connect()};
    ASSERT_TRUE(read_position(to_string(game.board()), rules).game.board() == game.board());
  }
}

TEST(DropGame, AWinInTheLastCellIsNoDraw) {
  EXPECT_EQ(parse_game("211131416572345677654327654322345677654321", {7, 6}, 4).outcome(), Outcome::white);
}

TEST(DropGame, AnIllegalMoveChangesNothing) {
  DropGame game = parse_game("11", {2, 2}, 3);
  for (const int column : {0, 1, 3}) EXPECT_THROW(game.play(column), InputError);
  EXPECT_EQ(to_string(game), "11");
  EXPECT_EQ(to_string(game.board()), "WO/BO");
}

TEST(GameUndo, TakesBackAWinAndStopsAtTheEmptyBoard) {
  Game game({{3, 2}, 2});
  for (const int column : {1, 3, 1}) game.drop(column);
  game.undo();
  EXPECT_EQ(game.outcome(), Outcome::ongoing);
  EXPECT_EQ(to_string(game.board()), "OOO/BOW");
  EXPECT_TRUE(game.board().makes_line({2, 1}, Colour::black, 2));
  EXPECT_FALSE(game.board().makes_line({2, 1}, Colour::white, 2));
  game.undo();
  game.undo();
  EXPECT_THROW(game.undo(), InputError);
}

TEST(Slides, GoOneStepIntoAnEmptyCellAndNeverRoundTheEdge) {
  const Board board = parse_board("OWB/OBW/WWO");
  std::vector<std::string> reached;
  for (const Slide& slide : legal_slides(board, Colour::black))
    reached.push_back(to_string(after_slide(board, slide)));
  EXPECT_EQ(reached, std::vector<std::string>{"OWB/BOW/WWO"});
  EXPECT_EQ(legal_slides(board, Colour::white).size(), 4U);
  for (const Slide slide : {Slide{Colour::white, {2, 2}, {2, 1}}, Slide{Colour::black, {2, 2}, {3, 1}},
                            Slide{Colour::black, {2, 2}, {2, 3}}, Slide{Colour::black, {3, 3}, {3, 4}}}) {
    EXPECT_THROW((void)after_slide(board, slide), InputError);
  }
}

TEST(Drawing, BracketsTheMarkedCells) {
  const Board board = parse_board("BWO/WBO");
  EXPECT_EQ(text::draw(board, board.cells_on_lines(Colour::black, 2)), "[B] W  .\n W [B] .\n");
}

}  // namespace
}  // namespace inarow
