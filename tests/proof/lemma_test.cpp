// A lemma holds in the worst game that it covers: the player has only its lines, and the rival all of its.
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "plain.hpp"
#include "proof/checker.hpp"

namespace inarow {
namespace {

/// Plain minimax on the empty cells of a game, with any lines for each side. Side 0 is the player.
class WorstGame {
 public:
  WorstGame(const Game& game, const checker::Strategy<128>::Lemma& lemma, const checker::Claim& claim)
      : must_win_(claim.result != 2) {
    const checker::Board& board = claim.board;
    std::vector<std::uint32_t> bits(board.cells());
    for (int cell = 0; cell < board.cells(); ++cell) {
      if (game.board().at(proof::cell_of(game.rules().size, cell))) continue;
      bits[cell] = 1U << under_.size();
      under_.push_back(board.gravity && cell % board.height != 0 ? bits[cell - 1] : 0);
    }
    for (std::size_t line = 0; const checker::Cells& cells : board.lines()) {
      std::uint32_t gaps = 0;
      for (const int cell : checker::Each(cells)) gaps |= bits[cell];
      if (lemma.mine[line]) lines_[0].push_back(gaps);
      if (lemma.theirs[line++] && gaps != 0) lines_[1].push_back(gaps);
    }
  }

  bool player_succeeds(int mover, std::array<std::uint32_t, 2> stones = {}) {
    for (const std::uint32_t gaps : lines_[1 - mover]) {
      if ((gaps & ~stones[1 - mover]) == 0) return mover == 1;
    }
    const std::uint32_t taken = stones[0] | stones[1];
    if (taken + 1 == 1U << under_.size()) return !must_win_;
    const std::uint64_t key = (std::uint64_t{stones[0]} << 32U) | stones[1];
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    for (std::size_t cell = 0; cell < under_.size(); ++cell) {
      if (((taken >> cell) & 1U) != 0 || (under_[cell] & ~taken) != 0) continue;
      auto next = stones;
      next[mover] |= 1U << cell;
      if (player_succeeds(1 - mover, next) == (mover == 0)) return known_[key] = mover == 0;
    }
    return known_[key] = mover == 1;
  }

 private:
  bool must_win_;
  std::vector<std::uint32_t> under_;  // For each empty cell, the one that must be filled first.
  std::array<std::vector<std::uint32_t>, 2> lines_;
  std::unordered_map<std::uint64_t, bool> known_;
};

struct RandomGuide final : checker::Guide {
  std::size_t choose(const std::vector<int>& /*path*/, const checker::Cells& moves) override {
    return random.below(moves.count());
  }

  support::Random random{5};
};

void expect_lemmas_to_hold(const Rules& rules, int most_empty, int games) {
  RandomGuide guide;
  int lemmas = 0;
  for (const auto& [side, claimed] :
       {std::pair(0, Outcome::black), {0, Outcome::draw}, {1, Outcome::white}, {1, Outcome::draw}}) {
    checker::Claim claim = proof::claim_of(Game(rules), claimed);
    checker::Strategy<128> strategy(claim, side, guide);
    for (int i = 0; i < games; ++i) {
      const int empty = most_empty - (i % 4);
      const Game game = reference::random_ending(rules, empty, guide.random);
      claim.most_positions = guide.positions + guide.random.below(4);  // So that a rule is near the root.
      try {
        WorstGame worst(game, strategy.check(proof::claim_of(game, claimed).moves), claim);
        ASSERT_TRUE(worst.player_succeeds(static_cast<int>(game.to_move()) == side ? 0 : 1))
            << reference::describe(game) << ", side " << side << ", " << to_string(claimed);
        ++lemmas;
      } catch (const checker::Refusal& refusal) {
        ASSERT_EQ(refusal.status, 1);
      }
    }
  }
  EXPECT_GT(lemmas, games / 2) << to_string(rules.size);
}

void expect_lemmas_to_hold(int games, int more_cells) {
  for (const Rules& rules :
       {Rules{{7, 6}}, {{5, 5}}, {{6, 4}}, {{4, 7}}, {{5, 4}, 3}, {{3, 5}, 3}, {{6, 6}, 5}})
    expect_lemmas_to_hold(rules, 11 + more_cells, games);
  for (const Rules& rules : {Rules{{4, 4}, 4, false}, {{5, 4}, 4, false}})
    expect_lemmas_to_hold(rules, 7 + (more_cells / 2), games / 4);
}

TEST(Lemmas, HoldInTheWorstGameThatTheyCover) { expect_lemmas_to_hold(200, 0); }

TEST(LongLemmas, HoldInTheWorstGameThatTheyCover) { expect_lemmas_to_hold(2000, 4); }

}  // namespace
}  // namespace inarow
