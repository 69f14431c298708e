#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "solve/free_minimax.hpp"
#include "solve/minimax.hpp"

namespace inarow {
namespace {

std::vector<DropPuzzle> puzzles_of(const DropPuzzleQuestion& question, const Control& control = {}) {
  std::vector<DropPuzzle> puzzles;
  const std::uint64_t made =
      make_drop_puzzles(question, [&](const DropPuzzle& puzzle) { puzzles.push_back(puzzle); }, control);
  EXPECT_EQ(made, puzzles.size());
  return puzzles;
}

TEST(DropPuzzles, HaveOneWinningColumnAndTheLengthAsked) {
  const Size size{4, 4};
  oracle::Minimax minimax(size, 3);
  for (int win_in = 1; win_in <= 4; ++win_in) {
    std::set<std::string> boards;
    for (const auto& [game, answer] :
         puzzles_of({.size = size, .connect = 3, .win_in = win_in, .puzzles = 8})) {
      const int own_stones_left = (size.cells() - static_cast<int>(game.moves().size()) + 1) / 2;
      EXPECT_EQ(minimax.column_score(game, answer), own_stones_left - win_in + 1) << to_string(game);
      DropGame image(size, 3);
      for (const int column : game.moves()) image.play(5 - column);
      boards.insert(std::min(to_string(game.board()), to_string(image.board())));
      for (const Cell cell : game.game().legal_moves()) {
        EXPECT_EQ(minimax.column_score(game, cell.column) > 0, cell.column == answer) << to_string(game);
        Board taken = game.board();
        taken.set(cell, opponent(game.to_move()));
        EXPECT_TRUE(win_in == 1 || !taken.has_line(opponent(game.to_move()), 3)) << to_string(game);
      }
    }
    EXPECT_EQ(boards.size(), 8U);
  }
}

TEST(WinPuzzles, WithoutGravityHaveOneWinningCell) {
  reference::PlacingMinimax plain{Game({{4, 3}, 3, false})};
  for (int win_in = 1; win_in <= 3; ++win_in) {
    const auto check = [&](const WinPuzzle& puzzle) {
      EXPECT_EQ(winning_stone(puzzle.game, plain.score_after(puzzle.game, puzzle.move)), win_in);
      for (const Cell move : puzzle.game.legal_moves())
        EXPECT_EQ(plain.score_after(puzzle.game, move) > 0, move == puzzle.move);
    };
    EXPECT_EQ(make_win_puzzles(
                  {.size = {4, 3}, .connect = 3, .win_in = win_in, .puzzles = 4, .gravity = false}, check),
              4U);
  }
}

TEST(DropPuzzles, TheSeedAloneFixesThem) {
  const auto last_game = [](std::uint64_t seed, unsigned threads) {
    const auto puzzles = puzzles_of({.win_in = 5, .puzzles = 3, .seed = seed, .stones = StoneRange{22, 26}},
                                    {.threads = threads});
    EXPECT_GE(puzzles.back().game.moves().size(), 22U);
    return to_string(puzzles.back().game);
  };
  EXPECT_EQ(last_game(1, 1), last_game(1, 2));
  EXPECT_NE(last_game(1, 1), last_game(2, 1));
}

TEST(DropPuzzles, EndWhenThereAreNoMore) {
  EXPECT_TRUE(puzzles_of({.size = {2, 2}, .connect = 3, .win_in = 2}).empty());
  EXPECT_THROW(puzzles_of({.win_in = 22}), InputError);
  EXPECT_THROW(puzzles_of({.win_in = 0}), InputError);
  EXPECT_THROW(puzzles_of({.win_in = 5, .stones = StoneRange{34, 40}}), InputError);
}

}  // namespace
}  // namespace inarow
