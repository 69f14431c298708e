#include <algorithm>
#include <cstddef>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "play/steps.hpp"
#include "support/text/concat.hpp"

namespace inarow {
namespace {

double share_of(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

[[noreturn]] void refuse_choice(std::string_view what, const Game& game) {
  throw InputError(support::concat("the agent chose ", what, " in the position ", to_string(game.board())));
}

int score_of_agent(const Agent& agent, const LabelledPosition& position) {
  const Game& game = position.game;
  const Cell move = agent(game);
  if (std::ranges::count(game.legal_moves(), move) == 0) refuse_choice("a cell that cannot be played", game);
  return *position.move_scores[slot_of(game.rules(), move)];
}

}  // namespace

double MoveTally::best_rate() const noexcept { return share_of(best, positions); }
double MoveTally::blunder_rate() const noexcept { return share_of(blunders, positions); }

Grade grade_agent(Solver& solver, const Agent& agent, const DatasetQuestion& positions,
                  const Control& control) {
  const StoneRange range = positions.stones.value_or(default_stones(solver.options().size));
  play::check_stones(range, solver.options().size);
  Grade grade;
  for (int stones = range.least; stones <= range.most; ++stones)
    grade.by_stones.push_back({.stones = stones});

  const auto examine = [&](const LabelledPosition& position) {
    const Judgement verdict = judge_move(position.score, score_of_agent(agent, position));
    const bool critical = std::ranges::any_of(position.move_scores, [&](std::optional<int> score) {
      return score && judge_move(position.score, *score) == Judgement::blunder;
    });
    GradeRow& row = grade.by_stones[position.game.moves().size() - static_cast<std::size_t>(range.least)];
    for (MoveTally* tally : {&row.moves, &grade.total}) {
      ++tally->positions;
      if (verdict == Judgement::best) ++tally->best;
      if (verdict == Judgement::good) ++tally->good;
      if (verdict == Judgement::blunder) ++tally->blunders;
      if (critical) ++tally->critical;
    }
  };
  DatasetQuestion asked = positions;
  asked.score_only = false;
  asked.split = positions.split.value_or(positions.all ? Split::any : Split::test);
  if (make_dataset(solver, asked, examine, control) == 0)
    throw InputError("there is no such position to grade; by default only one in eight is held out for that");
  return grade;
}

Grade grade_agent(Solver& solver, const DropAgent& agent, const DatasetQuestion& positions,
                  const Control& control) {
  const Agent by_cell = [&](const Game& game) {
    const int column = agent(DropGame(game));
    for (const Cell move : game.legal_moves()) {
      if (move.column == column) return move;
    }
    const bool on_board = game.board().contains({1, column});
    refuse_choice(on_board ? "a column that is full" : "a column that is off the board", game);
  };
  return grade_agent(solver, by_cell, positions, control);
}

}  // namespace inarow
