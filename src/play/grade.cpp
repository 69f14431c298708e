#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "play/steps.hpp"

namespace inarow {
namespace {

double share_of(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

int score_after(const LabelledPosition& position, Cell move) {
  return *position.move_scores.at(slot_of(position.game.rules(), move));
}

int score_lost(const LabelledPosition& position, std::optional<Cell> answer) {
  return answer ? position.score - score_after(position, *answer) : std::numeric_limits<int>::max();
}

void note_miss(Grade& grade, const LabelledPosition& position, std::optional<Cell> answer) {
  // A replay buffer holds its commonest position many times over.
  const auto is_same = [&](const Miss& miss) { return miss.position.game.board() == position.game.board(); };
  const int lost = score_lost(position, answer);
  if (const auto same = std::ranges::find_if(grade.worst, is_same); same != grade.worst.end()) {
    if (score_lost(same->position, same->answer) >= lost) return;
    grade.worst.erase(same);
  }
  const auto milder = std::ranges::find_if(
      grade.worst, [&](const Miss& miss) { return score_lost(miss.position, miss.answer) < lost; });
  grade.worst.insert(milder, {grade.total.positions, position, answer});
  if (grade.worst.size() > Grade::most_misses) grade.worst.pop_back();
}

}  // namespace

double MoveTally::best_rate() const noexcept { return share_of(best, positions); }
double MoveTally::blunder_rate() const noexcept { return share_of(blunders, positions); }

Interval MoveTally::interval_of(std::uint64_t count) const noexcept {
  if (positions == 0) return {};
  constexpr double z = 1.959964;
  const auto trials = static_cast<double>(positions);
  const double share = share_of(count, positions);
  const double middle = share + (z * z / (2 * trials));
  const double spread = z * std::sqrt((share * (1 - share) / trials) + (z * z / (4 * trials * trials)));
  const double scale = 1 + (z * z / trials);
  return {count == 0 ? 0 : (middle - spread) / scale, count == positions ? 1 : (middle + spread) / scale};
}

void Grade::add(const LabelledPosition& position, std::optional<Cell> answer) {
  if (answer && std::ranges::count(position.game.legal_moves(), *answer) == 0) answer.reset();
  const auto is = [&](Judgement verdict) {
    return answer && judge_move(position.score, score_after(position, *answer)) == verdict;
  };
  const bool critical = std::ranges::any_of(position.move_scores, [&](std::optional<int> score) {
    return score && judge_move(position.score, *score) == Judgement::blunder;
  });
  if (!answer || is(Judgement::blunder)) note_miss(*this, position, answer);

  const auto stones = static_cast<int>(position.game.moves().size());
  auto row = std::ranges::lower_bound(by_stones, stones, {}, &GradeRow::stones);
  if (row == by_stones.end() || row->stones != stones) row = by_stones.insert(row, {.stones = stones});
  for (MoveTally* tally : {&row->moves, &total}) {
    ++tally->positions;
    if (is(Judgement::best)) ++tally->best;
    if (is(Judgement::good)) ++tally->good;
    if (is(Judgement::blunder)) ++tally->blunders;
    if (!answer) ++tally->illegal;
    if (critical) ++tally->critical;
  }
}

std::optional<Cell> move_in_column(const Game& game, int column) {
  for (const Cell move : game.legal_moves()) {
    if (move.column == column) return move;
  }
  return std::nullopt;
}

Grade grade_agent(Solver& solver, const Agent& agent, const DatasetQuestion& positions,
                  const Control& control) {
  const StoneRange range = positions.stones.value_or(default_stones(solver.options().size));
  play::check_stones(range, solver.options().size);
  Grade grade;
  for (int stones = range.least; stones <= range.most; ++stones)
    grade.by_stones.push_back({.stones = stones});

  DatasetQuestion asked = positions;
  asked.score_only = false;
  asked.split = positions.split.value_or(positions.all ? Split::any : Split::test);
  make_dataset(
      solver, asked, [&](const LabelledPosition& position) { grade.add(position, agent(position.game)); },
      control);
  if (grade.total.positions == 0)
    throw InputError("there is no such position to grade; by default only one in eight is held out for that");
  return grade;
}

Grade grade_agent(Solver& solver, const DropAgent& agent, const DatasetQuestion& positions,
                  const Control& control) {
  constexpr Cell off_the_board{0, 0};
  const Agent by_cell = [&](const Game& game) {
    return move_in_column(game, agent(DropGame(game))).value_or(off_the_board);
  };
  return grade_agent(solver, by_cell, positions, control);
}

}  // namespace inarow
