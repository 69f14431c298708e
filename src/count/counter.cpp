// The transfer-matrix method: dynamic programming over a broken profile, one cell at a time.
//
// The positions are the words that two automata both accept. One knows where lines are. The other knows
// whether the stones can be dropped in alternating order, and is a determinised, minimised NFA. A count is
// the number of paths through their product, with inclusion and exclusion over a won board's last stone.
//
// Time and memory follow the number of product states in a layer, not the number of positions. That is
// exponential in height * (K - 1), and polynomial in the width. See docs/methods/counting.md.
#include "count/counter.hpp"

#include "count/estimate.hpp"
#include "count/paths/checkpoint.hpp"
#include "count/placing/forecast.hpp"
#include "count/placing/pass_plan.hpp"
#include "count/placing/reading.hpp"
#include "count/plan.hpp"
#include "support/text/concat.hpp"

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

Message stage_of(Route route, std::size_t part, std::size_t parts) {
  const Message doing = route == Route::fast ? say("stage_counting", "counting")
                                             : say("stage_double_checking", "double-checking");
  return parts == 1 ? doing : say("stage_part", "{} part {} of {}", doing, part + 1, parts);
}

// A count is a fixed list of parts: sweeps with gravity, and passes without.
struct Parts {
  std::size_t size = 0;
  std::function<void(const SweepOptions&)> refuse_if_hopeless{};
  std::function<Totals(std::size_t part, Route, const SweepOptions&)> count{};
};

// Runs them with their double check and their checkpoints. The totals of each part come first.
std::vector<Totals> count_parts(support::Work& work, const std::string& question, const Parts& parts,
                                const CountOptions& options, const InternalOptions& internal) {
  Cluster alone;
  SweepOptions sweep_options{.cluster = internal.cluster != nullptr ? internal.cluster : &alone,
                             .spill_folder = options.spill_folder};
  if (!options.spill_folder && options.checkpoint && !platform::lives_in_memory(*options.checkpoint))
    sweep_options.spill_folder = options.checkpoint;
  // A count that was begun may be far along, or finished.
  if (!options.checkpoint || !Checkpoint::exists_in(*options.checkpoint))
    parts.refuse_if_hopeless(sweep_options);

  std::optional<Checkpoint> checkpoint;
  std::vector<Totals> totals;
  if (options.checkpoint) {
    sweep_options.checkpoint = &checkpoint.emplace(work, *sweep_options.cluster, *options.checkpoint,
                                                   question, internal.checkpoint_interval,
                                                   DiskWatch{internal.free_disk_bytes, options.on_warning});
    totals = checkpoint->finished();
  }
  // The second route's parts follow the first's, so a finished count can be double-checked later.
  while (totals.size() < (options.double_check ? 2 * parts.size : parts.size)) {
    const Route route = totals.size() < parts.size ? Route::fast : Route::double_check;
    const std::size_t part = totals.size() % parts.size;
    sweep_options.stage = stage_of(route, part, parts.size);
    totals.push_back(parts.count(part, route, sweep_options));
    if (checkpoint) checkpoint->finish_sweep(totals.back());
  }
  for (std::size_t index = parts.size; index < totals.size(); ++index)
    require_equal(totals[index - parts.size], totals[index]);
  return totals;
}

}  // namespace

std::vector<CountRow> count_rows(const CountQuestion& question, const std::vector<Breakdown>& by,
                                 const Control& control, const CountOptions& options,
                                 const InternalOptions& internal) {
  support::Work work(control);
  const auto rows_of = [&](const auto& plan, const Parts& parts) {
    return plan.rows(count_parts(work, describe(question, by), parts, options, internal));
  };
  if (!question.gravity) {
    const placing::PassPlan plan(work, question, by);
    const auto refuse = [&](const SweepOptions& given) {
      placing::refuse_if_hopeless(work, question, by, given);
    };
    const auto count_pass = [&](std::size_t index, Route route, const SweepOptions& given) {
      work.stage(given.stage);
      return placing::count_boards(work, placing::read_pass(work, *plan.passes()[index], route), given);
    };
    return rows_of(plan, {plan.passes().size(), refuse, count_pass});
  }
  const Plan plan(question, by, &work);
  const auto refuse = [&](const SweepOptions& given) {
    if (const Sweep* sweep = plan.typical_sweep()) refuse_if_hopeless(work, *sweep, given);
  };
  const auto count_sweep = [&](std::size_t index, Route route, const SweepOptions& given) {
    const Sweep& sweep = plan.sweeps()[index];
    return count_paths(work, sweep, internal.make_automata(work, sweep, route), given);
  };
  return rows_of(plan, {plan.sweeps().size(), refuse, count_sweep});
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
