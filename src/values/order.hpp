// Which boards can be played in some alternating order, lines aside: a decision diagram that reads a
// pile from the bottom, then its end, then the next pile. The piles may be read in any order.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "support/work/buffer.hpp"
#include "values/layout.hpp"
#include "values/row_set.hpp"

namespace inarow::values {

class Order {
 public:
  /// No board that begins so can be played.
  static constexpr Id dead = 0;
  static constexpr std::size_t end_of_pile = 2;
  using Node = std::array<Id, 3>;

  Order(const Layout& layout, support::Work& work);

  /// `symbol` is a colour or `end_of_pile`.
  [[nodiscard]] Id after(Id node, std::size_t symbol) const noexcept { return nodes_[node][symbol]; }
  [[nodiscard]] Id after_ends(Id node, std::size_t piles) const noexcept {
    for (; piles != 0; --piles) node = after(node, end_of_pile);
    return node;
  }
  /// Reads all the piles of one side.
  [[nodiscard]] Id after_half(Id node, const Span& span, Cells filled, Cells blacks) const noexcept;
  /// Reads the spine first, if the cut has one.
  [[nodiscard]] Id after_spine(const Spine& spine) const noexcept;

 private:
  const Layout* layout_;
  support::Buffer<Node> nodes_;
  Id root_ = dead;
};

}  // namespace inarow::values
