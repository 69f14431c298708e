#include "count/paths/strides.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>
#include <utility>

#include "count/order/board_sets.hpp"

namespace inarow::count {
namespace {

// The label of a leap has a bit for the colour of each stone, and above them one that says it has closed.
// Only black closes, as the winner is stored as black, and with no mark between it makes no odds where.
OrderLayer leap_over(support::Work& work, std::span<const OrderLayer> rows) {
  const std::size_t views = rows.front().views;
  const unsigned labels = 2U << rows.size();
  OrderLayer leap{.successors = {work, labels * views},
                  .views = views,
                  .next_views = rows.back().next_views,
                  .set_nodes = rows.back().set_nodes};
  work.parallel_for(labels, views < 2048 ? labels : 1, [&](std::size_t first, std::size_t end, unsigned) {
    for (std::size_t label = first; label < end; ++label) {
      const std::span next = leap.successors.span().subspan(label * views, views);
      std::iota(next.begin(), next.end(), 0);
      bool closes = label >> rows.size() != 0;
      for (std::size_t colours = label; const OrderLayer& row : rows) {
        const auto colour = static_cast<unsigned>(std::exchange(colours, colours / 2) % 2);
        const Label kind = colour == black && std::exchange(closes, false) ? closing_stone : stone;
        const OrderView* const on_stone = row.on(kind + colour);
        for (OrderView& view : next) view = on_stone[view];
      }
    }
  });
  // A pattern can rule out most leaps.
  const auto is_dead = [](OrderView view) { return view < start_view; };
  for (unsigned label = 0; label < labels; ++label)
    leap.dead_labels |= Word{std::all_of(leap.on(label), leap.on(label) + views, is_dead) ? 1U : 0U} << label;
  return leap;
}

// At the top of a column it leads to the low copy of the next, and at the foot it leaps.
class StrideLines final : public LineAutomaton {
 public:
  StrideLines(const ColumnLines& lines, const Sweep& sweep)
      : lines_(&lines), key_words_(lines.key_words()), height_(sweep.size.height), cut_(sweep.cut_row()) {}

  [[nodiscard]] std::size_t key_words() const override { return key_words_; }
  [[nodiscard]] Word affinity(int layer, const Word* key) const override {
    return lines_->stride_affinity(layer, key);
  }

  std::size_t successors(int layer, const Word* key, Word origin, Word* out) const override {
    if (layer % height_ == 0) return leap(layer, 0, key, origin, out);
    Edges edges;
    std::size_t found = 0;
    for (std::size_t left = lines_->successors(layer, key, origin, edges.data()); left-- > 0;) {
      const Word* const edge = &edges[left * (key_words_ + 1)];
      Word* const low = out + found * (key_words_ + 1);
      found += lines_->lowered(layer + 1, edge, low);
      low[key_words_] ^= edge[key_words_];
    }
    return found;
  }

 private:
  using Edges = std::array<Word, max_transitions*(max_key_words + 1)>;

  std::size_t leap(int foot, int row, const Word* key, Word so_far, Word* out) const {
    const bool is_last = row + 1 == cut_;
    Edges held;
    Word* edge = is_last ? out : held.data();
    std::size_t found = 0;
    for (std::size_t left = lines_->stone_successors(foot + row, key, edge); left-- > 0;
         edge += key_words_ + 1) {
      const Word transition = edge[key_words_];
      assert((transition & (mark | gap | negates)) == 0);
      const Word colour = (transition ^ so_far / swaps_colours) & 1U;
      const Word closes = transition / closing_stone & 1U;
      assert(closes == 0 || colour == black);
      const Word path = (so_far ^ (transition & swaps_colours)) | colour << row | closes << cut_;
      edge[key_words_] = path;
      found += is_last ? 1 : leap(foot, row + 1, edge, path, out + found * (key_words_ + 1));
    }
    return found;
  }

  const ColumnLines* lines_;
  std::size_t key_words_;
  int height_;
  int cut_;
};

}  // namespace

Strider::Strider(LayerScheduler& scheduler, const LineAutomaton& lines, const Sweep& sweep, Observer observer)
    : scheduler_(&scheduler),
      lines_(&lines),
      height_(sweep.size.height),
      layers_(sweep.layers()),
      cut_(sweep.cut_row()),
      observer_(std::move(observer)) {
  const auto* const columns = dynamic_cast<const ColumnLines*>(&lines);
  if (columns != nullptr && cut_ != 0) stride_lines_ = std::make_unique<StrideLines>(*columns, sweep);
}

int Strider::reach(int layer) const noexcept {
  if (layer == layers_) return 0;
  return stride_lines_ && (layer + 1) % height_ == 0 && layer + 1 < layers_ ? cut_ + 2 : 1;
}

Reader Strider::reader_of(int layer, int length) const noexcept {
  if (length == 0) return {};
  return {length == 1 ? lines_ : stride_lines_.get(), layer};
}

PathTable Strider::step(PathTable& table, const LayerScheduler::Step& step) {
  PathTable next = scheduler_->step(table, step);
  if (observer_) observer_(next, *step.order);
  return next;
}

PathTable Strider::take(PathTable& table, const Stride& stride) {
  if (stride.orders.size() > 1) return take_long(table, stride);
  return step(table, {.reader = {lines_, stride.layer},
                      .order = stride.orders.data(),
                      .next_reader = reader_of(stride.layer + 1, stride.next_length),
                      .side_job = stride.side_job});
}

PathTable Strider::take_long(PathTable& table, const Stride& stride) {
  using Groups = LayerScheduler::Groups;
  const int top = stride.layer;
  const int foot = top + 1;
  const int cut = foot + cut_;
  const auto order_of = [&](int layer) { return &stride.orders[static_cast<std::size_t>(layer - top)]; };
  const LineAutomaton* const in_stride = stride_lines_.get();
  const SideJob room_only{.bytes = stride.side_job.bytes};

  PathTable low = step(table, {.reader = {in_stride, top},
                               .order = order_of(top),
                               .next_reader = {lines_, foot},
                               .groups = Groups::far_fewer,
                               .keep_source = true,
                               .side_job = room_only});
  for (int layer = foot; layer < cut; ++layer) {
    low = step(low, {.reader = {lines_, layer},
                     .order = order_of(layer),
                     .next_reader = {lines_, layer + 1},
                     .beside = &table,
                     .side_job = room_only});
  }

  PathTable tall = step(table, {.reader = {lines_, top},
                                .order = order_of(top),
                                .next_reader = {in_stride, foot},
                                .beside = &low,
                                .side_job = room_only});
  const OrderLayer leap = leap_over(scheduler_->work(), {order_of(foot), order_of(cut)});
  tall = step(tall, {.reader = {in_stride, foot},
                     .order = &leap,
                     .next_reader = {lines_, cut},
                     .beside = &low,
                     .side_job = stride.side_job});

  const auto on_cut = [&](unsigned labels, Groups groups, PathTable& beside) -> LayerScheduler::Step {
    return {.reader = {lines_, cut},
            .order = order_of(cut),
            .barred_labels = every_label & ~labels,
            .next_reader = reader_of(cut + 1, stride.next_length),
            .groups = groups,
            .beside = &beside,
            .side_job = room_only};
  };
  tall = step(tall, on_cut(~(1U << gap), Groups::as_many, low));
  low = step(low, on_cut(1U << gap, Groups::as_before, tall));
  tall.insert(tall.end(), low.begin(), low.end());
  return tall;
}

}  // namespace inarow::count
