// The solver without gravity against plain minimax, and against published values.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>

#include "inarow/notation.hpp"
#include "inarow/placing.hpp"
#include "solve/free_minimax.hpp"

namespace inarow {
namespace {

using reference::PlacingMinimax;

std::string describe(const Game& game) {
  return to_string(game.board()) + " with K = " + std::to_string(game.rules().connect);
}

void expect_all_answers(Solver& solver, PlacingMinimax& plain, const Game& game,
                        const Control& control = {}) {
  EXPECT_EQ(solver.score(game, control, Strength::weak), std::clamp(plain.score(game), -1, 1))
      << describe(game);
  const Solution solution = solver.solve(game, control);
  EXPECT_EQ(solution.score, plain.score(game)) << describe(game);
  EXPECT_EQ(solution.best_moves, plain.best_cells(game)) << describe(game);
  auto scores = plain.cell_scores(game);
  EXPECT_EQ(solver.move_scores(game, control), scores) << describe(game);
  for (auto& score : scores) score = score ? std::clamp(*score, -1, 1) : score;
  EXPECT_EQ(solver.move_scores(game, control, Strength::weak), scores) << describe(game);
  Game played = game;
  for (const Cell cell : solution.line) {
    EXPECT_EQ(plain.score_after(played, cell), plain.score(played)) << describe(played);
    played.play(cell);
  }
  EXPECT_EQ(played.outcome(), solution.outcome);
}

/// The score of each, and all the answers for one in `stride`.
void compare_every_position(Size size, int connect, std::uint64_t stride) {
  PlacingSolver solver(size, connect);
  PlacingMinimax plain{Game(solver.rules())};
  std::uint64_t positions = 0;
  plain.for_each_position([&](const Game& game) {
    if (testing::Test::HasFailure()) return;
    EXPECT_EQ(solver.score(game), plain.score(game)) << describe(game);
    if (positions++ % stride == 0) expect_all_answers(solver, plain, game);
  });
}

void compare_every_board(int least_cells, int most_cells, std::uint64_t stride) {
  for (int width = 1; width <= most_cells; ++width) {
    for (int height = 1; width * height <= most_cells; ++height) {
      for (int connect = 1; width * height >= least_cells && connect <= std::max(width, height) + 1;
           ++connect)
        compare_every_position({width, height}, connect, stride);
    }
  }
}

const std::vector<Rules> larger_boards{{{5, 4}, 4, false},  {{4, 5}, 3, false}, {{5, 5}, 4, false},
                                       {{6, 5}, 4, false},  {{7, 3}, 4, false}, {{4, 9}, 4, false},
                                       {{7, 7}, 5, false},  {{8, 8}, 5, false}, {{8, 8}, 6, false},
                                       {{32, 2}, 3, false}, {{1, 64}, 3, false}};

/// With the least memory, so that proofs are also lost from the table.
void compare_endings(int empty, std::uint64_t games, int walks) {
  std::uint64_t compared = 0;
  for (const Rules& rules : larger_boards) {
    PlacingSolver solver(rules.size, rules.connect);
    for (std::uint64_t seed = 0; seed < games; ++seed) {
      support::Random random(seed);
      const Game game = reference::random_placing(rules, rules.size.cells() - empty, random);
      if (std::cmp_greater(game.legal_moves().size(), empty)) continue;
      PlacingMinimax plain(game);
      expect_all_answers(solver, plain, game, {.memory_bytes = 64U << 10U});
      for (int walk = 0; walk < walks; ++walk) {
        for (Game later = game; later.outcome() == Outcome::ongoing;) {
          EXPECT_EQ(solver.score(later, {.memory_bytes = 64U << 10U}), plain.score(later)) << describe(later);
          const std::vector<Cell> cells = later.legal_moves();
          later.play(cells[static_cast<std::size_t>(random.below(cells.size()))]);
        }
      }
      ++compared;
    }
  }
  EXPECT_GT(compared, games * larger_boards.size() / 3);
}

/// On open boards, where zones leave out most moves, plain search sees only the quick wins.
void compare_quick_wins(const Rules& rules, int moves, int stones, std::uint64_t games) {
  PlacingSolver solver(rules.size, rules.connect);
  std::uint64_t wins = 0;
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    support::Random random(seed);
    const Game game = reference::random_placing(rules, moves, random);
    const int score = solver.score(game);
    Board board = game.board();
    for (int most = 1; most <= stones; ++most) {
      const bool plain = reference::wins_within(board, rules.connect, game.to_move(), most);
      EXPECT_EQ(score > 0 && winning_stone(game, score) <= most, plain) << describe(game);
      wins += plain ? 1 : 0;
    }
  }
  EXPECT_GT(wins, 0U);
}

/// Beyond the reach of minimax, a score must still be the best of the scores after each move.
void compare_with_each_move(const Rules& rules, int moves, std::uint64_t games) {
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    support::Random random(seed);
    const Game game = reference::random_placing(rules, moves, random);
    int best = -rules.size.cells();
    for (const Cell cell : game.legal_moves()) {
      Game next = game;
      next.play(cell);
      best = std::max(best, -PlacingSolver(rules.size, rules.connect).score(next));
    }
    EXPECT_EQ(PlacingSolver(rules.size, rules.connect).score(game), best) << describe(game);
  }
}

int value_of(Size size, int connect) {
  return PlacingSolver(size, connect).score(Game({size, connect, false}), {}, Strength::weak);
}

TEST(PlacingExactness, EveryPositionOfTinyBoards) { compare_every_board(1, 6, 7); }
TEST(PlacingExactness, EveryPositionOfTicTacToe) { compare_every_position({3, 3}, 3, 7); }
TEST(PlacingExactness, EndingsOfLargerBoards) { compare_endings(7, 3, 2); }
TEST(PlacingExactness, QuickWinsOnAnOpenBoard) { compare_quick_wins({{5, 5}, 4, false}, 10, 2, 12); }

// Berlekamp, Conway and Guy, Winning Ways, and Wikipedia, "m,n,k-game".
TEST(PlacingExactness, PublishedValues) {
  EXPECT_EQ(value_of({3, 3}, 3), 0);
  EXPECT_EQ(value_of({4, 3}, 3), 1);
  EXPECT_EQ(value_of({5, 5}, 4), 0);
  EXPECT_EQ(value_of({6, 5}, 4), 1);
}

TEST(LongPlacingExactness, EveryPositionOfUpToTwelveCells) { compare_every_board(1, 12, 11); }
TEST(LongPlacingExactness, EveryPositionOfFourByFour) {
  compare_every_position({4, 4}, 3, 101);
  compare_every_position({4, 4}, 4, 101);
}
TEST(LongPlacingExactness, EndingsOfLargerBoards) { compare_endings(13, 10, 300); }
TEST(LongPlacingExactness, QuickWinsOnOpenBoards) {
  compare_quick_wins({{6, 5}, 4, false}, 6, 3, 60);
  compare_quick_wins({{5, 5}, 4, false}, 9, 4, 20);
  compare_quick_wins({{7, 7}, 5, false}, 20, 3, 30);
}

TEST(LongPlacingExactness, AScoreIsTheBestOfItsMoves) {
  compare_with_each_move({{5, 5}, 4, false}, 5, 100);
  compare_with_each_move({{6, 5}, 4, false}, 8, 100);
  compare_with_each_move({{7, 7}, 5, false}, 16, 40);
}

// Hsu, Ko, Chen, Wei, Hsueh and Wu, Theoretical Computer Science 815 (2020).
TEST(LongPlacingExactness, SevenBySevenIsADraw) { EXPECT_EQ(value_of({7, 7}, 5), 0); }

}  // namespace
}  // namespace inarow
