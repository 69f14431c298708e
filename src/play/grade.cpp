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

int score_of_agent(const Agent& agent, const LabelledPosition& position) {
  const int column = agent(position.game);
  const auto index = static_cast<std::size_t>(column) - 1;
  const bool on_board = index < position.column_scores.size();
  if (const auto score = on_board ? position.column_scores[index] : std::nullopt) return *score;
  throw InputError(support::concat("the agent chose a column that is ", on_board ? "full" : "off the board",
                                   " in the position ", to_string(position.game.board())));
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
    const bool critical = std::ranges::any_of(position.column_scores, [&](std::optional<int> score) {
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
  DatasetQuestion with_columns = positions;
  with_columns.score_only = false;
  make_dataset(solver, with_columns, examine, control);
  return grade;
}

}  // namespace inarow
