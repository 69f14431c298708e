// Numbers the positions of a sweep from 0, and finds the position with a given number.
//
// On the second route each position is exactly one path. With every layer's table kept, a number leads
// back from the last layer to the first: at each step the ways into a state share out its numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "count/paths/product.hpp"

namespace inarow::count {

class Unranker {
 public:
  static constexpr std::uint8_t no_stone = 2;

  /// Counts the paths of the automata, which must give each position one.
  Unranker(support::Work& work, Automata automata, int layers, std::optional<Outcome> outcome);

  [[nodiscard]] const BigCount& positions() const noexcept { return positions_; }
  /// How many ranks one call may take within the memory limit.
  [[nodiscard]] std::size_t batch_size(Size board) const;
  /// For each rank, the colour in each layer or `no_stone`. The numbering does not depend on threads or
  /// memory.
  [[nodiscard]] std::vector<std::uint8_t> unrank(std::vector<BigCount> ranks);

 private:
  // A way into the node `target`: from this view of this key, by this label.
  struct Way {
    std::uint32_t target;
    OrderView view;
    unsigned label;
    std::vector<Word> key;
    BigCount paths;
  };
  class Nodes;

  [[nodiscard]] std::vector<Way> ways_into(const Nodes& nodes, int layer);
  void put_in_order(std::vector<Way>& ways);

  support::Work* work_;
  PageStore store_;
  std::unique_ptr<LineAutomaton> lines_;
  std::vector<OrderLayer> orders_;
  std::vector<PathTable> tables_;
  std::vector<Way> endings_;
  BigCount positions_;
};

}  // namespace inarow::count
