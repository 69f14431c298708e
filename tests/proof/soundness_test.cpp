// The checker accepts no false claim, whoever chooses the moves.
#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/proof.hpp"
#include "inarow/solve.hpp"
#include "plain.hpp"
#include "proof/writing.hpp"

namespace inarow {
namespace {

using reference::describe;
using reference::Winners;

/// Whether a side that claims `claimed` gets at least that.
bool reaches(int side, Outcome claimed, Outcome truth) {
  return truth == claimed || static_cast<int>(truth) == side;
}

/// Plays a random one of the moves that reach the goal, or else any.
struct PerfectGuide final : checker::Guide {
  std::size_t choose(const std::vector<int>& path, const checker::Cells& moves) override {
    Game game(rules);
    for (const int cell : path) game.play(proof::cell_of(rules.size, cell));
    std::vector<std::size_t> good;
    for (std::size_t digit = 0; const int cell : checker::Each(moves)) {
      game.play(proof::cell_of(rules.size, cell));
      if (reaches(side, claimed, winners.of(game))) good.push_back(digit);
      game.undo();
      ++digit;
    }
    return good.empty() ? random.below(moves.count()) : good[random.below(good.size())];
  }

  Rules rules;
  int side = 0;
  Outcome claimed = Outcome::draw;
  Winners winners;
  support::Random random{1};
};

/// Claims each goal for each side in every position from `root` on. One Strategy takes all the claims of a
/// goal, the true ones first, so each false claim meets every rule, and every lemma that a proof could leave.
template <std::size_t MostLines = 128>
void claim_everything(const Game& root) {
  const std::vector<Game> games = reference::games_from(root);
  PerfectGuide guide;
  guide.rules = root.rules();
  for (const auto& [side, claimed] :
       {std::pair(0, Outcome::black), {0, Outcome::draw}, {1, Outcome::white}, {1, Outcome::draw}}) {
    guide.side = side;
    guide.claimed = claimed;
    const checker::Claim claim = proof::claim_of(root, claimed);
    checker::Strategy<MostLines> strategy(claim, side, guide);
    std::vector<const Game*> false_claims;
    for (const Game& game : games) {
      if (reaches(side, claimed, guide.winners.of(game))) {
        ASSERT_NO_THROW(strategy.check(proof::claim_of(game, claimed).moves)) << describe(game);
      } else {
        false_claims.push_back(&game);
      }
    }
    for (const Game* game : false_claims) {
      ASSERT_THROW(strategy.check(proof::claim_of(*game, claimed).moves), checker::Refusal)
          << describe(*game) << ", side " << side << ", " << to_string(claimed);
    }
  }
}

void claim_in_endings(int each, int more_cells) {
  support::Random random(2);
  for (int i = 0; i < each; ++i) {
    for (const Rules& rules : {Rules{{7, 6}}, {{6, 5}}, {{5, 5}}, {{7, 7}}, {{9, 4}}, {{4, 9}}, {{6, 6}, 5}})
      claim_everything(reference::random_ending(rules, 9 + more_cells, random));
    for (const Rules& rules : {Rules{{4, 4}, 4, false}, {{5, 4}, 4, false}, {{6, 6}, 5, false}})
      claim_everything(reference::random_ending(rules, 5 + (more_cells / 2), random));
    claim_everything<512>(reference::random_ending({{16, 8}, 6}, 7 + more_cells, random));
  }
}

TEST(Checker, TellsTrueClaimsFromFalseOnEverySmallBoard) {
  for (const Rules& rules : reference::small_rules(6, false)) claim_everything(Game(rules));
  for (const Rules& rules : reference::small_rules(7, true)) claim_everything(Game(rules));
  for (const Rules& rules : {Rules{{3, 3}, 3, false}, {{3, 3}, 3}, {{4, 3}, 3}, {{3, 4}, 3}, {{2, 6}, 2}})
    claim_everything(Game(rules));
}

TEST(Checker, TellsTrueClaimsFromFalseInEndings) { claim_in_endings(4, 0); }

TEST(LongChecker, TellsTrueClaimsFromFalseOnLargerBoards) {
  for (const Rules& rules : reference::small_rules(9, false)) claim_everything(Game(rules));
  for (const Rules& rules : reference::small_rules(10, true)) claim_everything(Game(rules));
  for (const Rules& rules : {Rules{{4, 3}, 3, false}, {{5, 3}, 3}, {{3, 5}, 3}, {{4, 4}, 3}, {{4, 4}, 4}})
    claim_everything(Game(rules));
}

TEST(LongChecker, TellsTrueClaimsFromFalseInLongerEndings) { claim_in_endings(20, 4); }

/// Notes where a proof chooses a move.
struct NotingGuide final : checker::Guide {
  std::size_t choose(const std::vector<int>& path, const checker::Cells& moves) override {
    paths.push_back(path);
    return Guide::choose(path, moves);
  }

  std::vector<std::vector<int>> paths;
};

// Minimax reaches only endings, but a large proof's rules and lemmas act in the middle of the game.
TEST(LongChecker, PassesNoMistakeBesideTheProofOfConnectFour) {
  std::istringstream in(harness::read_file(harness::data_path("proofs/7x6.v1.proof")));
  NotingGuide guide;
  checker::Claim claim = checker::read_claim(in, guide);
  claim.most_positions = ~0ULL;
  checker::Strategy<128> strategy(claim, 0, guide);
  strategy.check({});
  Solver solver;
  int mistakes = 0;
  for (const std::vector<int>& path : std::exchange(guide.paths, {})) {
    if (path.size() < 16) continue;
    Game game(Rules{});
    for (const int cell : path) game.play(proof::cell_of({}, cell));
    const MoveScores scores = solver.move_scores(game, {.threads = 1}, Strength::weak);
    for (const Cell move : game.legal_moves()) {
      if (scores[slot_of(game.rules(), move)] > 0) continue;
      game.play(move);
      ASSERT_THROW(strategy.check(proof::claim_of(game, Outcome::black).moves), checker::Refusal)
          << describe(game);
      game.undo();
      ++mistakes;
    }
  }
  EXPECT_GT(mistakes, 10'000);
}

/// Offers forged files to `verify`, and compares each that passes with minimax.
class Forgery : public testing::Test {
 protected:
  struct Parts {
    checker::Claim claim;
    std::vector<std::uint64_t> words;
  };

  /// With spare words and no bound on the positions, so that only the game itself can refute a forgery.
  Parts loose_proof(const Game& game) {
    std::istringstream in(prove(game, control).bytes);
    checker::Guide guide;
    Parts parts{checker::read_claim(in, guide), guide.words};
    parts.claim.most_positions = ~0ULL;
    for (int i = 0; i < 8; ++i) parts.words.push_back(random.next());
    return parts;
  }

  void offer(const Parts& parts) {
    try {
      const Proved proved = verify(proof::file_of(parts.claim, parts.words), control);
      ASSERT_EQ(proved.outcome, winners.of(proved.game)) << describe(proved.game);
      ++passed;
    } catch (const CheckError&) {
      ++failed;
    } catch (const StorageError&) {
      ++senseless;
    }
  }

  void change(Parts& parts) {
    const auto below = [&](std::size_t bound) { return static_cast<int>(random.below(bound)); };
    checker::Board& board = parts.claim.board;
    std::vector<int>& moves = parts.claim.moves;
    const int kind = below(9);
    if (kind == 0) parts.claim.result = below(4);
    if (kind == 1) board.connect = below(6);
    if (kind == 2 && board.cells() <= 9) board.gravity = !board.gravity;
    if (kind == 3) board = {below(4), below(4), board.connect, board.gravity};
    if (kind == 4) moves.push_back(below(13));
    if (kind == 5 && !moves.empty()) moves.erase(moves.begin() + below(moves.size()));
    if (kind == 6 && !moves.empty()) moves[below(moves.size())] = below(13);
    if (kind == 7) parts.words[0] ^= 1ULL << below(16);
    if (kind == 8) parts.words[0] = random.next();
  }

  const Control control{.threads = 1, .memory_bytes = 1U << 26U};
  support::Random random{3};
  Winners winners;
  int passed = 0;
  int failed = 0;
  int senseless = 0;
};

TEST_F(Forgery, ChangedAtRandomAndSealedAgain) {
  for (const Rules& rules : {Rules{{4, 3}, 3}, {{3, 4}, 3}, {{4, 3}, 4}, {{3, 3}, 3}, {{3, 3}, 3, false}}) {
    for (int stones = 0; stones < 4; ++stones) {
      const Parts honest = loose_proof(reference::random_ending(rules, rules.size.cells() - stones, random));
      for (int trial = 0; trial < 150; ++trial) {
        Parts forged = honest;
        for (int changes = 0; changes <= trial % 3; ++changes) change(forged);
        offer(forged);
      }
    }
  }
  EXPECT_GT(passed, 300);
  EXPECT_GT(failed, 300);
  EXPECT_GT(senseless, 300);
}

TEST_F(Forgery, PutUnderAnotherPositionWinnerOrK) {
  for (const Rules& rules : {Rules{{4, 3}, 3}, {{3, 4}, 3}, {{3, 3}, 3, false}}) {
    const std::vector<Game> games = reference::games_from(Game(rules));
    const std::size_t early = 40;
    for (std::size_t i = 0; i < early * 3; ++i) {
      Parts parts = loose_proof(games[i % early]);
      if (i >= early) parts.claim.moves = proof::claim_of(games[random.below(early)], Outcome::draw).moves;
      for (const int connect : {2, 3, 4}) {
        parts.claim.board.connect = connect;
        for (parts.claim.result = 0; parts.claim.result < 3; ++parts.claim.result) offer(parts);
      }
    }
  }
  EXPECT_GT(passed, 300);
  EXPECT_GT(failed, 1000);
}

}  // namespace
}  // namespace inarow
