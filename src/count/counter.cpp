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
#include "count/parts.hpp"
#include "count/placing/placing.hpp"
#include "count/plan.hpp"

namespace inarow {
namespace count {

std::vector<CountRow> count_rows(const CountQuestion& question, const std::vector<Breakdown>& by,
                                 const Control& control, const CountOptions& options,
                                 const InternalOptions& internal) {
  if (!question.gravity) return placing::count_rows(question, by, control, options, internal);
  support::Work work(control);
  const Plan plan(question, by, &work);
  const auto refuse = [&](const SweepOptions& sweep_options) {
    if (const Sweep* sweep = plan.typical_sweep()) refuse_if_hopeless(work, *sweep, sweep_options);
  };
  const auto count_sweep = [&](std::size_t index, Route route, const SweepOptions& sweep_options) {
    const Sweep& sweep = plan.sweeps()[index];
    return count_paths(work, sweep, internal.make_automata(work, sweep, route), sweep_options);
  };
  return plan.rows(
      count_parts(work, {plan.sweeps().size(), plan.describe(), refuse, count_sweep}, options, internal));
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
