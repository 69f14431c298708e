// A whole count without gravity: its passes, their double check and their checkpoints.
#include <algorithm>

#include "count/paths/checkpoint.hpp"
#include "count/placing/forecast.hpp"
#include "count/placing/pass_plan.hpp"
#include "count/placing/placing.hpp"
#include "count/placing/reading.hpp"
#include "count/question.hpp"
#include "platform/folders.hpp"
#include "support/concat.hpp"

namespace inarow::count::placing {
namespace {

Message stage_of_pass(Route route, std::size_t pass, std::size_t passes) {
  using support::say;
  const Message doing = route == Route::fast ? say("stage_counting", "counting")
                                             : say("stage_double_checking", "double-checking");
  return passes == 1 ? doing : say("stage_part", "{} part {} of {}", doing, pass + 1, passes);
}

void require_agreement(const Totals& first, const Totals& second) {
  const auto [left, right] = std::ranges::mismatch(first, second);
  if (left == first.end() && right == second.end()) return;
  const TotalKey key = left == first.end()     ? right->first
                       : right == second.end() ? left->first
                                               : std::min(left->first, right->first);
  const auto boards = [&](const Totals& totals) {
    return totals.contains(key) ? totals.at(key).to_string() : "0";
  };
  throw CheckError(support::concat("the double check failed: one route counts ", boards(first),
                                   " boards with the outcome ", to_string(key.outcome), " and the other ",
                                   boards(second), "; please report this"));
}

}  // namespace

std::vector<CountRow> count_rows(const CountQuestion& question, const std::vector<Breakdown>& by,
                                 const Control& control, const CountOptions& options,
                                 const InternalOptions& internal) {
  support::Work work(control);
  const PassPlan plan(work, question, by);
  Cluster alone;
  SweepOptions sweep_options{.cluster = internal.cluster != nullptr ? internal.cluster : &alone,
                             .spill_folder = options.spill_folder};
  std::optional<Checkpoint> checkpoint;
  if (options.checkpoint && !options.spill_folder && !platform::lives_in_memory(*options.checkpoint))
    sweep_options.spill_folder = options.checkpoint;
  if (!options.checkpoint || !Checkpoint::exists_in(*options.checkpoint))
    refuse_if_hopeless(work, question, by, sweep_options);
  if (options.checkpoint) {
    sweep_options.checkpoint = &checkpoint.emplace(work, *sweep_options.cluster, *options.checkpoint,
                                                   describe(question, by), internal.checkpoint_interval);
  }

  // The second route's passes follow the first's, so a finished count can be double-checked later.
  std::vector<Totals> totals = checkpoint ? checkpoint->finished() : std::vector<Totals>{};
  const std::size_t passes = plan.passes().size();
  while (totals.size() < (options.double_check ? 2 * passes : passes)) {
    const Route route = totals.size() < passes ? Route::fast : Route::double_check;
    const std::size_t index = totals.size() % passes;
    sweep_options.stage = stage_of_pass(route, index, passes);
    work.stage(sweep_options.stage);
    totals.push_back(count_boards(work, read_pass(work, *plan.passes()[index], route), sweep_options));
    if (checkpoint) checkpoint->finish_sweep(totals.back());
  }
  for (std::size_t index = passes; index < totals.size(); ++index)
    require_agreement(totals[index - passes], totals[index]);
  return plan.rows(totals);
}

}  // namespace inarow::count::placing
