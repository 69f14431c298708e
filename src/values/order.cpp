#include "values/order.hpp"

#include <algorithm>

namespace inarow::values {
namespace {

constexpr Word pair_of(Id low, Id high) noexcept { return low | (Word{high} << 32U); }

// Sets of boards, with equal nodes shared.
class BoardSets {
 public:
  static constexpr Id whole = 1;  // Past the last pile.

  BoardSets(std::size_t depth, support::Work& work)
      : work_(&work), depth_(depth), nodes_(work, 2), asked_(work), answers_(work) {
    for (const Id end : {Order::dead, whole}) nodes_.add(std::array{Word{0}, pair_of(0, ~end)}.data());
  }

  [[nodiscard]] std::size_t size() const noexcept { return nodes_.size(); }
  [[nodiscard]] Order::Node children(Id set) const noexcept {
    const Word* node = nodes_[set];
    return {static_cast<Id>(node[0]), static_cast<Id>(node[0] >> 32U), static_cast<Id>(node[1])};
  }

  Id make(Id level, const Order::Node& next) {
    if (next == Order::Node{}) return Order::dead;
    return nodes_.add<2>(std::array{pair_of(next[0], next[1]), pair_of(next[2], level)}.data());
  }

  Id unite(Id one, Id other) {
    if (one > other) std::swap(one, other);
    if (one == Order::dead || one == other) return other;
    return remembered(pair_of(one, other), [&] {
      Order::Node next = children(one);
      for (std::size_t i = 0; i < next.size(); ++i) next[i] = unite(next[i], children(other)[i]);
      return make(level_of(one), next);
    });
  }

  // The boards that one more stone makes.
  Id push(Id set, Id colour) {
    if (set <= whole) return Order::dead;
    return remembered(pair_of(set, colour), [&] {  // No union has its pair in this order.
      Order::Node next = children(set);
      const Id level = level_of(set);
      const Id topped = level < depth_ ? make(level + 1, {0, 0, next[Order::end_of_pile]}) : Order::dead;
      for (Id& child : next) child = push(child, colour);
      next[colour] = unite(next[colour], topped);
      return make(level, next);
    });
  }

 private:
  [[nodiscard]] Id level_of(Id set) const noexcept { return static_cast<Id>(nodes_[set][1] >> 32U); }

  template <class Find>
  Id remembered(Word question, const Find& find) {
    const std::size_t known = asked_.size();
    const Id place = asked_.add<1>(&question);
    if (place < known) return answers_.data()[place];
    if (place % 4096 == 0) work_->poll();
    answers_.room(known + 1, known);
    const Id answer = find();
    return answers_.data()[place] = answer;
  }

  support::Work* work_;
  std::size_t depth_;
  RowSet nodes_;
  RowSet asked_;
  Scratch<Id> answers_;
};

}  // namespace

Order::Order(const Layout& layout, support::Work& work) : layout_(&layout) {
  BoardSets sets(layout.depth, work);
  Id latest = BoardSets::whole;
  for (std::size_t pile = 0; pile < layout.piles; ++pile) latest = sets.make(0, {dead, dead, latest});
  root_ = latest;
  for (Id stones = 0; stones < layout.cells(); ++stones) {
    latest = sets.push(latest, stones % 2);
    root_ = sets.unite(root_, latest);
  }
  nodes_ = {work, sets.size()};
  for (Id node = 0; node < sets.size(); ++node) nodes_[node] = sets.children(node);
}

Id Order::after_half(Id node, const Span& span, Cells filled, Cells blacks) const noexcept {
  for (const std::size_t bottom : span.bottoms) {
    for (std::size_t cell = bottom; cell < bottom + layout_->depth && (filled & bit(cell)) != 0; ++cell)
      node = after(node, (blacks & bit(cell)) != 0 ? black : white);
    node = after(node, end_of_pile);
  }
  return node;
}

Id Order::after_spine(const Spine& spine) const noexcept {
  Id node = root_;
  for (const char stone : spine.stones) node = after(node, stone == 'b' ? black : white);
  return layout_->cut.has_spine ? after(node, end_of_pile) : node;
}

}  // namespace inarow::values
