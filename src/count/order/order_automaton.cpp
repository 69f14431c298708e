#include "count/order/order_automaton.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "count/order/marking.hpp"

namespace inarow::count {
namespace {

// A state is the sets that the cells so far lead to.
struct OrderState {
  Set boards;  // Before a mark, the candidates with no line. After one, the rests that it can end.
  std::array<Set, 2> marks;
  std::uint32_t stones : 15;
  std::uint32_t height : 10;
  std::uint32_t has_winner : 1;
  std::uint32_t winner : 1;
  std::uint32_t column_ended : 1;
  std::uint32_t has_gap : 1;
  std::uint32_t unused : 3;
};

using OrderRow = Tuple<label_count>;

// Enough for the common boards, which then never pay for growing a table.
std::size_t expected_nodes(const support::Work& work, Size size) {
  const auto rows = static_cast<unsigned>(std::min(size.height, 6));
  const std::size_t nodes =
      256 + (static_cast<std::size_t>(std::min(size.width, 8)) << (2 * rows + rows / 3));
  const std::uint64_t limit = work.control().memory_bytes;
  return limit == 0 || nodes < limit / 1024 ? nodes : 256;
}

class LayerBuilder final : public OrderAutomaton {
 public:
  LayerBuilder(support::Work& work, const Sweep& sweep, Route route, MarkRules rules)
      : sets_(work, expected_nodes(work, sweep.size)), sweep_(&sweep), rules_(rules), next_states_(work) {
    const Candidates candidates = find_candidates(sets_, sweep, route);
    sets_.shrink_memos();
    OrderState start{};
    start.boards = candidates.no_line;
    start.marks = candidates.won;
    add(start, 0);
  }

  OrderLayer next_layer() override {
    support::Work& work = sets_.work();
    column_ = layers_built_ / sweep_->size.height;
    row_ = layers_built_++ % sweep_->size.height;
    const Interner<4> states = std::exchange(next_states_, Interner<4>(work, next_states_.size() * 3 / 2));
    const support::Buffer<int> mark_columns = std::move(next_mark_columns_);
    OrderLayer layer;
    layer.dead_labels = every_label;
    layer.views = 2 * std::max<std::size_t>(states.size(), start_view);
    layer.successors = support::Buffer<OrderView>(work, label_count * layer.views);
    for (std::uint32_t state = 1; state < states.size(); ++state) {
      if (state % 4096 == 0) work.poll();
      const OrderRow row = successors(std::bit_cast<OrderState>(states[state]), mark_columns[state]);
      for (unsigned label = 0; label < label_count; ++label) {
        if (row[label] == 0) continue;
        const unsigned swapped = with_colours_swapped(label);
        layer.successors[label * layer.views + 2 * std::size_t{state}] = 2 * row[label];
        layer.successors[swapped * layer.views + 2 * std::size_t{state} + 1] = 2 * row[label] + 1;
        layer.dead_labels &= ~(1U << label | 1U << swapped);
      }
    }
    layer.next_views = 2 * std::size_t{next_states_.size()};
    layer.set_nodes = sets_.size();
    layer.growth_bytes = sets_.bytes_to_add(layer.next_views);
    return layer;
  }

  [[nodiscard]] std::optional<TotalKey> total_key(OrderView view) const override {
    const auto state = std::bit_cast<OrderState>(next_states_[view / 2]);
    if (state.boards == no_boards) return std::nullopt;
    TotalKey total_key{.stones = sweep_->by_stones ? static_cast<int>(state.stones) : 0,
                       .height = static_cast<int>(state.height)};
    if (sweep_->by_outcome && state.has_winner != 0) {
      total_key.outcome = state.winner == black ? Outcome::black : Outcome::white;
    } else if (sweep_->by_outcome && state.has_gap == 0) {
      total_key.outcome = Outcome::draw;
    }
    return total_key;
  }

 private:
  OrderRow successors(const OrderState& state, int mark_column) {
    OrderRow row{};
    if (state.column_ended != 0) {
      row[gap] = add(leaving_cell(state), mark_column);
      return row;
    }
    const Branches boards = sets_.branches(state.boards);
    const std::array marks{sets_.branches(state.marks[black]), sets_.branches(state.marks[white])};
    OrderState ended = state;
    ended.boards = boards[lid];
    ended.marks = {unmarked_top(marks[black][lid]), unmarked_top(marks[white][lid])};
    ended.column_ended = 1;
    ended.has_gap = sweep_->by_outcome && state.has_winner == 0 ? 1 : 0;
    row[gap] = add(leaving_cell(ended), mark_column);

    for (const unsigned colour : {black, white}) {
      OrderState placed = with_stone(state);
      placed.boards = boards[colour];
      placed.marks = {marks[black][colour], marks[white][colour]};
      OrderState topped = ending_column(placed);
      if (row_ + 1 == sweep_->size.height) placed = topped;
      row[stone + colour] = add(leaving_cell(placed), mark_column);

      const Set rests = sets_.branches(marks[colour][lid])[colour];
      if (state.has_winner == 0) {
        if (rests == no_boards) continue;
        topped.boards = rests;
        topped.marks[1 - colour] = no_boards;
        topped.has_winner = 1;
        topped.winner = colour & 1U;
        topped.has_gap = 0;
      } else if (state.winner == colour) {
        row[closing_stone + colour] = add(leaving_cell(closed(placed)), mark_column);
        topped.boards = rules_.later_mark == LaterMark::must_also_end_a_game
                            ? sets_.intersect(topped.boards, rests)
                            : sets_.subtract(topped.boards, rests);
      } else {
        continue;
      }
      row[mark + colour] = add(leaving_cell(topped), state.has_winner == 0 ? column_ : mark_column);
      row[closing_mark + colour] = add(leaving_cell(closed(topped)), 0);
    }
    return row;
  }

  [[nodiscard]] Set unmarked_top(Set tops) const { return sets_.branches(tops)[lid]; }

  [[nodiscard]] OrderState with_stone(OrderState state) const {
    if (sweep_->by_stones || sweep_->stones) state.stones += stones_in_cell();
    if (sweep_->by_height_of == column_) ++state.height;
    return state;
  }

  [[nodiscard]] OrderState ending_column(OrderState state) const {
    state.boards = sets_.branches(state.boards)[lid];
    for (Set& marks : state.marks) marks = unmarked_top(sets_.branches(marks)[lid]);
    state.column_ended = 1;
    return state;
  }

  [[nodiscard]] static OrderState closed(OrderState state) {
    state.marks = {};
    return state;
  }

  [[nodiscard]] unsigned stones_in_cell() const {
    return sweep_->folded && 2 * column_ + 1 != sweep_->size.width ? 2 : 1;
  }

  // Also kills a state that can no longer reach the number of stones asked for.
  [[nodiscard]] OrderState leaving_cell(OrderState state) const {
    const int rows_left = state.column_ended != 0 ? 0 : sweep_->size.height - row_ - 1;
    if (row_ + 1 == sweep_->size.height) state.column_ended = 0;
    if (!sweep_->stones) return state;
    const int columns_left = std::max(0, sweep_->size.width - (column_ + 1) * (sweep_->folded ? 2 : 1));
    const int room = columns_left * sweep_->size.height + rows_left * static_cast<int>(stones_in_cell());
    const int missing = *sweep_->stones - static_cast<int>(state.stones);
    return missing < 0 || missing > room ? OrderState{} : state;
  }

  std::uint32_t add(OrderState state, int mark_column) {
    const int next_column =
        row_ + 1 == sweep_->size.height || state.column_ended != 0 ? column_ + 1 : column_;
    // Marks share a line, so one that is K columns back has no further marks to meet.
    if (next_column >= (state.has_winner != 0 ? mark_column + sweep_->connect : rules_.first_mark_columns))
      state = closed(state);
    const bool has_marks = state.marks[black] != no_boards || state.marks[white] != no_boards;
    if (state.boards == no_boards && (state.has_winner != 0 || !has_marks)) return 0;
    const std::uint32_t number = next_states_.number(std::bit_cast<Tuple<4>>(state));
    ensure_size(sets_.work(), next_mark_columns_, next_states_.size());
    next_mark_columns_[number] = std::max(next_mark_columns_[number], mark_column);
    return number;
  }

  BoardSets sets_;
  const Sweep* sweep_;
  MarkRules rules_;
  int layers_built_ = 0;
  int column_ = 0;
  int row_ = -1;
  Interner<4> next_states_;
  // For each state, the latest column in which its first mark may stand.
  support::Buffer<int> next_mark_columns_;
};

}  // namespace

std::unique_ptr<OrderAutomaton> make_order_automaton(support::Work& work, const Sweep& sweep, Route route,
                                                     MarkRules rules) {
  return std::make_unique<LayerBuilder>(work, sweep, route, rules);
}

}  // namespace inarow::count
