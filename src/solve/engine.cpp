#include "solve/engine.hpp"

#include <utility>

#include "inarow/errors.hpp"
#include "solve/drop/engine.hpp"
#include "solve/free/engine.hpp"
#include "support/text/concat.hpp"

namespace inarow::solve {

int Engine::score(const Game& game, Strength strength) {
  Bounds bounds;
  narrow(game, bounds, strength);
  return bounds.value(strength);
}

bool Engine::achieves(Game game, Cell move, int wanted) {
  game.play(move);
  if (game.outcome() == Outcome::ongoing) return !reaches(game, 1 - wanted);
  return (game.outcome() == Outcome::draw ? 0 : score_of_win_in(game, 0)) >= wanted;
}

std::optional<Cell> Engine::winning_move(const Game& game, int wanted) {
  for (const Cell move : ordered_moves(game)) {
    if (achieves(game, move, wanted)) return move;
  }
  return std::nullopt;
}

Cell Engine::first_keeping(const Game& game, std::span<const Cell> moves, int score) {
  for (const Cell move : moves) {
    if (keeps(game, move, score)) return move;
  }
  throw CheckError("no move achieves the score that was proved");
}

std::vector<Cell> Engine::best_moves(const Game& game, int score) {
  std::vector<Cell> best;
  for (const Cell move : ordered_moves(game)) {
    if (keeps(game, move, score)) best.push_back(move);
  }
  return best;
}

std::vector<Cell> Engine::continuation(const Game& game, int score) {
  return {first_keeping(game, ordered_moves(game), score)};
}

std::vector<Cell> Engine::perfect_line(const Game& start, int score) {
  std::vector<Cell> line;
  Game game = start;
  while (game.outcome() == Outcome::ongoing) {
    for (const Cell move : continuation(game, line.size() % 2 == 0 ? score : -score))
      game.play(line.emplace_back(move));
  }
  if (game.outcome() != outcome_of_score(start, score) ||
      std::cmp_not_equal(line.size(), moves_to_end(start, score))) {
    throw CheckError("the line of perfect play does not end as the score says");
  }
  return line;
}

std::unique_ptr<Engine> make_engine(const SolverOptions& options) {
  if (options.gravity) return drop::make_drop_engine(options);
  if (options.checkpoint) throw InputError("a solver's checkpoint is for a game with gravity");
  if (options.book) throw InputError("an opening book is for a game with gravity");
  return std::make_unique<free::FreeEngine>(options.size, options.connect);
}

bool has_engine(const Rules& rules) noexcept {
  return rules.gravity ? drop::BitLayout::fits(rules.size) : rules.size.cells() <= free::max_cells;
}

void check_ongoing(const Game& game) {
  using support::say;
  if (game.outcome() == Outcome::ongoing) return;
  if (game.outcome() == Outcome::draw) throw InputError(say("over_draw", "the game is over: it is a draw"));
  throw InputError(game.outcome() == Outcome::black ? say("over_black", "the game is over: Black has won")
                                                    : say("over_white", "the game is over: White has won"));
}

void check_rules(const Rules& asked, const Rules& solver) {
  if (asked == solver) return;
  const auto describe = [](const Rules& rules) {
    return support::concat(to_string(rules.size), " with K = ", rules.connect,
                           rules.gravity ? "" : " and no gravity");
  };
  throw InputError(
      support::concat("the game is ", describe(asked), ", but the solver is for ", describe(solver)));
}

Control SteadyMemory::operator()(Control control) {
  if (control.memory_bytes != 0) return control;
  if (std::uint64_t unset = 0; bytes_ == unset) bytes_.compare_exchange_strong(unset, default_memory_bytes());
  control.memory_bytes = bytes_;
  return control;
}

}  // namespace inarow::solve
