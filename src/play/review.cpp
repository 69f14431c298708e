#include <algorithm>
#include <cstddef>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/placing.hpp"
#include "inarow/play.hpp"
#include "play/steps.hpp"
#include "solve/board/bit_layout.hpp"

namespace inarow {
namespace {

/// What a review asks about a position of the drop game.
struct DropReviewer {
  using Result = Review;
  Solver* solver;

  static int move_of(Cell cell) { return cell.column; }
  [[nodiscard]] int score(const Game& game, const Control& control) const {
    return solver->score(DropGame(game), control);
  }
  [[nodiscard]] std::vector<int> best(const Game& game, const Control& control) const {
    return solver->best_columns(DropGame(game), control);
  }
};

struct PlacingReviewer {
  using Result = PlacingReview;
  PlacingSolver* solver;

  static Cell move_of(Cell cell) { return cell; }
  [[nodiscard]] int score(const Game& game, const Control& control) const {
    return solver->score(game, control);
  }
  [[nodiscard]] std::vector<Cell> best(const Game& game, const Control& control) const {
    return solver->best_cells(game, control);
  }
};

/// For the side that made the last move.
template <class Reviewer>
int score_of_last_mover(const Reviewer& reviewer, const Game& game, support::Work& work) {
  if (game.outcome() == Outcome::ongoing) return -reviewer.score(game, work.part());
  if (game.outcome() == Outcome::draw) return 0;
  return solve::win_score(game.board().size().cells(), static_cast<int>(game.moves().size()));
}

template <class Reviewer>
auto review_with(const Reviewer& reviewer, const Game& game, const Control& control, int first_move) {
  const int last_move = static_cast<int>(game.moves().size());
  if (first_move < 1 || first_move > std::max(last_move, 1)) {
    throw InputError(support::say("review_start",
                                  "a review of this game starts at a move from 1 to {}, not {}",
                                  std::max(last_move, 1), first_move));
  }
  std::vector<Game> before;
  Game replayed(game.rules());
  for (int move = 1; const Cell cell : game.moves()) {
    if (move++ >= first_move) before.push_back(replayed);
    replayed.play(cell);
  }
  typename Reviewer::Result review;
  if (before.empty()) return review;

  support::Work work(control);
  work.stage(support::say("reviewing", "reviewing the moves"), before.size());
  // From the end, so that each search finds the results of the easier ones in the table.
  int score_after = score_of_last_mover(reviewer, game, work);
  for (int move = last_move; move >= first_move; --move, before.pop_back(), work.advance()) {
    const Game& position = before.back();
    const int score = reviewer.score(position, work.part());
    const Judgement verdict = judge_move(score, score_after);
    review.moves.push_back({move, position.to_move(),
                            Reviewer::move_of(game.moves()[static_cast<std::size_t>(move) - 1]), score,
                            score_after, verdict, reviewer.best(position, work.part())});
    if (verdict == Judgement::blunder && !review.deciding_move) review.deciding_move = move;
    score_after = -score;
  }
  std::ranges::reverse(review.moves);
  return review;
}

}  // namespace

std::string_view to_string(Judgement judgement) noexcept {
  if (judgement == Judgement::best) return "best";
  return judgement == Judgement::good ? "good" : "blunder";
}

Judgement judge_move(int score_before, int score_after) noexcept {
  if (score_after == score_before) return Judgement::best;
  return std::clamp(score_after, -1, 1) == std::clamp(score_before, -1, 1) ? Judgement::good
                                                                           : Judgement::blunder;
}

Review review_game(Solver& solver, const DropGame& game, const Control& control, int first_move) {
  return review_with(DropReviewer{&solver}, game.game(), control, first_move);
}

PlacingReview review_game(PlacingSolver& solver, const Game& game, const Control& control, int first_move) {
  return review_with(PlacingReviewer{&solver}, game, control, first_move);
}

}  // namespace inarow
