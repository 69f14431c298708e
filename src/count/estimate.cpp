// Cost is close to geometric in the height and to a power of the width, and the two are nearly
// independent. So two ladders of small counts, one upwards and one sideways, predict a large one.
// The ratio between two rungs falls as a ladder goes on, ever more slowly, and the forecast lets it go on
// falling.
#include "count/estimate.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "count/placing/forecast.hpp"
#include "count/plan.hpp"
#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow {
namespace count {
namespace {

using support::describe_bytes;
using support::say;

// A ladder stops at a rung of this much effort. The next would be about seven times more.
constexpr double effort_for_estimate = 6e7;
constexpr double effort_for_a_glance = 4e6;
constexpr double effort_per_view = 256;
constexpr double bytes_per_set_node = 56;
constexpr double bytes_per_view = 100;
constexpr double base_bytes = 8e6;
constexpr double cache_bytes = 1e6;
// The least cost is this share of the likely one, with the extrapolated growth raised to these powers.
// The growth with the width is much the steadier.
constexpr double least_share = 0.25;
constexpr double least_power_upwards = 2.0 / 3;
constexpr double least_power_sideways = 0.85;
// Each row's rate of growth falls by this share of the fall before, down to this share of the last one
// measured.
constexpr double easing = 0.6;
constexpr double least_rate = 0.75;
constexpr double beyond_any_machine = 1e100;

// Applies `operation` to the like fields of the costs.
template <class Operation, class... Costs>
Cost fieldwise(Operation operation, const Costs&... costs) {
  return {std::min(operation(costs.effort...), beyond_any_machine),
          std::min(operation(costs.table_bytes...), beyond_any_machine),
          std::min(operation(costs.order_bytes...), beyond_any_machine)};
}

Cost product_of(const Cost& left, const Cost& right) { return fieldwise(std::multiplies{}, left, right); }

// The factor from one cost to another, raised to `power`. Never below 1.
Cost growth(const Cost& from, const Cost& to, double power = 1) {
  return fieldwise([&](double low, double high) { return std::pow(std::max(high / low, 1.0), power); }, from,
                   to);
}

// The growth in that many more rows, after two rows that grew by these factors.
double growth_over(int rows, double earlier, double last) {
  // A rise may be an outlier.
  const double first = std::log(std::min(earlier, last));
  double fall = std::log(earlier) - first;
  double rate = first;
  double total = 0;
  for (int row = 0; row < rows; ++row) {
    fall *= easing;
    rate = std::max(rate - fall, least_rate * first);
    total += rate;
  }
  return std::exp(total);
}

double memory_of(const Cost& cost) { return base_bytes + cost.table_bytes + cost.order_bytes; }

bool any_cell(const ColumnRule& column, std::uint8_t rule) {
  return std::ranges::any_of(column.cells, [&](std::uint8_t cell) { return (cell & rule) != 0; });
}

// A sweep of the same kind on another board. A pattern or a number of stones does not carry over.
Sweep likeness(const Sweep& sweep, Size size) {
  if (size == sweep.size) return sweep;
  const Conditions& given = sweep.alternatives.front();
  const auto has = [](std::uint8_t rule) {
    return [rule](const ColumnRule& column) { return any_cell(column, rule); };
  };
  const bool one_last_column = std::ranges::count_if(given, has(may_be_last)) == 1;
  const unsigned content =
      std::ranges::any_of(given, has(may_be_empty)) ? any_content : may_be_black | may_be_white;
  const int last_column = size.width * 2 / 3;
  Sweep like = sweep;
  like.size = size;
  like.stones.reset();
  like.by_stones = sweep.by_stones || sweep.stones;
  if (like.by_height_of) like.by_height_of = last_column;
  like.alternatives.assign(1, {});
  for (int column = 0; column < size.width; ++column) {
    const auto rule =
        static_cast<std::uint8_t>(one_last_column && column != last_column ? content : content | may_be_last);
    like.alternatives.front().push_back({std::vector(static_cast<std::size_t>(size.height), rule),
                                         column == 0 && std::ranges::any_of(given, &ColumnRule::first)});
  }
  return like;
}

class Forecaster {
 public:
  Forecaster(support::Work& work, const Sweep& sweep, double rung_effort)
      : work_(&work), sweep_(&sweep), rung_effort_(rung_effort) {}

  Forecast forecast() {
    const auto [width, height] = sweep_->size;
    const int narrow = std::min(width, std::clamp(2 * sweep_->connect, 8, 24));
    const Ladder tall = climb_height(narrow, height);
    Cost measured = tall.top;
    Cost sideways;
    if (narrow != width) {
      const Size low{narrow, std::min(height, 3)};
      const Cost start = measure(low);
      const Ladder wide = climb_width(start, low, width);
      measured = product_of(measured, growth(start, wide.top));
      sideways = wide.beyond;
    }
    const Cost least = fieldwise(
        [](double cost, double up, double across) {
          return least_share * cost * std::pow(up, least_power_upwards) *
                 std::pow(across, least_power_sideways);
        },
        measured, tall.beyond, sideways);
    return {product_of(measured, product_of(tall.beyond, sideways)), least, seconds_per_effort_};
  }

 private:
  struct Ladder {
    Cost top;
    Cost beyond{};  // The factor from the top rung to the size asked for.
  };

  Ladder climb_height(int width, int height) {
    std::vector<Cost> rungs{measure({width, 1})};
    int rows = 1;
    for (double spent = 0; rows < height && (rows < 3 || spent < rung_effort_);
         spent += rungs.back().effort) {
      rungs.push_back(measure({width, ++rows}));
    }
    const Cost top = rungs.back();
    if (rows == height) return {top};
    const Cost& below = rungs.end()[-2];
    // With one column, or lines of two, a column can be filled in few ways, and the growth is only a power.
    if (width == 1 || sweep_->connect <= 2 || top.effort < 1.5 * below.effort) {
      const int half = (rows + 1) / 2;
      return {top, growth(rungs[static_cast<std::size_t>(half - 1)], top,
                          std::log(1.0 * height / rows) / std::log(1.0 * rows / half))};
    }
    const auto carry_on = [&](double earlier, double last) {
      return growth_over(height - rows, earlier, last);
    };
    return {top, fieldwise(carry_on, growth(rungs.end()[-3], below), growth(below, top))};
  }

  Ladder climb_width(Cost cost, Size size, int width) {
    for (;;) {
      const Size wider{std::min(2 * size.width, width), size.height};
      const Cost before = std::exchange(cost, measure(wider));
      if (wider.width == width) return {cost};
      if (cost.effort > rung_effort_ && wider.width >= 32)
        return {cost, growth(before, cost, std::log2(1.0 * width / wider.width))};
      size = wider;
    }
  }

  Cost measure(Size size) {
    support::Work pilot(work_->part());
    const Sweep sweep = likeness(*sweep_, size);
    Cost cost;
    const auto observe = [&](const PathTable& table, const OrderLayer& order) {
      work_->poll();
      double bytes = 0;
      for (const Page& page : table) bytes += static_cast<double>(page.size * sizeof(Word));
      cost.effort += bytes + effort_per_view * static_cast<double>(order.views + 16);
      cost.table_bytes = std::max(cost.table_bytes, bytes);
      cost.order_bytes =
          std::max(cost.order_bytes, bytes_per_set_node * static_cast<double>(order.set_nodes) +
                                         bytes_per_view * static_cast<double>(order.views));
    };
    const auto start = std::chrono::steady_clock::now();
    // Strides would make the rungs uneven. What they save, a large count loses again outside the cache.
    static_cast<void>(count_paths(pilot, sweep, make_automata(pilot, sweep, Route::fast),
                                  {.observer = observe, .takes_strides = false}));
    if (cost.effort > greatest_effort_) {
      greatest_effort_ = cost.effort;
      seconds_per_effort_ =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / cost.effort;
    }
    return cost;
  }

  support::Work* work_;
  const Sweep* sweep_;
  double rung_effort_;
  double greatest_effort_ = 0;
  double seconds_per_effort_ = 0;
};

// The small counts run in the cache. On a tall board, one layer of the order automaton outgrows it.
double slowdown_from_cache_misses(const Cost& cost, const Sweep& sweep) {
  return std::sqrt(std::max(1.0, cost.order_bytes / sweep.layers() / cache_bytes));
}

// Whether the sweep is large enough to be worth a forecast, and free enough for one to hold.
bool might_be_hopeless(const Sweep& sweep) {
  const auto [width, height] = sweep.size;
  if (height * (std::min(width, std::max(sweep.connect, 3)) - 1) < 24 && sweep.size.cells() < 400)
    return false;
  // The small counts leave out a number of stones and fixed cells, which can make a count far cheaper.
  const auto has_fixed_cell = [](const ColumnRule& column) {
    return std::ranges::any_of(column.cells, [](std::uint8_t cell) {
      return (cell & may_be_black) == 0 || (cell & may_be_white) == 0;
    });
  };
  return !sweep.stones && std::ranges::none_of(sweep.alternatives.front(), has_fixed_cell);
}

Message rough_amount(double bytes) {
  const std::uint64_t whole = whole_bytes(bytes);
  return whole == std::numeric_limits<std::uint64_t>::max()
             ? say("over", "over {}", describe_bytes(whole))
             : say("roughly", "roughly {}", describe_bytes(whole));
}

// Why the least of the forecast does not fit, if it does not.
std::optional<Message> obstacle(const Forecast& forecast, const support::Work& work,
                                const SweepOptions& options) {
  const std::uint64_t memory = work.memory_limit();
  if (forecast.least.order_bytes > static_cast<double>(memory)) {
    return say("count_needs_memory",
               "this count cannot be done: it needs {} of memory, and there is {}; the disk cannot help, "
               "since the automaton of move orders, {}, must stay in memory",
               rough_amount(memory_of(forecast.likely)), describe_bytes(memory),
               rough_amount(forecast.likely.order_bytes));
  }
  return lack_of_room(work, forecast.least.table_bytes, memory_of(forecast.likely), options);
}

}  // namespace

std::uint64_t whole_bytes(double bytes) {
  return bytes < 1e19 ? static_cast<std::uint64_t>(bytes) : std::numeric_limits<std::uint64_t>::max();
}

std::optional<Message> lack_of_room(const support::Work& work, double least_table_bytes, double likely_bytes,
                                    const SweepOptions& options) {
  const std::uint64_t memory = work.memory_limit();
  const auto ranks = static_cast<double>(options.cluster != nullptr ? options.cluster->size() : 1);
  const std::uint64_t disk =
      std::min(spill_room(options.spill_folder), work.control().spill_bytes.value_or(UINT64_MAX));
  if (least_table_bytes <= ranks * (static_cast<double>(memory) + static_cast<double>(disk)))
    return std::nullopt;
  return say("count_needs_memory_or_disk",
             "this count cannot be done: it needs {} of memory, and there is {}, with {} of disk to spill to",
             rough_amount(likely_bytes), describe_bytes(memory), describe_bytes(disk));
}

Forecast forecast(support::Work& work, const Sweep& sweep, double effort) {
  work.stage(say("stage_estimating", "estimating"));
  return Forecaster(work, sweep, effort).forecast();
}

void refuse_if_hopeless(support::Work& work, const Sweep& sweep, const SweepOptions& options) {
  if (!might_be_hopeless(sweep)) return;
  std::optional<Message> cause;
  try {
    // A glance can only let the count start. It spares most counts the time of the forecast.
    if (obstacle(forecast(work, sweep, effort_for_a_glance), work, options))
      cause = obstacle(forecast(work, sweep, effort_for_estimate), work, options);
  } catch (const LimitError& error) {
    // A small count that does not fit proves nothing, since it lacks some conditions and the spill folder.
    if (error.limit() != Limit::memory) throw;
  }
  if (cause) throw LimitError(Limit::memory, *std::move(cause));
}

}  // namespace count

CountEstimate estimate_count(const CountQuestion& question, const std::vector<Breakdown>& by,
                             const Control& control, const CountOptions& options) {
  if (!question.gravity) return count::placing::estimate(question, by, control, options);
  support::Work work(control);
  const count::Plan plan(question, by, &work);
  const count::Sweep* const sweep = plan.typical_sweep();
  if (sweep == nullptr) return {};
  const count::Forecast forecast = count::forecast(work, *sweep, count::effort_for_estimate);
  const auto alike = static_cast<double>(std::ranges::count(plan.sweeps(), false, &count::Sweep::folded));
  // The second route's tables are up to twice as large.
  const double second = options.double_check ? 2 : 0;
  const double seconds = forecast.likely.effort * forecast.seconds_per_effort *
                         count::slowdown_from_cache_misses(forecast.likely, *sweep);
  return {std::chrono::duration<double>(seconds * alike * (1 + second)),
          count::whole_bytes(count::memory_of(forecast.likely) * std::max(1.0, second))};
}

}  // namespace inarow
