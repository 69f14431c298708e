// Chooses between the sweep and the solver. Finished games need neither: `count_by` has their numbers.
#include "inarow/values.hpp"

#include <algorithm>
#include <numeric>

#include "inarow/solve.hpp"
#include "support/text/concat.hpp"
#include "values/plan.hpp"
#include "values/ranks.hpp"
#include "values/tally.hpp"

namespace inarow {
namespace {

using support::say;
using values::Plan;

// Listing a position and solving it takes about so long, or longer.
constexpr double seconds_to_solve_one = 1e-4;
// A board with so many halves has more positions than the solver takes, and is slow even to count.
constexpr double halves_past_solver = 1e7;

bool asks_for_finished_games(const CountQuestion& question) {
  return question.outcome.value_or(Outcome::ongoing) != Outcome::ongoing;
}

void check_sense(const CountQuestion& question) {
  static_cast<void>(Game(question.rules()));
  const int cells = question.size.cells();
  if (const int stones = question.stones.value_or(0); stones < 0 || stones > cells) {
    throw InputError(say("out_of_range", "{} must be from {} to {}, not {}",
                         say("the_number_of_stones", "the number of stones"), 0, cells, stones));
  }
}

// Without gravity a board is laid on its longer side, which the cut then divides.
values::Task task_for(const CountQuestion& question) {
  using values::Alike;
  values::Task task{.rules = question.rules(),
                    .least_stones = static_cast<std::size_t>(question.stones.value_or(0)),
                    .most_stones = static_cast<std::size_t>(question.stones.value_or(question.size.cells()))};
  const bool is_laid = !question.gravity && question.size.height > question.size.width;
  if (is_laid) std::swap(task.rules.size.width, task.rules.size.height);
  if (question.up_to_mirror) task.alike = is_laid ? Alike::upside_down : Alike::mirrored;
  if (question.up_to_symmetry) task.alike = Alike::symmetric;
  return task;
}

// Why no sweep can answer a question that makes sense, if none can.
std::optional<Message> obstacle_to(const CountQuestion& question, const CountOptions& options) {
  if (question.first_column || question.last_row || question.last_column || question.pattern)
    return say("values_conditions",
               "a first column, a last cell or a pattern has each position solved by itself");
  if (values::cuts_of(task_for(question).rules).size() >= (options.double_check ? 2U : 1U))
    return std::nullopt;
  return say("values_board", "{} with K = {} is too large to solve all its boards at once",
             to_string(question.size), question.connect);
}

struct Census {
  std::vector<ValueRow> finished;
  std::vector<std::uint64_t> ongoing;
};

Census take_census(const CountQuestion& question, const CountOptions& options, support::Work& work) {
  Census census;
  for (int stones = 0; stones <= question.size.cells(); ++stones)
    census.finished.push_back({.stones = stones});
  census.ongoing.resize(census.finished.size());
  for (const CountRow& row : count_by(question, {Breakdown::stones, Breakdown::outcome},
                                      work.part(1, support::Shown::part), options)) {
    const std::optional<std::uint64_t> count = row.count.to_uint64();
    if (!count)
      throw LimitError(Limit::size,
                       say("values_too_many",
                           "there are too many such positions for a table of values; count them by outcome"));
    const auto stones = static_cast<std::size_t>(*row.stones);
    if (row.outcome == Outcome::black) census.finished[stones].black = *count;
    if (row.outcome == Outcome::white) census.finished[stones].white = *count;
    if (row.outcome == Outcome::draw) census.finished[stones].draw = *count;
    if (row.outcome == Outcome::ongoing) census.ongoing[stones] = *count;
  }
  return census;
}

// Nothing if the solver finds the positions too many.
std::optional<std::vector<ValueRow>> try_solver(const CountQuestion& question, const ValueOptions& options,
                                                support::Work& work, bool is_last_resort = false) {
  try {
    Solver solver({.size = question.size,
                   .connect = question.connect,
                   .built_in_book = options.built_in_book,
                   .gravity = question.gravity});
    return count_by_value(solver, question, work.part(1, support::Shown::part));
  } catch (const LimitError& error) {
    if (is_last_resort || error.limit() != Limit::size) throw;
    return std::nullopt;
  }
}

Census census_for_sweep(const CountQuestion& question, const CountOptions& options, support::Work& work) {
  return take_census(question, {.double_check = options.double_check, .spill_folder = options.spill_folder},
                     work);
}

// The second cut counts every position, so that their number is checked too.
std::vector<values::Tallies> run_sweeps(const Plan& plan, support::Work& work) {
  support::Work sweeping(plan.control(work));
  std::vector<values::Tallies> results;
  for (const values::SweepOptions& options : plan.sweeps())
    results.push_back(tally(plan.task(), options,
                            results.empty() ? values::Wins::skipped : values::Wins::counted, sweeping));
  return results;
}

std::vector<ValueRow> with_values(const Census& census, const Plan& plan,
                                  const std::vector<values::Tallies>& results) {
  const values::Task& task = plan.task();
  const values::Tallies tallies =
      values::settle(results, census.ongoing, 1 + task.symmetries({task.rules, {}}).size());
  std::vector<ValueRow> rows = census.finished;
  for (ValueRow& row : rows) {
    const auto [lost, drawn, won] = tallies[static_cast<std::size_t>(row.stones)];
    row.black += row.stones % 2 == 0 ? won : lost;
    row.white += row.stones % 2 == 0 ? lost : won;
    row.draw += drawn;
  }
  return rows;
}

// This machine's time for a small board, over the forecast.
double slowness(support::Work& work) {
  Control one_thread = work.part();
  one_thread.threads = 1;
  one_thread.memory_bytes = 0;
  support::Work timed(one_thread);
  const Plan small(task_for({.size = {5, 5}}), {}, timed);
  static_cast<void>(run_sweeps(small, timed));
  return std::chrono::duration<double>(timed.elapsed()).count() / small.forecast().seconds;
}

}  // namespace

std::vector<ValueRow> count_values(const CountQuestion& question, const Control& control,
                                   const ValueOptions& options) {
  check_sense(question);
  support::Work work(control);
  if (asks_for_finished_games(question)) return take_census(question, options.count, work).finished;

  const bool needs_sweep = options.count.double_check || options.count.checkpoint;
  if (const std::optional<Message> obstacle = obstacle_to(question, options.count)) {
    if (needs_sweep)
      throw InputError(
          say("values_no_sweep", "{}, so --double-check and --checkpoint do not apply", *obstacle));
    return *try_solver(question, options, work, true);
  }

  const Plan plan(task_for(question), options.count, work);
  if (const std::optional<LimitError> refusal = plan.refusal(work)) {
    const bool may_be_few = !needs_sweep && (question.stones || plan.forecast().halves < halves_past_solver);
    if (auto rows = may_be_few ? try_solver(question, options, work) : std::nullopt) return std::move(*rows);
    throw LimitError(*refusal);
  }

  const Census census = census_for_sweep(question, options.count, work);
  const double ongoing = std::accumulate(census.ongoing.begin(), census.ongoing.end(), 0.0);
  if (!needs_sweep && ongoing == 0) return census.finished;
  if (!needs_sweep && ongoing * seconds_to_solve_one < plan.forecast().seconds) {
    if (auto rows = try_solver(question, options, work)) return std::move(*rows);
  }
  return with_values(census, plan, run_sweeps(plan, work));
}

CountEstimate estimate_values(const CountQuestion& question, const Control& control,
                              const ValueOptions& options) {
  check_sense(question);
  support::Work work(control);
  const auto estimate_census = [&] {
    return estimate_count(question, {Breakdown::stones, Breakdown::outcome}, work.part(), options.count);
  };
  if (asks_for_finished_games(question)) return estimate_census();
  if (const std::optional<Message> obstacle = obstacle_to(question, options.count))
    throw InputError(say("values_no_estimate", "{}, so --estimate does not apply", *obstacle));
  const values::Forecast forecast = Plan(task_for(question), options.count, work).forecast();
  const double bytes =
      forecast.working_bytes + (work.threads() * forecast.thread_bytes) + forecast.waiting_bytes;
  const unsigned cores = std::min(work.threads(), available_threads());
  CountEstimate estimate = estimate_census();
  estimate.time += std::chrono::duration<double>(forecast.seconds * slowness(work) / cores);
  estimate.memory_bytes = std::max(estimate.memory_bytes, values::whole_bytes(bytes));
  return estimate;
}

bool values::can_share(const CountQuestion& question, const CountOptions& options) {
  check_sense(question);
  return !asks_for_finished_games(question) && !obstacle_to(question, options);
}

std::vector<ValueRow> values::count_on_ranks(const CountQuestion& question, const Control& control,
                                             const CountOptions& options, const Ranks& ranks) {
  support::Work work(control);
  const Plan plan(task_for(question), options, work, ranks);
  if (const std::optional<LimitError> refusal = plan.refusal(work)) throw LimitError(*refusal);
  const Census census = ranks.own == 0 ? census_for_sweep(question, options, work) : Census{};
  const std::vector<Tallies> results = run_sweeps(plan, work);
  return ranks.own == 0 ? with_values(census, plan, results) : std::vector<ValueRow>();
}

}  // namespace inarow
