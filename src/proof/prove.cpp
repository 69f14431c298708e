// Writes a proof by running the checker, with the solver in place of the file.
#include <algorithm>
#include <span>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/proof.hpp"
#include "proof/ranking.hpp"
#include "proof/share.hpp"
#include "proof/writing.hpp"
#include "solve/engine.hpp"
#include "support/files/atomic_file.hpp"

namespace inarow {
namespace proof {
namespace {

class Prover final : public LimitedGuide {
 public:
  /// `solving` is the Work that `engine` has entered.
  Prover(const Game& game, Outcome outcome, solve::Engine& engine, const support::Work& solving,
         support::Work& work)
      : LimitedGuide(work), claim(claim_of(game, outcome)), game_(game), engine_(engine), solving_(solving) {}

  void begin(int side) override {
    LimitedGuide::begin(side);
    work_.stage(side == 0 ? "writing Black's strategy" : "writing White's strategy", steps);
    last_path_.clear();
    shown_ = 0;
  }

  /// The lemmas get one half of the memory, since the solver's table may fill the other.
  void spend(std::size_t bytes) override {
    LimitedGuide::spend(bytes);
    if (bytes == 0 || work_.memory_used() - table_bytes_ <= work_.memory_limit() / 2) return;
    throw LimitError(Limit::memory, support::say("memory_limit", "the memory limit of {} was reached",
                                                 support::describe_bytes(work_.memory_limit())));
  }

  std::size_t choose(const std::vector<int>& path, const checker::Cells& moves) override {
    go_to(last_path_ = path);
    const int move = number_of(size_, good_move(moves));
    const std::size_t digit = moves.count() - (moves >> move).count();
    digits.add(digit, moves.count());
    return digit;
  }

  checker::Claim claim;
  Digits digits;

 private:
  static constexpr std::uint64_t steps = 10'000;

  /// The memory that it shows includes the solver's.
  void show_progress() override {
    table_.clear();
    table_.add(table_bytes_ = solving_.memory_used());
    const auto done = static_cast<std::uint64_t>(walked_share(claim, last_path_) * steps);
    if (done > shown_) work_.advance(done - std::exchange(shown_, done));
  }

  void go_to(std::span<const int> path) {
    const auto is_same = [&](Cell cell, int number) { return number_of(size_, cell) == number; };
    const auto rest = std::ranges::mismatch(game_.moves(), path, is_same).in2;
    while (std::ssize(game_.moves()) > rest - path.begin()) game_.undo();
    for (const int number : std::span(rest, path.end())) game_.play(cell_of(size_, number));
  }

  /// Of those that reach the goal, one with a small proof.
  [[nodiscard]] Cell good_move(const checker::Cells& allowed) {
    std::vector<Cell> moves = engine_.ordered_moves(game_);
    std::erase_if(moves, [&](Cell move) { return !allowed[number_of(size_, move)]; });
    if (can_rank_) {
      rank_moves(game_, wanted_, moves, work_);
    } else if (wanted_ > 0) {
      return engine_.first_keeping(game_, moves, engine_.score(game_));  // The quickest win.
    }
    // One of them must do, so the last needs no search.
    return *std::find_if(moves.begin(), moves.end() - 1,
                         [&](Cell move) { return engine_.achieves(game_, move, wanted_); });
  }

  Game game_;
  solve::Engine& engine_;
  const support::Work& solving_;
  support::Charge table_{work_};
  std::uint64_t table_bytes_ = 0;
  std::vector<int> last_path_;
  std::uint64_t shown_ = 0;
  int wanted_ = claim.result == static_cast<int>(Outcome::draw) ? 0 : 1;
  Size size_ = game_.rules().size;
  bool can_rank_ = can_rank(game_.rules());
};

/// The limits of the solver, which gets half of the memory.
Control solvers_part(support::Work& work, support::Shown shown) {
  Control half = work.part(1, shown);
  half.memory_bytes = std::max<std::uint64_t>(work.memory_limit() / 2, 1);
  return half;
}

Outcome outcome_of(const Game& game, solve::Engine& engine, const Control& control) {
  support::Work work(control);
  work.stage(support::say("solving", "solving"));
  engine.enter(work, solve::Seat::only);
  engine.show_progress();
  const int score = engine.score(game, Strength::weak);
  engine.leave();
  return outcome_of_score(game, score);
}

std::string unchecked_proof(const Game& game, support::Work& work) {
  const auto [size, connect, gravity] = game.rules();
  const auto engine = solve::make_engine({.size = size, .connect = connect, .gravity = gravity});
  const Outcome outcome = outcome_of(game, *engine, solvers_part(work, support::Shown::part));

  support::Work solving(solvers_part(work, support::Shown::whole));
  engine->enter(solving, solve::Seat::only);
  Prover prover(game, outcome, *engine, solving, work);
  try {
    checker::check(prover.claim, prover);
  } catch (const checker::Refusal& refusal) {
    throw CheckError(support::concat("the solver's answer could not be proved: ", refusal.cause));
  }
  prover.claim.most_positions = prover.positions;
  return file_of(prover.claim, prover.digits.words());
}

}  // namespace
}  // namespace proof

Proof prove(const Game& game, const Control& control) {
  solve::check_ongoing(game);
  support::Work work(control);
  std::string bytes = proof::unchecked_proof(game, work);
  return {verify(bytes, work.part(1, support::Shown::part)), std::move(bytes)};
}

Proved prove_to_file(const Game& game, const std::filesystem::path& file, const Control& control) {
  const auto is_proof = [](std::string_view start) { return start.starts_with(proof::magic); };
  support::AtomicFile out(file, support::Replaceable{"a proof", is_proof});
  const Proof made = prove(game, control);
  out.write(made.bytes);
  out.commit();
  return made.proved;
}

}  // namespace inarow
