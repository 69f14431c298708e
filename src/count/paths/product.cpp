#include "count/paths/product.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "count/order/colour_pairs.hpp"
#include "count/paths/checkpoint.hpp"
#include "count/paths/strides.hpp"
#include "inarow/errors.hpp"

namespace inarow::count {
namespace {

Totals sum_over_ranks(Cluster& cluster, const Totals& totals) {
  Totals sum;
  for (const std::vector<Word>& words : cluster.gather(to_words(totals))) {
    for (const auto& [total_key, count] : totals_from_words(words).value_or(Totals{}))
      sum[total_key] += count;
  }
  return sum;
}

// The order automaton as the table sees it.
class Views {
 public:
  Views(support::Work& work, OrderAutomaton& order, bool paired) : order_(&order) {
    if (paired) pairs_.emplace(work);
  }

  OrderLayer next_layer() { return pairs_ ? pairs_->pair_up(order_->next_layer()) : order_->next_layer(); }

  // Adds each board twice.
  void add_to(Totals& totals, OrderView view, const BigCount& paths) const {
    for (const OrderView side : pairs_ ? pairs_->sides(view) : std::array{view, view}) {
      if (const std::optional<TotalKey> total_key = order_->total_key(side)) totals[*total_key] += paths;
    }
  }

 private:
  OrderAutomaton* order_;
  std::optional<ColourPairs> pairs_;
};

// What it may take to build that many order layers after this one, which may be a few times larger.
std::uint64_t bytes_to_follow(const OrderLayer& order, int layers) {
  return order.next_views * (128 + 64 * static_cast<std::uint64_t>(layers)) + order.growth_bytes;
}

// A long stride holds all its order layers at once, and they cannot spill.
int affordable_length(support::Work& work, Cluster& cluster, const OrderLayer& before, int reach) {
  if (reach <= 1) return reach;
  const std::uint64_t bytes = bytes_to_follow(before, reach) - before.growth_bytes;
  const bool fits =
      (work.control().memory_bytes == 0 && bytes < (1U << 20U)) || bytes < work.memory_limit() / 8;
  return std::ranges::min(cluster.gather({fits ? 1U : 0U})).front() != 0 ? reach : 1;
}

Totals add_up(PageStore& store, const PathTable& table, std::size_t key_words, const Views& views,
              Cluster& cluster) {
  std::array<Totals, 2> by_sign;
  for (const Page& page : table) {
    store.work().poll();
    for_each_record(PageReader(store, page).words(), key_words, [&](const Word* key) {
      const Entries entries(key + key_words);
      for (std::size_t index = 0; index < entries.size(); ++index)
        views.add_to(by_sign.at(entries.is_negative(index) ? 1 : 0), entries.view(index),
                     entries.magnitude(index));
    });
  }
  Totals totals = sum_over_ranks(cluster, by_sign[0]);
  for (const auto& [total_key, count] : sum_over_ranks(cluster, by_sign[1])) {
    if (totals[total_key] < count) throw CheckError("internal error: a count came out negative");
    totals[total_key] -= count;
  }
  std::erase_if(totals, [](const auto& total) { return total.second == 0; });
  for (auto& [total_key, count] : totals) {
    if (count % 2 != 0) throw CheckError("internal error: a board was counted without its colour swap");
    count /= 2;
  }
  return totals;
}

}  // namespace

Automata make_automata(support::Work& work, const Sweep& sweep, Route route) {
  work.stage(support::say("stage_ordering_moves", "ordering moves"));
  auto lines = route == Route::fast ? make_needs_automaton(work, sweep) : make_runs_automaton(work, sweep);
  auto order = make_order_automaton(work, sweep, route, lines->mark_rules());
  // On a narrow board the order automaton, which cannot spill, takes most of the memory. Pairs would add to
  // that.
  return {std::move(lines), std::move(order), sweep.size.width > sweep.connect};
}

Totals count_paths(support::Work& work, const Sweep& sweep, const Automata& automata,
                   const SweepOptions& sweep_options) {
  Cluster alone;
  Cluster& cluster = sweep_options.cluster != nullptr ? *sweep_options.cluster : alone;
  Checkpoint* const checkpoint = sweep_options.checkpoint;
  PageStore store(work, sweep_options.spill_folder);
  LayerScheduler scheduler(store, automata.lines->key_words(), cluster);
  Strider strider(scheduler, *automata.lines, sweep, sweep_options.observer);
  work.stage(sweep_options.stage, static_cast<std::uint64_t>(sweep.layers()));

  // A saved table names views, so it is only valid with the very same numbering of them.
  Fingerprint fingerprint;
  const int first_layer = checkpoint != nullptr ? checkpoint->layer() : 0;
  const bool paired = first_layer != 0 ? checkpoint->is_paired() : automata.pairs_colours;
  Views views(work, *automata.order, paired);
  const auto next_orders = [&](int layers) {
    std::vector<OrderLayer> orders;
    while (std::ssize(orders) < layers) {
      orders.push_back(views.next_layer());
      if (checkpoint != nullptr) fingerprint.add(orders.back());
    }
    return orders;
  };
  for (int layer = 0; layer < first_layer; ++layer, work.advance()) next_orders(1);
  const Fingerprint resumed = fingerprint;
  std::vector<OrderLayer> orders = next_orders(1);
  PathTable table;
  scheduler.plan_memory(bytes_to_follow(orders.back(), 1));
  if (first_layer != 0) {
    table = checkpoint->load_table(store, resumed, automata.lines->key_words());
  } else if (cluster.rank() == 0) {
    table = scheduler.start();
  }

  for (int layer = first_layer; layer < sweep.layers();) {
    const std::vector<OrderLayer> taken = std::exchange(orders, {});
    const int end = layer + static_cast<int>(taken.size());
    const int reach = sweep_options.takes_strides ? strider.reach(end) : std::min(strider.reach(end), 1);
    const int next_length = affordable_length(work, cluster, taken.back(), reach);
    const Fingerprint so_far = fingerprint;
    const SideJob side_job{[&] { orders = next_orders(next_length); },
                           bytes_to_follow(taken.back(), next_length)};
    table = strider.take(table, {layer, taken, next_length, side_job});
    for (; layer < end; ++layer) work.advance();
    if (checkpoint != nullptr && next_length != 0) checkpoint->offer_table(store, table, end, so_far, paired);
  }
  return add_up(store, table, automata.lines->key_words(), views, cluster);
}

}  // namespace inarow::count
