// The states of a layer are close to geometric in the shorter side, and soon stop growing with the longer
// one. So a ladder of narrow counts predicts their number, and a formula what each of them holds.
#include "count/placing/forecast.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "count/estimate.hpp"
#include "count/placing/pass_plan.hpp"
#include "count/placing/reading.hpp"
#include "count/rows.hpp"

namespace inarow::count::placing {
namespace {

// A ladder ends with a rung of this many states, and gives up on one with more than the most.
constexpr double enough_states = 1.5e5;
constexpr std::size_t most_states = 3'000'000;
constexpr std::uint64_t most_pilot_bytes = std::uint64_t{128} << 20U;
constexpr double idle_bytes = 8e6;
// Growth slows as boards grow, so it is carried on with the first power. Only the second may refuse a count.
constexpr double likely_power = 0.9;
constexpr double least_power = 0.6;
constexpr double countless = 1e100;

// Counts the states that a reading passes through. For one thread.
class StateCensus final : public LineAutomaton {
 public:
  StateCensus(std::unique_ptr<LineAutomaton> inner, std::vector<std::size_t>& by_layer)
      : inner_(std::move(inner)), by_layer_(&by_layer) {}

  [[nodiscard]] std::size_t key_words() const override { return inner_->key_words(); }
  [[nodiscard]] Word affinity(int layer, const Word* key) const override {
    return inner_->affinity(layer, key);
  }
  std::size_t successors(int layer, const Word* key, Word origin, Word* out) const override {
    ++(*by_layer_)[static_cast<std::size_t>(layer)];
    if (++states_ > most_states) refuse_many_states();
    return inner_->successors(layer, key, origin, out);
  }

 private:
  std::unique_ptr<LineAutomaton> inner_;
  std::vector<std::size_t>* by_layer_;
  mutable std::size_t states_ = 0;
};

struct Load {
  double states = 1;
  double widest_layer = 1;
  double seconds = 0;
};

// Nothing if the pass is too large to try.
std::optional<Load> measure(support::Work& work, const Pass& pass, Route route) {
  Control limits = work.part();
  limits.threads = 1;
  limits.memory_bytes = std::min(most_pilot_bytes, work.memory_limit());
  support::Work pilot(limits);
  const auto start = std::chrono::steady_clock::now();
  std::vector<std::size_t> by_layer;
  try {
    Reading reading = read_pass(pilot, pass, route);
    by_layer.resize(static_cast<std::size_t>(reading.layers));
    reading.automata.lines = std::make_unique<StateCensus>(std::move(reading.automata.lines), by_layer);
    static_cast<void>(count_boards(pilot, reading, {}));
  } catch (const LimitError& error) {
    if (error.limit() == Limit::time ||
        (error.limit() == Limit::memory && work.memory_limit() < most_pilot_bytes))
      throw;
    return std::nullopt;
  }
  return Load{std::accumulate(by_layer.begin(), by_layer.end(), 0.0),
              static_cast<double>(std::ranges::max(by_layer)),
              std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
}

// A state has a count for each lead, or for each pair of stone numbers, and the counts lengthen with the
// board.
double bytes_per_state(int cells, bool by_stones) {
  const double counts = 0.5 * cells * (by_stones ? std::max(1.0, cells / 12.0) : 1);
  return 64 + counts * (4 + cells / 12.0);
}

struct Outlook {
  double seconds = 0;  // On one core.
  double bytes = 0;
  double least_bytes = 0;
};

// A question of the same kind on a wide board. A pattern or a number of stones does not carry over.
CountQuestion likeness(const CountQuestion& question, bool by_last_cell, Size size) {
  CountQuestion like{
      .size = size, .connect = question.connect, .outcome = question.outcome, .gravity = false};
  if (question.first_column) like.first_column = (size.width + 1) / 2;
  if (question.last_column || by_last_cell) like.last_column = (size.width + 1) / 2;
  if (question.last_row || by_last_cell) like.last_row = (size.height + 1) / 2;
  return like;
}

// For one of the question's passes over the whole board.
Outlook extrapolate(support::Work& work, const CountQuestion& question, const std::vector<Breakdown>& by,
                    Route route) {
  const Grid grid(question.size);
  const int connect = question.connect;
  Load below;
  Load top;
  int top_breadth = 0;
  double seconds_per_byte = 0;
  for (double states = 0; top_breadth < grid.breadth() && states < enough_states;) {
    ++top_breadth;
    const Size size{std::min(grid.length(), std::max(4 * connect, top_breadth)), top_breadth};
    const Pass pass = passes_for(likeness(question, is_by(by, Breakdown::last_cell), size)).at(0);
    const std::optional<Load> measured = measure(work, pass, route);
    if (!measured && top_breadth > 2) {
      --top_breadth;
      break;
    }
    below = std::exchange(top, measured.value_or(Load{most_states, most_states / 10.0, 1}));
    states = top.states;
    seconds_per_byte = top.seconds / (states * bytes_per_state(size.cells(), false));
    // The slices at the two ends have about as many states as one in the middle.
    if (size.width != grid.length())
      top.states *= (grid.length() - 2.0 * connect + 3) / (size.width - 2 * connect + 3);
  }
  const auto grown = [&](double Load::* field, double power) {
    const double growth = std::max(1.0, top.*field / below.*field);
    return std::min(countless, top.*field * std::pow(growth, power * (grid.breadth() - top_breadth)));
  };
  const double bytes =
      bytes_per_state(question.size.cells(), question.stones || is_by(by, Breakdown::stones));
  return {grown(&Load::states, likely_power) * bytes * seconds_per_byte,
          grown(&Load::widest_layer, likely_power) * bytes,
          grown(&Load::widest_layer, least_power) * bytes / 4};
}

Outlook foresee(support::Work& work, const CountQuestion& question, const std::vector<Breakdown>& by,
                const PassPlan& plan, Route route) {
  const auto is_whole = [](const Pass* pass) { return !pass->is_folded(); };
  const auto whole = std::ranges::find_if(plan.passes(), is_whole);
  if (whole == plan.passes().end()) return {};
  // The conditions that a ladder leaves out may make the pass itself small enough to try.
  const std::optional<Load> load =
      question.pattern || question.stones ? measure(work, **whole, route) : std::nullopt;
  Outlook outlook = load ? Outlook{load->seconds, load->widest_layer *
                                                      bytes_per_state(std::min((*whole)->cells(), 64), false)}
                         : extrapolate(work, question, by, route);
  outlook.seconds *= static_cast<double>(std::ranges::count_if(plan.passes(), is_whole));
  return outlook;
}

// Each lane along the board has so many states. The other lines add far less than the margin.
bool is_worth_a_forecast(const CountQuestion& question) {
  const Grid grid(question.size);
  const int lines_per_lane = std::clamp(grid.length() - question.connect + 1, 0, question.connect - 1);
  return grid.breadth() * std::log2(2 * lines_per_lane + 1) > 19;
}

}  // namespace

void refuse_if_hopeless(support::Work& work, const CountQuestion& question, const std::vector<Breakdown>& by,
                        const SweepOptions& options) {
  if (question.pattern || question.stones || !is_worth_a_forecast(question)) return;
  work.stage(support::say("stage_estimating", "estimating"));
  Outlook outlook;
  try {
    outlook = extrapolate(work, question, by, Route::fast);
  } catch (const LimitError& error) {
    // A small count that does not fit proves nothing, since it lacks the spill folder.
    if (error.limit() != Limit::memory) throw;
  }
  if (std::optional<Message> cause = lack_of_room(work, outlook.least_bytes, outlook.bytes, options))
    throw LimitError(Limit::memory, *std::move(cause));
}

CountEstimate estimate(const CountQuestion& question, const std::vector<Breakdown>& by,
                       const Control& control, const CountOptions& options) {
  support::Work work(control);
  const PassPlan plan(work, question, by);
  work.stage(support::say("stage_estimating", "estimating"));
  const Outlook first = foresee(work, question, by, plan, Route::fast);
  const Outlook second =
      options.double_check ? foresee(work, question, by, plan, Route::double_check) : Outlook{};
  return {std::chrono::duration<double>((first.seconds + second.seconds) / work.threads()),
          whole_bytes(idle_bytes + std::max(first.bytes, second.bytes))};
}

}  // namespace inarow::count::placing
