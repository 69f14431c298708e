// Asks the solver for each move's score and line, and puts what they show together.
#include "inarow/explain.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <map>
#include <tuple>
#include <utility>

#include "explain/plan.hpp"
#include "explain/threats.hpp"
#include "inarow/errors.hpp"
#include "solve/engine.hpp"

namespace inarow {
namespace {

using explain::after_move;

constexpr std::array reason_names{"blocks",
                                  "threatens",
                                  "makes-threat",
                                  "gives-up-threat",
                                  "leaves-threat",
                                  "plays-under-threat",
                                  "draws",
                                  "wins",
                                  "forks",
                                  "forces",
                                  "follows-up",
                                  "zugzwang",
                                  "attacks",
                                  "allows-win",
                                  "allows-fork",
                                  "allows-forcing",
                                  "allows-follow-up",
                                  "allows-zugzwang",
                                  "allows-attack",
                                  "misses-win",
                                  "no-short-reason",
                                  "from-book"};
static_assert(reason_names.size() == static_cast<std::size_t>(Reason::from_book) + 1);

/// How far a line goes from a position that a book has.
enum class Reach : std::uint8_t { book, end };

Reason reason_for(const Plan& plan, bool is_movers) {
  const Reason first = is_movers ? Reason::wins : Reason::allows_win;
  return static_cast<Reason>(static_cast<int>(first) + static_cast<int>(plan.tactic));
}

bool has_effect(const MoveExplanation& found, Reason reason) {
  return std::ranges::find(found.effects, reason, &Effect::reason) != found.effects.end();
}

/// With gravity this is the solver's own choice, whose line a book may hold.
Cell most_central(const std::vector<Cell>& moves, Size size) {
  return std::ranges::min(moves, {}, [&](Cell move) {
    return std::tuple(std::abs((2 * move.column) - size.width - 1),
                      std::abs((2 * move.row) - size.height - 1), move.column, move.row);
  });
}

/// The moves of one position, within one call's limits.
class Explainer {
 public:
  Explainer(Solver& solver, const Game& game, const Control& control)
      : solver_(solver), game_(game), work_(control) {
    solve::check_rules(game.rules(), solver.rules());
    solve::check_ongoing(game);
    work_.stage(support::say("solving", "solving"));
  }

  MoveExplanation one(Cell move) {
    MoveExplanation found = describe(move, Reach::end);
    if (should_tell_missed_win(found) && solver_.score(game_, work_.part()) > 0)
      add_missed(found, describe(central(solver_.best_moves(game_, work_.part())), Reach::end));
    return found;
  }

  /// `found` keeps what was finished if it throws.
  void all(std::vector<MoveExplanation>& found) {
    std::vector<Cell> moves = game_.legal_moves();
    work_.stage(support::say("solving", "solving"), moves.size());
    // These take no search, so no limit should cost them.
    std::ranges::partition(moves, [&](Cell move) {
      const Game next = after_move(game_, move);
      return next.outcome() != Outcome::ongoing || !explain::playable_threats(next, next.to_move()).empty();
    });
    for (const Cell move : moves) {
      found.push_back(describe(move, Reach::book));
      work_.advance();
    }

    const int score = std::ranges::max(found, {}, &MoveExplanation::score).score;
    std::vector<Cell> best_moves;
    for (const MoveExplanation& row : found) {
      if (row.score == score) best_moves.push_back(row.move);
    }
    MoveExplanation& best = *std::ranges::find(found, central(best_moves), &MoveExplanation::move);
    if (best.from_book) best = describe(best.move, Reach::end);
    for (MoveExplanation& row : found) {
      if (score > 0 && should_tell_missed_win(row)) add_missed(row, best);
    }
  }

 private:
  [[nodiscard]] Cell central(const std::vector<Cell>& moves) const {
    return most_central(moves, game_.rules().size);
  }

  /// If there is one. This takes no search: a move may be plain in a position that is out of reach.
  [[nodiscard]] bool should_tell_missed_win(const MoveExplanation& found) const {
    return found.score <= 0 &&
           (!found.plan || found.plan->player == game_.to_move() || explain::can_win_or_fork(game_));
  }

  static void add_missed(MoveExplanation& found, const MoveExplanation& best) {
    found.missed = best.plan;
    if (best.plan) found.missed_line = best.line;
  }

  MoveExplanation describe(Cell move, Reach reach) {
    const Game next = after_move(game_, move);
    MoveExplanation found{.move = move, .line = {move}};
    bool is_whole = true;
    if (next.outcome() == Outcome::ongoing) {
      found.score = -solver_.score(next, work_.part());
      const bool is_short =
          found.score != 0 && winning_stone(game_, found.score) <= explain::short_win_stones;
      is_whole = reach == Reach::end || is_short || !solver_.booked_score(next);
      for (const Cell later : is_whole ? solver_.line(next, work_.part()) : booked_line(next, -found.score))
        found.line.push_back(later);
    } else if (next.outcome() != Outcome::draw) {
      found.score = score_of_win_in(next, 0);
    }

    found.plan = explain::find_plan(game_, found.score, found.line);
    if (next.outcome() == Outcome::ongoing || found.score == 0)
      found.effects = explain::effects_of(game_, move, found.plan);
    if (has_effect(found, Reason::draws)) {
      found.plan.reset();
      found.line.resize(1);
    } else {
      found.from_book = !is_whole && !found.plan;
    }
    return found;
  }

  /// Perfect play, for as long as a book has the position after it.
  std::vector<Cell> booked_line(Game game, int score) {
    std::vector<Cell> line;
    for (;; score = -score) {
      std::vector<Cell> moves = game.legal_moves();
      std::erase_if(moves, [&](Cell move) {
        const Game next = after_move(game, move);
        return next.outcome() != Outcome::ongoing || solver_.booked_score(next) != -score;
      });
      if (moves.empty()) return line;
      game.play(line.emplace_back(central(moves)));
    }
  }

  Solver& solver_;
  const Game& game_;
  support::Work work_;
};

}  // namespace

std::string_view to_string(Reason reason) noexcept { return reason_names[static_cast<std::size_t>(reason)]; }

std::vector<Reason> MoveExplanation::reasons() const {
  std::vector<Reason> all;
  all.reserve(effects.size() + 2);
  for (const Effect& effect : effects) all.push_back(effect.reason);
  if (plan) all.push_back(reason_for(*plan, plan->first_move == move));
  if (missed) all.push_back(Reason::misses_win);
  if (from_book) {
    all.push_back(Reason::from_book);
  } else if (!plan && !missed && !has_effect(*this, Reason::draws)) {
    all.push_back(Reason::no_short_reason);
  }
  return all;
}

std::optional<Reason> MoveExplanation::missed_reason() const {
  return missed ? std::optional(reason_for(*missed, true)) : std::nullopt;
}

MoveExplanation explain_move(Solver& solver, const Game& game, Cell move, const Control& control) {
  return Explainer(solver, game, control).one(move);
}

void explain_moves(Solver& solver, const Game& game,
                   const std::function<void(const MoveExplanation&)>& receive, const Control& control) {
  Explainer explainer(solver, game, control);
  std::vector<MoveExplanation> found;
  std::exception_ptr stopped;
  try {
    explainer.all(found);
  } catch (const CheckError&) {
    throw;
  } catch (const Error&) {
    stopped = std::current_exception();
  }
  std::map<std::pair<int, int>, const MoveExplanation*> by_column;
  for (const MoveExplanation& row : found) by_column[{row.move.column, row.move.row}] = &row;
  for (const auto& [place, row] : by_column) receive(*row);
  if (stopped) std::rethrow_exception(stopped);
}

}  // namespace inarow
