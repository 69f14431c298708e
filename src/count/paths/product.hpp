// One sweep: counts the paths through the product of the two automata, layer by layer.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "count/lines/line_automaton.hpp"
#include "count/order/order_automaton.hpp"
#include "count/paths/cluster.hpp"
#include "count/totals.hpp"

namespace inarow::count {

struct Automata {
  std::unique_ptr<LineAutomaton> lines;
  std::unique_ptr<OrderAutomaton> order;
  /// Use ColourPairs. Then `lines` must weigh every board as it does the colour swap.
  bool pairs_colours = false;
};

/// `sweep` must outlive the result.
[[nodiscard]] Automata make_automata(support::Work& work, const Sweep& sweep, Route route);

class Checkpoint;

struct SweepOptions {
  Cluster* cluster = nullptr;
  Checkpoint* checkpoint = nullptr;
  std::optional<std::filesystem::path> spill_folder{};
  Message stage{};
  /// Sees each step: an order layer, and a table after it.
  std::function<void(const PathTable&, const OrderLayer&)> observer{};
  bool takes_strides = true;
};

[[nodiscard]] Totals count_paths(support::Work& work, const Sweep& sweep, const Automata& automata,
                                 const SweepOptions& sweep_options);

}  // namespace inarow::count
