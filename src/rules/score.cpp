#include "inarow/score.hpp"

#include <algorithm>
#include <cstdlib>

namespace inarow {

int score_of_win_in(const Game& game, int moves) noexcept {
  return win_score(game.rules().size.cells(), static_cast<int>(game.moves().size()) + moves);
}

Outcome outcome_of_score(const Game& game, int score) noexcept {
  if (score == 0) return Outcome::draw;
  return (score > 0) == (game.to_move() == Colour::black) ? Outcome::black : Outcome::white;
}

int moves_to_end(const Game& game, int score) noexcept {
  if (score != 0) return (2 * winning_stone(game, score)) - (score > 0 ? 1 : 0);
  return game.rules().size.cells() - static_cast<int>(game.moves().size());
}

int winning_stone(const Game& game, int score) noexcept {
  return score == 0 ? 0 : score_of_win_in(game, score > 0 ? 1 : 2) + 1 - std::abs(score);
}

std::string_view to_string(Judgement judgement) noexcept {
  if (judgement == Judgement::best) return "best";
  return judgement == Judgement::good ? "good" : "blunder";
}

Judgement judge_move(int score_before, int score_after) noexcept {
  if (score_after == score_before) return Judgement::best;
  return std::clamp(score_after, -1, 1) == std::clamp(score_before, -1, 1) ? Judgement::good
                                                                           : Judgement::blunder;
}

std::size_t move_slots(const Rules& rules) noexcept {
  return static_cast<std::size_t>(rules.gravity ? rules.size.width : rules.size.cells());
}

std::size_t slot_of(const Rules& rules, Cell move) noexcept {
  const int rows_above = rules.gravity ? 0 : rules.size.height - move.row;
  return static_cast<std::size_t>((rows_above * rules.size.width) + move.column - 1);
}

}  // namespace inarow
