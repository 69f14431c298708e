#include <algorithm>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "solve/engine.hpp"

namespace inarow {
namespace {

/// For the side that made the last move.
int score_of_last_mover(Solver& solver, const Game& game, support::Work& work) {
  if (game.outcome() == Outcome::ongoing) return -solver.score(game, work.part());
  return game.outcome() == Outcome::draw ? 0 : score_of_win_in(game, 0);
}

}  // namespace

void Review::add_earlier(ReviewedMove move) {
  if (move.verdict == Judgement::blunder && !deciding_move) deciding_move = move.move;
  moves.insert(moves.begin(), std::move(move));
}

Review review_game(Solver& solver, const Game& game, const Control& control, int first_move,
                   const std::function<void(const ReviewedMove&)>& on_move) {
  solve::check_rules(game.rules(), solver.rules());
  const int last_move = static_cast<int>(game.moves().size());
  if (first_move < 1 || first_move > std::max(last_move, 1)) {
    throw InputError(support::say("review_start",
                                  "a review of this game starts at a move from 1 to {}, not {}",
                                  std::max(last_move, 1), first_move));
  }
  Review review;
  if (last_move == 0) return review;

  support::Work work(control);
  work.stage(support::say("reviewing", "reviewing the moves"),
             static_cast<std::uint64_t>(last_move - first_move) + 1);
  // From the end, so that each search finds the results of the easier ones in the table.
  int score_after = score_of_last_mover(solver, game, work);
  Game position = game;
  for (int move = last_move; move >= first_move; --move, work.advance()) {
    const Cell played = position.moves().back();
    position.undo();
    const int score = solver.score(position, work.part());
    review.add_earlier({move, position.to_move(), played, score, score_after, judge_move(score, score_after),
                        solver.best_moves(position, work.part())});
    if (on_move) on_move(review.moves.front());
    score_after = -score;
  }
  return review;
}

}  // namespace inarow
