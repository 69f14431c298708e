#include "values/halves.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

#include "values/bit_rows.hpp"

namespace inarow::values {
namespace {

// Stands for `count` halves, of which `blacks` is one.
struct Half {
  Id state;
  Id node;  // Of the order, read after the spine as if this side came next.
  Word count;
  Cells blacks;

  [[nodiscard]] std::size_t black_stones() const noexcept {
    return static_cast<std::size_t>(std::popcount(blacks));
  }
};

// Grows each shape's halves from those without the top stone of its last pile.
class HalfLister {
 public:
  using Receiver = std::function<void(std::size_t shape, std::span<Half>)>;

  // With `merges`, the halves of one state and node are listed once.
  HalfLister(const Side& side, const Order& order, Id first_node, bool merges, support::Work& work)
      : side_(&side),
        order_(&order),
        first_node_(first_node),
        merges_(merges),
        work_(&work),
        halves_(side.size()) {}

  // `receive` is called on any thread, with the halves by black stones and then by node, all piles ended.
  void list(const Receiver& receive) {
    for (std::size_t stones = 0; stones <= side_->most_stones(); ++stones) {
      const std::span<const std::size_t> level = side_->with_stones(stones);
      work_->parallel_for(level.size(), 1, [&](std::size_t place, std::size_t /*end*/, unsigned /*worker*/) {
        grow(level[place]);
        receive(level[place], finished(level[place]).span());
      });
      for (const std::size_t shape : side_->with_stones(stones - 1)) halves_[shape] = {};
    }
  }

 private:
  [[nodiscard]] std::size_t last_pile(std::size_t shape) const noexcept {
    std::size_t pile = 0;
    while (shape != 0 && side_->stride(pile + 1) <= shape) ++pile;
    return pile;
  }

  void grow(std::size_t shape) {
    if (shape == 0) {
      halves_[0] = {*work_, 1};
      halves_[0][0] = {0, first_node_, 1, 0};
      return;
    }
    const std::size_t pile = last_pile(shape);
    const std::size_t before = shape - side_->stride(pile);
    const std::size_t ended = pile - last_pile(before);
    const Cells top = (*side_)[shape].cells & ~(*side_)[before].cells;
    support::Buffer<Half> grown(*work_, std::uint64_t{2} * halves_[before].size());
    RowSet seen(*work_);
    std::size_t count = 0;
    for (std::size_t i = 0; i < grown.size(); ++i) {
      if (i % 65536 == 65535) work_->poll();
      const Half& half = halves_[before][i / 2];
      const Id state = (*side_)[before].next[(2 * pile) + (i % 2)][half.state];
      const Id node = order_->after(order_->after_ends(half.node, ended), i % 2);
      if (state == no_state || node == Order::dead) continue;
      // Among halves of one shape, the node settles the number of black stones.
      const Word key = state | (Word{node} << 32U);
      const std::size_t place = merges_ ? seen.add<1>(&key) : count;
      if (place == count) grown[count++] = {state, node, 0, half.blacks | (i % 2 == black ? top : 0)};
      grown[place].count += half.count;
    }
    halves_[shape] = {*work_, count};
    std::copy_n(grown.data(), count, halves_[shape].data());
  }

  // A counting sort, which keeps the states of a node nearly in order.
  [[nodiscard]] support::Buffer<Half> finished(std::size_t shape) const {
    const support::Buffer<Half>& halves = halves_[shape];
    const std::size_t ends = side_->piles() - last_pile(shape);
    RowSet buckets(*work_);
    support::Buffer<Id> bucket_of(*work_, halves.size());
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < halves.size(); ++i) {
      const Word key = order_->after_ends(halves[i].node, ends) | (Word{halves[i].black_stones()} << 32U);
      bucket_of[i] = buckets.add<1>(&key);
      places.resize(buckets.size());
      ++places[bucket_of[i]];
    }
    std::map<Word, std::size_t> in_order;
    for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) in_order[*buckets[bucket]] = bucket;
    for (std::size_t start = 0; const auto& [key, bucket] : in_order)
      start += std::exchange(places[bucket], start);
    support::Buffer<Half> sorted(*work_, halves.size());
    for (std::size_t i = 0; i < halves.size(); ++i) {
      Half& half = sorted[places[bucket_of[i]]++] = halves[i];
      half.node = static_cast<Id>(*buckets[bucket_of[i]]);
    }
    return sorted;
  }

  const Side* side_;
  const Order* order_;
  Id first_node_;
  bool merges_;
  support::Work* work_;
  std::vector<support::Buffer<Half>> halves_;
};

// The nodes that left halves reach, by Black's lead. Safe for many threads until they are read.
class Gates {
 public:
  Id number(int lead, Id node) {
    const std::lock_guard lock(mutex_);
    std::map<Id, Id>& nodes = by_lead_[lead];
    return nodes.try_emplace(node, static_cast<Id>(nodes.size())).first->second;
  }
  // Each node with its number.
  [[nodiscard]] const std::map<Id, Id>& of_lead(int lead) const {
    const auto found = by_lead_.find(lead);
    return found == by_lead_.end() ? none_ : found->second;
  }

 private:
  std::mutex mutex_;
  std::map<int, std::map<Id, Id>> by_lead_;
  std::map<Id, Id> none_;
};

int lead_of(std::size_t blacks, std::size_t stones) noexcept {
  return static_cast<int>(2 * blacks) - static_cast<int>(stones);
}

void set_bits(Word* words, std::size_t begin, std::size_t end) noexcept {
  for (; begin < end; begin = (begin | 63U) + 1) {
    const std::size_t count = std::min(end - begin, 64 - (begin % 64));
    words[begin / 64] |= (~Word{0} >> (64 - count)) << (begin % 64);
  }
}

Group make_group(const Sides& sides, const Order& order, const Shape& shape, std::span<const Half> halves,
                 const std::map<Id, Id>& gates, support::Work& work) {
  if (halves.empty() || gates.empty()) return {};
  const Layout& layout = sides.layout;
  const std::size_t plane = padded_words(halves.size());
  const std::size_t lines = layout.crossing.size();
  const Lines closable = lines_within(layout.crossing, shape.cells | sides.spine.cells | layout.left.cells);
  Group group{.states = {work, halves.size()},
              .lines = {work, std::uint64_t{2} * lines * plane},
              .gates = {work, std::uint64_t{gates.size()} * plane}};
  for (std::size_t i = 0; i < halves.size(); ++i) {
    if (i % 65536 == 65535) work.poll();
    group.states[i] = halves[i].state;
    for (const std::size_t colour : {black, white}) {
      for (Lines alive = shape.alive[colour][halves[i].state] & closable; alive != 0; alive &= alive - 1)
        set_bit(&group.lines[((colour * lines) + static_cast<std::size_t>(std::countr_zero(alive))) * plane],
                i);
    }
  }
  for (std::size_t begin = 0, end = 0; begin < halves.size(); begin = end) {
    work.poll();
    while (end < halves.size() && halves[end].node == halves[begin].node) ++end;
    for (const auto& [node, gate] : gates) {
      if (order.after_half(node, layout.right, shape.cells, halves[begin].blacks) != Order::dead)
        set_bits(&group.gates[gate * plane], begin, end);
    }
  }
  return group;
}

}  // namespace

Halves::Halves(const Sides& sides, const Order& order, Wins wins, support::Work& work)
    : wins_(wins), charge_(work) {
  charge_.add(std::uint64_t{sides.left.size()} *
              (sizeof(Kinds) + (sides.left.most_stones() * sizeof(std::size_t))));
  charge_.add(std::uint64_t{sides.right.size()} * (sides.right.most_stones() + 2) * sizeof(Group));
  left_.resize(sides.left.size());
  right_.resize(sides.right.size());

  Gates gates;
  const Id first_node = order.after_spine(sides.spine);
  const int spine_lead =
      lead_of(static_cast<std::size_t>(std::popcount(sides.spine.blacks)), sides.spine.height());
  HalfLister(sides.left, order, first_node, true, work).list([&](std::size_t shape, std::span<Half> halves) {
    const std::size_t stones = sides.left[shape].stones;
    Kinds& kinds = left_[shape] = {{work, halves.size()}, std::vector<std::size_t>(stones + 2)};
    Id gate = 0;
    for (std::size_t i = 0; i < halves.size(); ++i) {
      const std::size_t blacks = halves[i].black_stones();
      if (kinds.starts[blacks + 1]++ == 0 || halves[i].node != halves[i - 1].node)
        gate = gates.number(lead_of(blacks, stones), halves[i].node);
      kinds.all[i] = {halves[i].state, gate, halves[i].count};
    }
    std::partial_sum(kinds.starts.begin(), kinds.starts.end(), kinds.starts.begin());
  });

  HalfLister(sides.right, order, first_node, false, work)
      .list([&](std::size_t number, std::span<Half> halves) {
        const Shape& shape = sides.right[number];
        support::Buffer<Half> chosen(work, halves.size());
        for (std::size_t blacks = 0; blacks <= shape.stones; ++blacks) {
          const auto all = std::ranges::equal_range(halves, blacks, {}, &Half::black_stones);
          for (const std::size_t mover : {black, white}) {
            const auto is_wanted = [&](const Half& half) {
              return wins == Wins::counted || (shape.threats[half.state] & bit(mover)) == 0;
            };
            const std::span<const Half> wanted(chosen.data(),
                                               std::ranges::copy_if(all, chosen.data(), is_wanted).out);
            const int left_lead = static_cast<int>(mover) - spine_lead - lead_of(blacks, shape.stones);
            right_[number].push_back(make_group(sides, order, shape, wanted, gates.of_lead(left_lead), work));
          }
        }
      });
}

}  // namespace inarow::values
