#include "slide/search/scout.hpp"

#include <algorithm>

#include "support/work/polling.hpp"

namespace inarow::slide {
namespace {

/// How much more the moves to come weigh than the moves made.
constexpr std::int64_t greed = 2;
constexpr std::uint64_t states_between_polls = 1024;

template <class T>
void append(support::Work& work, support::Buffer<T>& items, std::size_t& count, const T& item) {
  if (count == items.size()) ensure_size(work, items, 2 * count + 64);
  items[count++] = item;
}

}  // namespace

Scout::Scout(const Geometry& geometry, const Bound& bound, const Start& start, support::Work& work)
    : geometry_(&geometry), bound_(&bound), start_(start), work_(&work), seen_(work) {
  for (const Colour colour : both_colours) {
    if (start.allows(colour)) meet(state_of(start.stones, colour), node_count_, 0);
  }
}

bool Scout::later(const Open& a, const Open& b) noexcept {
  return a.priority != b.priority ? a.priority > b.priority : a.node < b.node;
}

void Scout::run(std::uint64_t states) {
  while (met_ < states && open_count_ != 0) {
    std::pop_heap(open_.begin(), open_.begin() + open_count_, later);
    const std::size_t index = open_[--open_count_].node;
    const Node node = nodes_[index];
    if (best_ && node.depth + node.estimate / 2 >= best_->length()) continue;
    geometry_->any_step(node.state, [&](Mask step) {
      meet(node.state.after(step), index, node.depth + 1);
      return false;
    });
  }
}

void Scout::meet(State state, std::size_t parent, int depth) {
  if (++met_ % states_between_polls == 0) work_->poll();
  if (std::exchange(seen_[state], 1) != 0) return;
  const int estimate = bound_->guess(state);
  if (best_ && depth + estimate / 2 >= best_->length()) return;
  if (estimate == 0) {
    keep_solution(state, parent);
    return;
  }
  append(*work_, nodes_, node_count_, {state, parent, depth, estimate});
  // Idle moves make crowds of states that look alike. The larger the crowd, the later its newest member.
  const auto crowd = static_cast<int>(std::bit_width(crowds_[{depth, estimate}]++));
  append(*work_, open_, open_count_, {depth + greed * estimate + crowd, node_count_ - 1});
  std::push_heap(open_.begin(), open_.begin() + open_count_, later);
}

void Scout::keep_solution(State last, std::size_t parent) {
  Path path;
  for (bool at_root = false; !at_root; parent = nodes_[parent].parent) {
    path.steps.push_back(nodes_[parent].state.mover ^ last.waiter);
    last = nodes_[parent].state;
    at_root = nodes_[parent].parent == parent;
  }
  std::ranges::reverse(path.steps);
  path.first = last.mover == start_.stones.black ? Colour::black : Colour::white;
  best_ = std::move(path);
}

}  // namespace inarow::slide
