// Without gravity the stones of a line-free board can be played in any alternating order. So a board with
// b and w stones stands for b! w! sequences, and the counter of positions does the work.
#include <algorithm>
#include <utility>

#include "games/engines.hpp"

namespace inarow::games {
namespace {

// A count within the caller's time. Each has a checkpoint folder of its own.
std::vector<CountRow> count_part(support::Work& work, const CountQuestion& question,
                                 const std::vector<Breakdown>& by, CountOptions options,
                                 std::string_view name) {
  if (options.checkpoint) *options.checkpoint /= name;
  return count_by(question, by, work.part(1, support::Shown::part), options);
}

}  // namespace

Tally tally_placings(support::Work& work, const Task& task, const CountOptions& options) {
  const int cells = task.rules.size.cells();
  CountQuestion question{
      .size = task.rules.size, .connect = task.rules.connect, .outcome = Outcome::ongoing, .gravity = false};
  std::vector<BigCount> boards(to_size(task.moves) + 1);
  const int first = task.moves < cells ? std::max(task.moves - 1, 0) : 0;
  if (task.moves < cells) {
    for (int stones = first; stones <= task.moves; ++stones) {
      question.stones = stones;
      boards[to_size(stones)] =
          count_part(work, question, {}, options, stones == first ? "before" : "after").front().count;
    }
  } else {
    for (const CountRow& row : count_part(work, question, {Breakdown::stones}, options, "ongoing"))
      boards[to_size(*row.stones)] = row.count;
    question.outcome = Outcome::draw;
    boards.back() = count_part(work, question, {}, options, "draws").front().count;
  }

  Tally tally;
  BigCount orders = 1;
  for (int stones = 0; stones <= task.moves; ++stones) {
    work.poll();
    orders *= to_size(std::max((stones + 1) / 2, 1));
    const BigCount line_free = boards[to_size(stones)] * orders;
    tally.add(stones > first ? tally.line_free.back() * to_size(cells - stones + 1) : line_free, line_free);
  }
  return tally;
}

}  // namespace inarow::games
