#include "count/placing/stone_tally.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace inarow::count::placing {
namespace {

class StoneTally final : public OrderAutomaton {
 public:
  StoneTally(support::Work& work, const Pass& pass, TallyPlan plan)
      : work_(&work), pass_(&pass), plan_(std::move(plan)), tallies_(work) {
    const auto covers = [](TallyLayer layer) { return layer.kind == TallyLayer::Kind::cover; };
    view_of({.standing = std::ranges::any_of(plan_.layers, covers) ? Standing::put_off : Standing::full});
  }

  OrderLayer next_layer() override {
    const Interner<3> tallies = std::exchange(tallies_, Interner<3>(*work_));
    const TallyLayer* const step = layer_ < plan_.layers.size() ? &plan_.layers[layer_++] : nullptr;
    read_before_ = read_;
    if (step != nullptr && step->kind != TallyLayer::Kind::cover) read_ += step->cells;
    OrderLayer layer;
    layer.dead_labels = every_label;
    layer.views = 2 * std::max<std::size_t>(tallies.size(), start_view);
    layer.successors = support::Buffer<OrderView>(*work_, label_count * layer.views);
    for (OrderView view = start_view; view < 2 * tallies.size(); view += plan_.merges_swaps ? 1 : 2) {
      if (view % 16384 == 0) work_->poll();
      const auto add = [&](unsigned label, Tally tally) {
        layer.successors[label * layer.views + view] = view_of(tally);
        layer.dead_labels &= ~(1U << label);
      };
      auto tally = std::bit_cast<Tally>(tallies[view / 2]);
      if (view % 2 == 1) tally.lead = -tally.lead;
      step == nullptr ? finish(tally, add) : advance(*step, tally, add);
    }
    layer.next_views = 2 * std::size_t{tallies_.size()};
    return layer;
  }

  [[nodiscard]] std::optional<TotalKey> total_key(OrderView view) const override {
    if (view < start_view) return std::nullopt;
    const auto [lead, stones, standing] = std::bit_cast<Tally>(tallies_[view / 2]);
    const Outcome win = lead == 1 ? Outcome::black : Outcome::white;
    const Outcome quiet = standing == Standing::has_gap ? Outcome::ongoing : Outcome::draw;
    return TotalKey{.outcome = standing == Standing::won ? win : quiet,
                    .stones = pass_->by_stones ? stones : 0};
  }

 private:
  // From 1, since a tally of zeros is the dead one.
  enum class Standing : std::uint32_t { full = 1, has_gap, won, put_off };  // NOLINT(performance-enum-size)

  struct Tally {
    std::int32_t lead = 0;
    std::int32_t stones = 0;
    Standing standing = Standing::full;
  };

  template <class Add>
  void advance(TallyLayer step, Tally tally, const Add& add) const {
    if (step.kind == TallyLayer::Kind::pause) {
      add(gap, tally);
      // Whether a won board is full does not matter, and forgetting it saves entries.
      add(mark,
          {tally.lead, tally.stones, tally.standing == Standing::full ? Standing::has_gap : tally.standing});
      return;
    }
    // Horner's rule: a tally that covers n cells sits out n layers, and then joins those that cover fewer.
    if (step.kind == TallyLayer::Kind::fill && tally.standing == Standing::put_off) {
      if (tally.stones > read_before_) return add(gap, tally);
      tally.standing = Standing::full;
    }
    const bool is_put_off = tally.standing == Standing::put_off;
    const bool counts_stones = is_put_off || pass_->by_stones || plan_.stones;
    const int more = counts_stones ? tally.stones + step.cells : 0;
    add(movers_stone, {tally.lead + step.cells, more, tally.standing});
    add(others_stone, {tally.lead - step.cells, more, tally.standing});
    if (is_put_off) return add(gap, tally);
    if (!pass_->is_full) add(gap, {tally.lead, counts_stones ? tally.stones : 0, Standing::has_gap});
  }

  template <class Add>
  void finish(Tally tally, const Add& add) const {
    const auto accept = [&](unsigned label, int lead, Standing standing) {
      if ((lead == 1 && pass_->movers[0]) || (lead == 0 && pass_->movers[1]))
        add(label, {lead, tally.stones, standing});
    };
    accept(no_line, tally.lead, tally.standing);
    accept(no_line_swapped, -tally.lead, tally.standing);
    accept(mover_won, tally.lead, Standing::won);
  }

  OrderView view_of(Tally tally) {
    int room = pass_->cells() - (tally.standing == Standing::put_off ? tally.stones : read_);
    if (plan_.stones) {
      if (tally.stones > *plan_.stones || tally.stones + room < *plan_.stones) return 0;
      room = *plan_.stones - tally.stones;
    }
    if (std::abs(tally.lead) > room + 1) return 0;
    const bool is_swapped = plan_.merges_swaps && tally.lead < 0;
    if (is_swapped) tally.lead = -tally.lead;
    return 2 * tallies_.number(std::bit_cast<Tuple<3>>(tally)) + (is_swapped ? 1 : 0);
  }

  support::Work* work_;
  const Pass* pass_;
  TallyPlan plan_;
  Interner<3> tallies_;
  std::size_t layer_ = 0;
  // The cells whose content is known, before the layer in hand and after it.
  int read_before_ = 0;
  int read_ = 0;
};

}  // namespace

std::unique_ptr<OrderAutomaton> make_stone_tally(support::Work& work, const Pass& pass, TallyPlan plan) {
  return std::make_unique<StoneTally>(work, pass, std::move(plan));
}

}  // namespace inarow::count::placing
