// Halves a table by reading every board together with its colour swap.
//
// The line automaton stores a board and its swap under one key, with a view for each. What is known of the
// order of the one nearly settles that of the other. So there are fewer *pairs* of order states than single
// views, and one entry stands for both boards. Each board is then counted twice, once on each side of a pair.
#pragma once

#include <array>

#include "count/order/order_automaton.hpp"

namespace inarow::count {

/// A view of a pair is twice its number, plus 1 if its sides have changed places. In each layer the pairs
/// that most paths reach come first, so that the sums for them stay in the processor's cache.
class ColourPairs {
 public:
  explicit ColourPairs(support::Work& work);

  /// The layer of pairs for the next layer of the order automaton.
  [[nodiscard]] OrderLayer pair_up(const OrderLayer& single);
  /// The two views for which a view after the latest layer stands. One of them may be dead.
  [[nodiscard]] std::array<OrderView, 2> sides(OrderView view) const;

 private:
  struct Pair {
    Tuple<2> states;
    std::uint64_t weight;  // In proportion to its paths.
  };

  void put_heaviest_first(const Interner<2>& found, std::span<const std::uint64_t> weights,
                          OrderLayer& layer);

  support::Work* work_;
  support::Buffer<Pair> pairs_;
};

}  // namespace inarow::count
