#include "count/sample/unranker.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "count/paths/layer_scheduler.hpp"
#include "inarow/errors.hpp"
#include "support/work/polling.hpp"

namespace inarow::count {
namespace {

constexpr std::size_t largest_batch = std::size_t{1} << 19U;

}  // namespace

// The states, each a key and a view, at which some rank now stands. Refers to keys held elsewhere.
class Unranker::Nodes {
 public:
  using Views = std::vector<std::pair<OrderView, std::uint32_t>>;

  std::uint32_t number(const Way& way) {
    Views& views = by_key_[as_text(way.key)];
    const auto place = std::ranges::lower_bound(views, way.view, {}, &Views::value_type::first);
    if (place != views.end() && place->first == way.view) return place->second;
    return views.insert(place, {way.view, size_++})->second;
  }

  [[nodiscard]] const Views* views_of(std::span<const Word> key) const {
    const auto found = by_key_.find(as_text(key));
    return found == by_key_.end() ? nullptr : &found->second;
  }

 private:
  static std::string_view as_text(std::span<const Word> key) {
    return {reinterpret_cast<const char*>(key.data()), key.size_bytes()};
  }

  std::unordered_map<std::string_view, Views> by_key_;
  std::uint32_t size_ = 0;
};

Unranker::Unranker(support::Work& work, Automata automata, int layers, std::optional<Outcome> outcome)
    : work_(&work), store_(work, std::nullopt), lines_(std::move(automata.lines)) {
  const std::unique_ptr<OrderAutomaton> order = std::move(automata.order);
  for (int layer = 0; layer < layers; ++layer) orders_.push_back(order->next_layer());
  work.stage(support::say("stage_counting", "counting"), static_cast<std::uint64_t>(layers));
  Cluster alone;
  LayerScheduler scheduler(store_, lines_->key_words(), alone);
  scheduler.plan_memory(0);
  tables_.push_back(scheduler.start());
  for (int layer = 0; layer < layers; ++layer, work.advance()) {
    tables_.push_back(scheduler.step(tables_.back(),
                                     {.reader = {lines_.get(), layer},
                                      .order = &orders_[static_cast<std::size_t>(layer)],
                                      .next_reader = {layer + 1 < layers ? lines_.get() : nullptr, layer + 1},
                                      .keep_source = true}));
  }
  const std::size_t key_words = lines_->key_words();
  for (const Page& page : tables_.back()) {
    work.poll();
    for_each_record(PageReader(store_, page).words(), key_words, [&](const Word* key) {
      const Entries entries(key + key_words);
      for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::optional<TotalKey> total_key = order->total_key(entries.view(index));
        if (!total_key || outcome.value_or(total_key->outcome) != total_key->outcome) continue;
        endings_.push_back({0, entries.view(index), gap, {key, key + key_words}, entries.magnitude(index)});
        positions_ += endings_.back().paths;
      }
    });
  }
  put_in_order(endings_);
}

std::size_t Unranker::batch_size(Size board) const {
  // A rank brings about three ways to each of two layers, and its board twice.
  const std::size_t way = sizeof(Way) + 64 + 8 * (lines_->key_words() + positions_.limbs().size());
  const std::size_t each = 12 * way + 2 * static_cast<std::size_t>((board.width + 2) * (board.height + 5));
  return std::clamp<std::size_t>(work_->memory_free() / 2 / each, 1, largest_batch);
}

// Also joins the ways that a table holds in several records.
void Unranker::put_in_order(std::vector<Way>& ways) {
  const auto identity = [](const Way& way) { return std::tie(way.target, way.key, way.view, way.label); };
  support::sort_polling(*work_, ways, identity);
  std::size_t kept = 0;
  for (std::size_t index = 0; index < ways.size(); ++index) {
    if (kept != 0 && identity(ways[kept - 1]) == identity(ways[index])) {
      ways[kept - 1].paths += ways[index].paths;
    } else {
      std::swap(ways[kept++], ways[index]);
    }
  }
  ways.resize(kept);
}

std::vector<Unranker::Way> Unranker::ways_into(const Nodes& nodes, int layer) {
  const PathTable& table = tables_[static_cast<std::size_t>(layer)];
  const OrderLayer& order = orders_[static_cast<std::size_t>(layer)];
  const std::size_t key_words = lines_->key_words();
  std::vector<std::vector<Way>> by_page(table.size());
  work_->parallel_for(table.size(), 1, [&](std::size_t page, std::size_t /*end*/, unsigned /*worker*/) {
    std::vector<Word> edges(max_transitions * (key_words + 1));
    for_each_record(PageReader(store_, table[page]).words(), key_words, [&](const Word* key) {
      const Entries entries(key + key_words);
      for (std::size_t edge = lines_->successors(layer, key, 0, edges.data()); edge-- > 0;) {
        const std::span<const Word> next = std::span(edges).subspan(edge * (key_words + 1), key_words + 1);
        const Nodes::Views* const views = nodes.views_of(next.first(key_words));
        const auto label = static_cast<unsigned>(next.back() & label_mask);
        for (std::size_t index = 0; views != nullptr && index < entries.size(); ++index) {
          const OrderView view =
              order.on(label)[entries.view(index)] ^ ((next.back() & swaps_colours) != 0 ? 1U : 0U);
          const auto found = std::ranges::lower_bound(*views, view, {}, &Nodes::Views::value_type::first);
          if (found == views->end() || found->first != view) continue;
          by_page[page].push_back(
              {found->second, entries.view(index), label, {key, key + key_words}, entries.magnitude(index)});
        }
      }
    });
  });
  std::vector<Way> ways;
  for (std::vector<Way>& part : by_page) std::ranges::move(std::exchange(part, {}), std::back_inserter(ways));
  put_in_order(ways);
  return ways;
}

std::vector<std::uint8_t> Unranker::unrank(std::vector<BigCount> ranks) {
  const std::size_t layers = orders_.size();
  work_->stage(support::say("stage_finding_boards", "finding boards"), layers);
  std::vector<std::uint8_t> cells(ranks.size() * layers);
  std::vector<std::uint32_t> node_of(ranks.size());
  std::vector<Way> ways = endings_;
  for (std::size_t layer = layers;; work_->advance()) {
    std::vector<std::size_t> first_way(ways.empty() ? 0 : ways.back().target + 1);
    for (std::size_t index = ways.size(); index-- > 0;) first_way[ways[index].target] = index;
    Nodes nodes;
    for (std::size_t item = 0; item < ranks.size(); ++item) {
      if (item % 4096 == 0) work_->poll();
      std::size_t index = first_way.at(node_of[item]);
      while (ways.at(index).paths <= ranks[item]) ranks[item] -= ways[index++].paths;
      const Way& way = ways[index];
      if (way.target != node_of[item]) throw CheckError("internal error: a position has no path");
      node_of[item] = nodes.number(way);
      if (layer < layers)
        cells[item * layers + layer] = way.label == gap ? no_stone : (way.label ^ way.view) & 1U;
    }
    if (layer-- == 0) break;
    ways = ways_into(nodes, static_cast<int>(layer));
  }
  return cells;
}

}  // namespace inarow::count
