#include "count/order/colour_pairs.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace inarow::count {
namespace {

// The weights of a layer add up to at most this, so those of the next cannot overflow.
constexpr unsigned weight_bits = 56;
// What pairing the next layer may take, if that is twice as large.
constexpr std::size_t pairing_bytes_per_view = 128;

}  // namespace

ColourPairs::ColourPairs(support::Work& work) : work_(&work), pairs_(work, 2) {
  pairs_[1] = {{start_view / 2, start_view / 2}, 1};
}

OrderLayer ColourPairs::pair_up(const OrderLayer& single) {
  OrderLayer layer{.successors = {*work_, label_count * 2 * pairs_.size()},
                   .views = 2 * pairs_.size(),
                   .set_nodes = single.set_nodes,
                   .growth_bytes = single.growth_bytes + pairing_bytes_per_view * single.next_views,
                   .dead_labels = single.dead_labels};
  Interner<2> found(*work_, single.next_views / 2);
  support::Buffer<std::uint64_t> weights(*work_, single.next_views / 2);
  for (unsigned label = 0; label < label_count; ++label) {
    if ((single.dead_labels >> label & 1U) != 0) continue;
    const OrderView* const as_read = single.on(label);
    const OrderView* const swapped = single.on(with_colours_swapped(label));
    for (std::size_t pair = 1; pair < pairs_.size(); ++pair) {
      if (pair % 16384 == 0) work_->poll();
      const auto& [states, weight] = pairs_[pair];
      const std::uint32_t first = as_read[2 * std::size_t{states[0]}] / 2;
      const std::uint32_t second = swapped[2 * std::size_t{states[1]}] / 2;
      if (first == 0 && second == 0) continue;
      const std::uint32_t number = found.number({std::max(first, second), std::min(first, second)});
      ensure_size(*work_, weights, found.size());
      weights[number] += weight;
      layer.successors[label * layer.views + 2 * pair] = 2 * number + (first < second ? 1 : 0);
    }
  }
  put_heaviest_first(found, weights.span().first(std::min<std::size_t>(found.size(), weights.size())), layer);
  return layer;
}

// Also fills in the transitions of the odd views.
void ColourPairs::put_heaviest_first(const Interner<2>& found, std::span<const std::uint64_t> weights,
                                     OrderLayer& layer) {
  const auto lightness = [&](std::uint32_t pair) {
    return static_cast<std::size_t>(std::countl_zero(weights[pair]));
  };
  std::array<std::uint32_t, 65> next_place{};
  std::uint64_t total = 0;
  for (std::uint32_t pair = 1; pair < found.size(); ++pair) {
    ++next_place[lightness(pair)];
    total += weights[pair];
  }
  for (std::uint32_t place = 1; std::uint32_t& count : next_place) place += std::exchange(count, place);
  const auto excess = std::bit_width(total >> weight_bits);

  pairs_ = support::Buffer<Pair>(*work_, std::max<std::uint32_t>(found.size(), 2));
  support::Buffer<OrderView> renamed(*work_, found.size());
  for (std::uint32_t pair = 1; pair < found.size(); ++pair) {
    const std::uint32_t place = next_place[lightness(pair)]++;
    pairs_[place] = {found[pair], weights[pair] >> excess};
    renamed[pair] = 2 * place;
  }
  for (unsigned label = 0; label < label_count; ++label) {
    OrderView* const even = &layer.successors[label * layer.views];
    OrderView* const odd = &layer.successors[with_colours_swapped(label) * layer.views + 1];
    for (std::size_t view = 0; view < layer.views; view += 2) {
      even[view] = renamed[even[view] / 2] | (even[view] & 1U);
      odd[view] = even[view] ^ 1U;
    }
  }
  layer.next_views = 2 * std::size_t{found.size()};
}

std::array<OrderView, 2> ColourPairs::sides(OrderView view) const {
  const auto [first, second] = pairs_[view / 2].states;
  return {2 * first, 2 * second};
}

}  // namespace inarow::count
