// Which engine a task gets on each route.
#include "games/engines.hpp"
#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::games {
namespace {

Tally take_first_route(support::Work& work, const Task& task, Checkpoint& checkpoint) {
  const Message stage = support::say("stage_counting", "counting");
  work.stage(stage);

  return suits_multisets(task) ? tally_by_multisets(work, task, stage, checkpoint)
                               : tally_by_column_sweep(work, task, stage);
}

Tally take_second_route(support::Work& work, const Task& task, Checkpoint& checkpoint) {
  const Message stage = support::say("stage_double_checking", "double-checking");
  work.stage(stage);
  return suits_residues(task) ? tally_residues(work, task, stage, checkpoint)
                              : tally_by_futures(work, task, stage);
}

void require_agreement(const Task& task, const Tally& first, const Tally& second) {
  const auto agree = [&](const BigCount& exact, const BigCount& other) {
    return (suits_residues(task) ? exact % check_prime : exact) == other;
  };
  for (std::size_t moves = 0; moves < first.won.size(); ++moves) {
    if (!agree(first.line_free[moves], second.line_free[moves]) ||
        !agree(first.won[moves], second.won[moves]))
      throw CheckError(support::concat("the double check failed: the two routes differ on the games of ",
                                       moves, " moves; please report this"));
  }
}

}  // namespace

Tally tally_games(support::Work& work, const Task& task, const CountOptions& options,
                  std::chrono::milliseconds checkpoint_interval) {
  Checkpoint checkpoint(work, task, options.checkpoint, checkpoint_interval);
  if (!task.rules.gravity) return tally_placings(work, task, options);
  const std::vector<Tally>& tallies = checkpoint.finished();
  if (tallies.empty()) checkpoint.finish_route(take_first_route(work, task, checkpoint));
  if (tallies.size() == 1 && options.double_check)
    checkpoint.finish_route(take_second_route(work, task, checkpoint));
  if (tallies.size() > 1) require_agreement(task, tallies[0], tallies[1]);
  return tallies[0];
}

}  // namespace inarow::games
