#include <algorithm>

#include "count/placing/pass_plan.hpp"
#include "count/placing/path_automata.hpp"
#include "count/placing/placing.hpp"
#include "inarow/errors.hpp"

namespace inarow::count::placing {

std::vector<CountRow> count_rows(const CountQuestion& question, const std::vector<Breakdown>& by,
                                 const Control& control, const CountOptions& options, Cluster* cluster) {
  support::Work work(control);
  const PassPlan plan(work, question, by);
  if (options.checkpoint) throw InputError("a count without gravity takes no checkpoint");
  const auto count = [&](const Pass& pass) {
    const ColourAutomaton mover = track_lines(work, pass, pass.mover);
    const ColourAutomaton other = track_lines(work, pass, pass.other);
    return count_paths(work, sweep_of(pass), path_automata(work, pass, mover, other),
                       {.cluster = cluster,
                        .spill_folder = options.spill_folder,
                        .stage = support::say("stage_counting", "counting")});
  };
  std::vector<Totals> totals;
  for (const Pass* const pass : plan.passes()) {
    totals.push_back(count(*pass));
    if (!options.double_check) continue;
    Pass reversed = *pass;
    std::ranges::reverse(reversed.sites);
    if (count(reversed) != totals.back()) throw CheckError("the double check failed; please report this");
  }
  return plan.rows(totals);
}

CountEstimate estimate(const CountQuestion& /*question*/, const std::vector<Breakdown>& /*by*/,
                       const Control& /*control*/, const CountOptions& /*options*/) {
  throw InputError("a count without gravity has no estimate");
}

}  // namespace inarow::count::placing
