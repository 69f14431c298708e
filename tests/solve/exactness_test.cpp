// The solver, each of its kernels and each static proof against plain minimax.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>

#include "harness/harness.hpp"
#include "inarow/solve.hpp"
#include "minimax.hpp"
#include "solve/drop/board/geometry.hpp"
#include "solve/drop/engine.hpp"
#include "solve/drop/proofs/follow_up.hpp"
#include "solve/drop/proofs/pairing.hpp"

namespace inarow::solve::drop {
namespace {

using oracle::for_each_position;
using oracle::Minimax;
using oracle::random_game;

struct Variant {
  Size size;
  int connect;
};

std::string name_of(const DropGame& game) {
  return to_string(game.board().size()) + " K=" + std::to_string(game.connect()) + " '" + to_string(game) +
         "'";
}

/// How often each proof applied, so that a test of proofs that never do fails.
struct ProofCounts {
  int follow_up_holds = 0;
  int follow_up_wins = 0;
  int pairing_draws = 0;
  int pairing_delays = 0;
};

/// A proof is sound if it promises the side that has just moved no more than `truth`. Each is asked
/// for one more than that, which it must refuse, and for every lower score down to a few.
template <class Geometry>
void check_proofs(const Geometry& geometry, const BitPosition& position, int truth, ProofCounts& counts) {
  using Word = typename Geometry::Word;
  const auto stones = static_cast<Word>(position.stones);
  const auto leader = static_cast<Word>(position.mover);
  const Word threats = geometry.threats(leader ^ stones) & geometry.board & ~stones;
  for (int wanted = std::min(truth, 0) - 2; wanted <= std::max(truth, 0) + 2; ++wanted) {
    const int followed = FollowUp(geometry, leader ^ stones, stones, position.count, wanted).bound(threats);
    ASSERT_LE(followed, truth) << "follow-up, wanting " << wanted;
    if (followed >= wanted) ++(wanted > 0 ? counts.follow_up_wins : counts.follow_up_holds);
    if (wanted > 0 || (geometry.cells - position.count) % 2 == 0) continue;
    const int paired = Pairing(geometry, stones, wanted).bound(leader);
    ASSERT_LE(paired, truth) << "pairing, wanting " << wanted;
    if (paired >= wanted) ++(paired == 0 ? counts.pairing_draws : counts.pairing_delays);
  }
}

/// Checks every position that follows from the games it is given.
class Checker {
 public:
  Checker(Size size, int connect) : layout_(size, connect), solver_({.size = size, .connect = connect}) {}

  void check_from(const DropGame& start, ProofCounts& counts) {
    Minimax minimax(layout_.size(), layout_.connect());
    const AnyLines<Bitboard> geometry(layout_);
    support::Work work(control_);
    portable_.enter(work, Seat::only);
    for_each_position(start, [&](const DropGame& game) {
      if (testing::Test::HasFailure()) return;
      const int truth = minimax.score(game);
      const BitPosition position = layout_.position_of(game);
      ASSERT_EQ(solver_.score(game, control_), truth) << name_of(game);
      ASSERT_EQ(portable_.score(game), truth) << name_of(game);
      check_proofs(geometry, position, -truth, counts);
      ASSERT_FALSE(testing::Test::HasFailure()) << name_of(game);
    });
  }

 private:
  Control control_{.threads = 1, .memory_bytes = 1U << 20U};
  BitLayout layout_;
  Solver solver_;
  DropEngine portable_{std::make_shared<Knowledge>(solver_.options()), make_portable_kernel(layout_)};
};

void expect_every_proof_applied(const ProofCounts& counts) {
  EXPECT_GT(counts.follow_up_holds, 0);
  EXPECT_GT(counts.follow_up_wins, 0);
  EXPECT_GT(counts.pairing_draws, 0);
  EXPECT_GT(counts.pairing_delays, 0);
}

void check_small_boards(int most_cells, int longest_side) {
  ProofCounts counts;
  for (int width = 1; width <= longest_side; ++width) {
    for (int height = 1; height <= longest_side && width * height <= most_cells; ++height) {
      for (int connect = 1; connect <= 5; ++connect) {
        Checker({width, height}, connect).check_from(DropGame({width, height}, connect), counts);
      }
    }
  }
  expect_every_proof_applied(counts);
}

/// Every parity of both sides, both widths of word and the largest boards.
void check_endgames(int empty_cells, std::uint64_t games) {
  ProofCounts counts;
  for (const auto& [size, connect] :
       {Variant{{4, 4}, 3}, {{5, 3}, 3},  {{3, 7}, 3},  {{4, 5}, 3}, {{4, 4}, 4}, {{5, 4}, 4},
        {{5, 5}, 4},        {{4, 7}, 4},  {{6, 5}, 4},  {{7, 6}, 4}, {{7, 7}, 4}, {{8, 7}, 4},
        {{9, 7}, 4},        {{8, 8}, 4},  {{16, 3}, 4}, {{7, 6}, 5}, {{9, 7}, 5}, {{16, 7}, 6},
        {{64, 1}, 3},       {{32, 1}, 3}, {{2, 63}, 4}}) {
    Checker checker(size, connect);
    for (std::uint64_t seed = 0; seed < games; ++seed) {
      const int empty =
          std::min(empty_cells - static_cast<int>(seed % 2), size.height == 1 ? 7 : size.cells());
      checker.check_from(random_game(size, connect, size.cells() - empty, seed), counts);
    }
  }
  expect_every_proof_applied(counts);
}

TEST(SolveExactness, EveryPositionOfSmallBoards) { check_small_boards(harness::sanitized ? 8 : 12, 8); }
TEST(LongSolveExactness, EveryPositionOfSmallBoards) { check_small_boards(16, 5); }

// Their two tests of the sign come in the other order.
TEST(LongSolveExactness, WinnersOfOpeningsOnFourRows) {
  const Size size{5, 4};
  Minimax minimax(size, 4);
  std::set<int> signs;
  for (int opening = 0; opening < 36; ++opening) {
    DropGame game(size, 4);
    for (const int column : {opening / 6, opening % 6}) {
      if (column != 0) game.play(column);
    }
    const int sign = std::clamp(minimax.score(game), -1, 1);
    EXPECT_EQ(Solver({.size = size}).score(game, {.threads = 1}, Strength::weak), sign) << name_of(game);
    signs.insert(sign);
  }
  EXPECT_EQ(signs.size(), 3U);
}

TEST(SolveExactness, EveryPositionOfRandomEndgames) {
  check_endgames(harness::sanitized ? 8 : 12, harness::sanitized ? 2 : 6);
}
TEST(LongSolveExactness, EveryPositionOfRandomEndgames) { check_endgames(13, 8); }

// The kernel for K = 4 serves up to 29 rows, and the general one takes over from there.
TEST(LongSolveExactness, EndgamesOnEitherSideOfTheTallestFastBoard) {
  ProofCounts counts;
  for (const Size size : {Size{4, 29}, {4, 30}, {4, 31}}) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      Checker(size, 4).check_from(random_game(size, 4, size.cells() - 14, seed), counts);
    }
  }
  EXPECT_GT(counts.follow_up_holds, 0);
}

TEST(SolveExactness, EveryPositionOfTheTallestBoards) {
  ProofCounts counts;
  for (const int height : {63, 64, 127}) {
    for (const int connect : {2, height, 1000})
      Checker({1, height}, connect).check_from(DropGame({1, height}, connect), counts);
  }
  EXPECT_GT(counts.follow_up_holds, 0);
}

TEST(SolveExactness, ColumnsSignsAndLinesAgreeWithMinimax) {
  for (const auto& [size, connect] :
       {Variant{{4, 4}, 3}, {{5, 3}, 3}, {{7, 6}, 4}, {{9, 7}, 4}, {{11, 3}, 5}}) {
    Solver solver({.size = size, .connect = connect});
    for (std::uint64_t seed = 0; seed < (harness::sanitized ? 3U : 20U); ++seed) {
      DropGame game = random_game(size, connect, size.cells() - 9 - static_cast<int>(seed % 2), seed);
      SCOPED_TRACE(name_of(game));
      Minimax minimax(size, connect);
      const int truth = minimax.score(game);
      std::vector<std::optional<int>> scores(static_cast<std::size_t>(size.width));
      auto signs = scores;
      std::vector<int> best;
      for (const int column : game.legal_moves()) {
        const int score = minimax.column_score(game, column);
        scores[static_cast<std::size_t>(column - 1)] = score;
        signs[static_cast<std::size_t>(column - 1)] = std::clamp(score, -1, 1);
        if (score == truth) best.push_back(column);
      }
      EXPECT_EQ(solver.score(game, {}, Strength::weak), std::clamp(truth, -1, 1));
      EXPECT_EQ(solver.column_scores(game, {}, Strength::weak), signs);
      EXPECT_EQ(solver.column_scores(game), scores);
      EXPECT_EQ(solver.best_columns(game), best);
      const Solution solution = solver.solve(game);
      EXPECT_EQ(solution.score, truth);
      EXPECT_TRUE(std::ranges::equal(solution.best_moves, best, {}, &Cell::column));
      for (const auto [row, column] : solution.line) {
        EXPECT_EQ(minimax.column_score(game, column), minimax.score(game));
        EXPECT_EQ(game.play(column).row, row);
      }
      EXPECT_EQ(game.outcome(), solution.outcome);
    }
  }
}

// On x86-64 the search uses the vector form, so this is what tests the one for other processors.
TEST(SolveExactness, TheGeometriesForFourAgree) {
  for (const Size size : {Size{4, 4}, {7, 6}, {8, 7}, {4, 15}, {12, 4}}) {
    const BitLayout layout(size, 4);
    const AnyLines<std::uint64_t> any(layout);
    const FourLines<std::uint64_t> four(layout);
    for (int stones = 0; stones < size.cells() - 4; stones += 3) {
      const BitPosition position = layout.position_of(random_game(size, 4, stones, 1));
      const auto own = static_cast<std::uint64_t>(position.mover);
      const auto empty = static_cast<std::uint64_t>(layout.board() & ~position.stones);
      EXPECT_EQ(four.threats(own) & empty, any.threats(own) & empty);
      EXPECT_EQ(four.starts(own | empty), any.starts(own | empty));
      EXPECT_EQ(four.covered(own | empty), any.covered(own | empty));
    }
  }
}

}  // namespace
}  // namespace inarow::solve::drop
