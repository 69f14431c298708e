#include "fit_weights.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "solve/drop/engine.hpp"
#include "support/numbers/random.hpp"

namespace inarow::fit {
namespace {

using solve::drop::BitLayout;
using solve::drop::BitPosition;
using solve::drop::OrderModel;

struct AllWeights {
  decltype(OrderModel::weights) by_role;
  solve::drop::RoughWeights rough;
};
using FlatWeights = std::array<int, sizeof(AllWeights) / sizeof(int)>;

constexpr double first_stride = 0.02;
/// The network orders the moves of larger searches.
constexpr std::uint64_t most_nodes = 40'000;
/// Added to each search's size, so that trivial ones hardly count.
constexpr double fixed_cost = 2000;

FlatWeights flat_weights(const OrderModel& model) {
  return std::bit_cast<FlatWeights>(AllWeights{model.weights, model.rough});
}

OrderModel model_of(const std::vector<double>& values) {
  FlatWeights flat{};
  std::ranges::transform(values, flat.begin(),
                         [](double value) { return static_cast<int>(std::lround(value)); });
  const auto all = std::bit_cast<AllWeights>(flat);
  return {.weights = all.by_role, .rough = all.rough};
}

/// Has 24 to 31 empty cells, or is nearly empty, and leans to the centre as good play does.
BitPosition random_position(const BitLayout& layout, support::Random& random) {
  const int stones = std::max(layout.cells() - 31, 0) + static_cast<int>(random.below(8));
  const auto width = static_cast<std::uint64_t>(layout.size().width);
  BitPosition position;
  for (int tries = 0; position.count < stones && tries < 1000; ++tries) {
    const std::uint64_t left = random.below(width);
    const std::uint64_t right = random.below(width);
    const auto column = static_cast<int>((left + right + random.below(2)) / 2);
    if (layout.is_open(position, column) && !layout.can_win_now(layout.after(position, column))) {
      position = layout.after(position, column);
    }
  }
  return position;
}

double log_cost(const BitLayout& layout, const OrderModel& model, const BitPosition& position) {
  const SolverOptions options{.size = layout.size(), .built_in_book = false};
  solve::drop::DropEngine engine(std::make_shared<solve::drop::Knowledge>(options),
                                 make_kernel(layout, model));
  support::Work work(Control{.threads = 1, .memory_bytes = 16U << 20U});
  engine.enter(work, solve::Seat::only);
  engine.stop_after(most_nodes);
  try {
    static_cast<void>(engine.score_of(position));
  } catch (const solve::NodesSpent&) {  // NOLINT(bugprone-empty-catch): it costs the most
  }
  return std::log(static_cast<double>(engine.nodes()) + fixed_cost);
}

}  // namespace

OrderModel fit_weights(std::span<const Size> sizes, std::uint64_t steps, std::uint64_t seed,
                       std::ostream& log) {
  std::vector<BitLayout> layouts;
  for (const Size size : sizes) layouts.emplace_back(size, 4);
  support::Random random(seed);
  const auto saving = [&](const OrderModel& model, const OrderModel& rival) {
    const BitLayout& layout = layouts[random.below(layouts.size())];
    const BitPosition position = random_position(layout, random);
    return log_cost(layout, rival, position) - log_cost(layout, model, position);
  };

  const FlatWeights start = flat_weights({});
  std::vector<double> values(start.begin(), start.end());
  for (std::uint64_t step = 0; step < steps; ++step) {
    std::vector<double> up = values;
    std::vector<double> down = values;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double nudge = (5 + std::abs(start[i]) / 4.0) * (random.below(2) == 0 ? 1 : -1);
      up[i] += nudge;
      down[i] -= nudge;
    }
    const double stride = first_stride * (1 - static_cast<double>(step) / static_cast<double>(steps));
    const double pull = stride * saving(model_of(up), model_of(down));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += pull * (up[i] - values[i]);
  }

  const OrderModel fitted = model_of(values);
  const std::uint64_t trials = steps / 8 + 1;
  double saved = 0;
  for (std::uint64_t trial = 0; trial < trials; ++trial) saved += saving(fitted, {});
  log << "On " << trials << " other positions, searches are "
      << std::exp(-saved / static_cast<double>(trials)) << " times their former size.\n";
  return fitted;
}

void print_weights(const OrderModel& model, std::ostream& out) {
  constexpr std::size_t per_role = sizeof(solve::drop::Weights) / sizeof(int);
  constexpr std::size_t per_line = 14;
  const FlatWeights flat = flat_weights(model);
  const auto print_list = [&](std::size_t first, std::size_t count) {
    out << '{' << flat.at(first);
    for (std::size_t i = 1; i < count; ++i)
      out << (i % per_line == 0 ? ",\n     " : ", ") << flat.at(first + i);
    out << '}';
  };
  out << "inline constexpr std::array<std::array<Weights, 2>, 2> weights_by_role{{\n";
  for (std::size_t role = 0; role < 4; ++role) {
    out << (role % 2 == 0 ? "  {{" : "    ");
    print_list(role * per_role, per_role);
    out << (role % 2 == 0 ? ",\n" : "}},\n");
  }
  out << "}};\ninline constexpr RoughWeights rough_weights";
  print_list(4 * per_role, flat.size() - 4 * per_role);
  out << ";\n";
}

}  // namespace inarow::fit
