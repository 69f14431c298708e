// The order automaton, built one layer at a time. It knows everything about a sweep except where lines are.
//
// The line automaton may store a state with the colours swapped. So a table entry names a *view* of an
// order state: twice its number, plus 1 if labels must be swapped before it reads them. Views 0 and 1
// are dead in every layer.
#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <optional>

#include "count/interner.hpp"
#include "count/sweep.hpp"

namespace inarow::count {

using OrderView = std::uint32_t;
inline constexpr OrderView start_view = 2;

/// The transitions on one cell.
struct OrderLayer {
  support::Buffer<OrderView> successors;  ///< By label, then by view.
  std::size_t views = 0;
  std::size_t next_views = 0;
  std::size_t set_nodes = 0;      ///< How many the automaton holds by now.
  std::size_t growth_bytes = 0;   ///< What the automaton may take while it builds the next layer.
  std::uint64_t dead_labels = 0;  ///< A bit for each label that leads nowhere.

  [[nodiscard]] const OrderView* on(unsigned label) const noexcept {
    assert((label + 1) * views <= successors.size());
    return successors.data() + label * views;
  }
};

/// What a mark after the first one asks of a board.
enum class LaterMark : std::uint8_t { must_also_end_a_game, must_not_end_a_game };

/// How a line automaton uses marks.
struct MarkRules {
  LaterMark later_mark;
  int first_mark_columns;  ///< A first mark stands in one of this many columns from the left.
};

class OrderAutomaton {
 public:
  OrderAutomaton() = default;
  virtual ~OrderAutomaton() = default;
  OrderAutomaton(const OrderAutomaton&) = delete;
  OrderAutomaton& operator=(const OrderAutomaton&) = delete;

  /// Call once for each layer, in order.
  virtual OrderLayer next_layer() = 0;
  /// What a view after the last layer counts towards, if anything.
  [[nodiscard]] virtual std::optional<TotalKey> total_key(OrderView view) const = 0;
};

/// `sweep` must outlive the automaton.
[[nodiscard]] std::unique_ptr<OrderAutomaton> make_order_automaton(support::Work& work, const Sweep& sweep,
                                                                   Route route, MarkRules rules);

}  // namespace inarow::count
