// A whole count without gravity, whose parts are its passes.
#include "count/parts.hpp"
#include "count/placing/forecast.hpp"
#include "count/placing/pass_plan.hpp"
#include "count/placing/placing.hpp"
#include "count/placing/reading.hpp"
#include "count/question.hpp"

namespace inarow::count::placing {

std::vector<CountRow> count_rows(const CountQuestion& question, const std::vector<Breakdown>& by,
                                 const Control& control, const CountOptions& options,
                                 const InternalOptions& internal) {
  support::Work work(control);
  const PassPlan plan(work, question, by);
  const auto refuse = [&](const SweepOptions& sweep_options) {
    refuse_if_hopeless(work, question, by, sweep_options);
  };
  const auto count_pass = [&](std::size_t index, Route route, const SweepOptions& sweep_options) {
    work.stage(sweep_options.stage);
    return count_boards(work, read_pass(work, *plan.passes()[index], route), sweep_options);
  };
  return plan.rows(count_parts(work, {plan.passes().size(), describe(question, by), refuse, count_pass},
                               options, internal));
}

}  // namespace inarow::count::placing
