// The transfer-matrix method: dynamic programming over a broken profile, one cell at a time.
//
// The positions are the words that two automata both accept. One knows where lines are. The other knows
// whether the stones can be dropped in alternating order, and is a determinised, minimised NFA. A count is
// the number of paths through their product, with inclusion and exclusion over a won board's last stone.
//
// Time and memory follow the number of product states in a layer, not the number of positions. That is
// exponential in height * (K - 1), and polynomial in the width. See docs/method.md.
#include "count/counter.hpp"

#include <algorithm>
#include <numeric>

#include "count/estimate.hpp"
#include "count/paths/checkpoint.hpp"
#include "count/placing/placing.hpp"
#include "count/plan.hpp"
#include "inarow/errors.hpp"
#include "platform/folders.hpp"
#include "support/concat.hpp"

namespace inarow {
namespace count {
namespace {

using support::concat;
using support::say;

void require_equal(const Totals& first, const Totals& second) {
  if (first == second) return;
  const auto sum = [](const Totals& totals) {
    BigCount all;
    for (const auto& [total_key, count] : totals) all += count;
    return all.to_string();
  };
  throw CheckError(concat("the double check failed: one route counts ", sum(first), " boards and the other ",
                          sum(second), sum(first) == sum(second) ? ", in other rows" : "",
                          "; please report this"));
}

Message stage_of(Route route, std::size_t sweep, std::size_t sweeps) {
  const Message doing = route == Route::fast ? say("stage_counting", "counting")
                                             : say("stage_double_checking", "double-checking");
  return sweeps == 1 ? doing : say("stage_part", "{} part {} of {}", doing, sweep + 1, sweeps);
}

}  // namespace

std::vector<CountRow> count_rows(const CountQuestion& question, const std::vector<Breakdown>& by,
                                 const Control& control, const CountOptions& options,
                                 const InternalOptions& internal) {
  if (!question.gravity) return placing::count_rows(question, by, control, options, internal);
  support::Work work(control);
  const Plan plan(question, by, &work);
  Cluster alone;
  SweepOptions sweep_options{.cluster = internal.cluster != nullptr ? internal.cluster : &alone,
                             .spill_folder = options.spill_folder};
  if (!options.spill_folder && options.checkpoint && !platform::lives_in_memory(*options.checkpoint))
    sweep_options.spill_folder = options.checkpoint;
  // A count that was begun may be far along, or finished.
  const bool is_resumed = options.checkpoint && Checkpoint::exists_in(*options.checkpoint);
  if (const Sweep* sweep = plan.typical_sweep(); sweep != nullptr && !is_resumed)
    refuse_if_hopeless(work, *sweep, sweep_options);

  std::optional<Checkpoint> checkpoint;
  std::vector<Totals> totals;
  if (options.checkpoint) {
    sweep_options.checkpoint = &checkpoint.emplace(work, *sweep_options.cluster, *options.checkpoint,
                                                   plan.describe(), internal.checkpoint_interval);
    totals = checkpoint->finished();
  }
  // The second route's sweeps follow the first's, so a finished count can be double-checked later.
  const std::size_t sweeps = plan.sweeps().size();
  for (std::size_t index = 0; index < (options.double_check ? 2 * sweeps : sweeps); ++index) {
    const Route route = index < sweeps ? Route::fast : Route::double_check;
    if (index == totals.size()) {
      const Sweep& sweep = plan.sweeps()[index % sweeps];
      sweep_options.stage = stage_of(route, index % sweeps, sweeps);
      totals.push_back(count_paths(work, sweep, internal.make_automata(work, sweep, route), sweep_options));
      if (checkpoint) checkpoint->finish_sweep(totals.back());
    }
  }
  for (std::size_t index = sweeps; index < totals.size(); ++index)
    require_equal(totals[index - sweeps], totals[index]);
  return plan.rows(totals);
}

}  // namespace count

std::vector<CountRow> count_by(const CountQuestion& question, const std::vector<Breakdown>& by,
                               const Control& control, const CountOptions& options) {
  return count::count_rows(question, by, control, options, {});
}

BigCount count_positions(const CountQuestion& question, const Control& control, const CountOptions& options) {
  return count_by(question, {}, control, options).front().count;
}

}  // namespace inarow
