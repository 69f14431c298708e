// The line automaton of the fast route.
//
// A state holds, for each colour, the needs that it must not meet. The first mark turns the needs
// through it into *wanted* ones, of which one must be met. Each further mark keeps only the wanted needs
// through itself, and flips the sign. Meeting a wanted need closes the state, and the other wanted
// needs, which all pass through every mark, stop mattering.
//
// If the question is symmetric, a term that has marks right of the middle and none left of it is left
// out, and its mirror image counts twice. So the right half reads no first marks.
#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "count/lines/bit_set.hpp"
#include "count/lines/line_automaton.hpp"
#include "count/lines/needs.hpp"
#include "count/order/board_sets.hpp"
#include "support/numbers/random.hpp"

namespace inarow::count {
namespace {

// In reading order.
int last_marked_column(const Sweep& sweep) {
  int last = 0;
  for (const Conditions& conditions : sweep.alternatives) {
    for (int column = 0; const ColumnRule& rule : conditions) {
      const bool marked =
          std::ranges::any_of(rule.cells, [](std::uint8_t cell) { return (cell & may_be_last) != 0; });
      if (marked)
        last = std::max(last, sweep.folded ? std::min(column, sweep.size.width - 1 - column) : column);
      ++column;
    }
  }
  return last;
}

template <std::size_t Words>
class NeedsAutomaton final : public ColumnLines {
  using Needs = BitSet<Words>;

 public:
  NeedsAutomaton(support::Work& work, const NeedPlan& plan, const Sweep& sweep)
      : first_mark_columns_(sweep.is_symmetric() ? (sweep.size.width + 1) / 2 : sweep.size.width) {
    const int last_marked = last_marked_column(sweep);
    layers_.reserve(plan.layers().size());
    for (int index = 0; const NeedLayer& given : plan.layers()) {
      work.poll();
      Layer& layer = layers_.emplace_back(make_layer(work, plan, given, index));
      const int column = index++ / sweep.size.height;
      layer.is_top_row = index % sweep.size.height == 0;
      // A gap clears `above`. Low in a column that is nearly everything, but few states come of it there.
      const bool is_high = 2 * ((index - 1) % sweep.size.height) >= sweep.size.height;
      layer.unsteady = is_high ? layer.changed | layer.above : layer.changed;
      layer.is_left = sweep.is_symmetric() && column < first_mark_columns_;
      layer.first_mark_is_last =
          column >= last_marked || (sweep.is_symmetric() && 2 * column + 1 == sweep.size.width);
      layer.is_past_first_marks = index / sweep.size.height >= first_mark_columns_;
    }
    for (int foot = sweep.size.height; sweep.cut_row() != 0 && foot < sweep.layers();
         foot += sweep.size.height)
      plan_stride(plan, static_cast<std::size_t>(foot), sweep.cut_row());
  }

  [[nodiscard]] std::size_t key_words() const override { return 3 * Words; }
  [[nodiscard]] MarkRules mark_rules() const override {
    return {LaterMark::must_also_end_a_game, first_mark_columns_};
  }

  std::size_t successors(int index, const Word* key, Word origin, Word* out) const override {
    return expanding<Words>(
        [&layer = at(index), key, origin, out] { return expand<true>(layer, key, origin, out); });
  }
  std::size_t stone_successors(int index, const Word* key, Word* out) const override {
    return expanding<Words>([&layer = at(index), key, out] { return expand<false>(layer, key, 0, out); });
  }
  std::size_t lowered(int foot, const Word* key, Word* out) const override {
    return emit(at(foot - 1), without(unpack(key), at(foot).cut), stone, {out, 0}).next == out ? 0 : 1;
  }

  [[nodiscard]] Word affinity(int index, const Word* key) const override {
    return hash_without(key, at(index).unsteady);
  }
  [[nodiscard]] Word stride_affinity(int index, const Word* key) const override {
    return hash_without(key, at(index).unsteady_in_stride);
  }

 private:
  enum Flag : std::uint8_t { marked = 1, closed = 2, column_ended = 4, counts_twice = 8 };

  // A marked state is stored so that black is the winner.
  struct State {
    std::array<Needs, 2> banned;
    Needs wanted;
    unsigned flags;
  };

  // What comes of filling the first cell of some needs.
  struct Effect {
    Needs added;
    Needs dropped;  // Those of which an added need is a part.
    Word meets = 0;

    Effect& operator|=(const Effect& other) {
      added |= other.added;
      dropped |= other.dropped;
      meets |= other.meets;
      return *this;
    }
  };

  struct Out {
    Word* next;
    Word origin;
  };

  struct Start {
    Effect effect;
    Needs parts;
    bool markable;
  };

  struct Layer {
    Needs here;      // The needs whose first cell this is,
    Needs markable;  // and those of them on which a mark here would lie.
    Needs above;     // After the cell: the needs that go on in this column.
    Needs singles;   // After the cell: the needs of one cell.
    Needs cut;       // Before the foot of a column: the needs that pass through its cut or above.
    Needs changed;   // By a stone here.
    Needs unsteady;  // Left out of the affinity.
    Needs unsteady_in_stride;
    bool is_top_row = false;
    bool is_left = false;  // Or in the middle, in a symmetric question.
    bool is_past_first_marks = false;
    bool first_mark_is_last = false;
    support::Buffer<Effect> effects;      // By bit of `here`.
    support::Buffer<Needs> above_single;  // By bit of `singles`.
    std::vector<Start> starts;
  };

  static Layer make_layer(support::Work& work, const NeedPlan& plan, const NeedLayer& given, int index) {
    const auto open_where = [&](const auto& holds) {
      Needs found;
      for (const std::size_t need : given.open) {
        if (holds(plan[need])) found |= Needs::single(plan[need].bit);
      }
      return found;
    };
    const auto effect_of = [&](const Need& need) {
      if (!need.rest) return Effect{{}, {}, 1};
      const Need& rest = plan[*need.rest];
      return Effect{Needs::single(rest.bit),
                    open_where([&](const Need& other) { return plan.is_part_of(rest, other); })};
    };
    Layer layer;
    layer.above = open_where([&](const Need& need) { return plan.passes_above(need, index); });
    layer.singles = open_where([](const Need& need) { return !need.rest; });
    for (const std::size_t moving : given.moving) {
      const Need& need = plan[moving];
      ensure_size(work, layer.effects, need.bit + 1);
      layer.effects[need.bit] = effect_of(need);
      layer.here |= Needs::single(need.bit);
      if (need.starts_markable()) layer.markable |= Needs::single(need.bit);
      layer.changed |= layer.here | layer.effects[need.bit].dropped;
    }
    for (const std::size_t starting : given.starting) {
      const Need& need = plan[starting];
      const Needs parts = open_where(
          [&](const Need& other) { return need.rest && plan.is_part_of(other, plan[*need.rest]); });
      layer.starts.push_back({effect_of(need), parts, need.starts_markable()});
    }
    for (const std::size_t open : given.open) {
      const Need& need = plan[open];
      if (need.rest) continue;
      ensure_size(work, layer.above_single, need.bit + 1);
      layer.above_single[need.bit] =
          open_where([&](const Need& other) { return plan.passes_above(other, need.first_layer()); });
    }
    return layer;
  }

  void plan_stride(const NeedPlan& plan, std::size_t foot, int cut_row) {
    const auto cut_after = [&](std::size_t layer) {
      Needs found;
      for (const std::size_t need : plan.layers()[layer].open) {
        if (plan.passes_from(plan[need], static_cast<int>(foot) + cut_row))
          found |= Needs::single(plan[need].bit);
      }
      return found;
    };
    layers_[foot].cut = cut_after(foot - 1);
    layers_[foot - 1].unsteady_in_stride = layers_[foot - 1].unsteady | cut_after(foot - 2);
    for (const Layer& layer : std::span(layers_).subspan(foot, static_cast<std::size_t>(cut_row)))
      layers_[foot].unsteady_in_stride |= layer.changed;
  }

  [[nodiscard]] const Layer& at(int index) const { return layers_[static_cast<std::size_t>(index)]; }

  static Word hash_without(const Word* key, const Needs& needs) {
    Word hash = 0;
    for (const Needs& banned : unpack(key).banned) {
      for (const Word word : (banned - needs).words) hash += support::mix_bits(word);
    }
    return hash;
  }

  template <bool MayEnd>
  INAROW_FLATTENED static std::size_t expand(const Layer& layer, const Word* key, Word origin, Word* first) {
    const State state = unpack(key);
    Out out{first, origin};
    if ((state.flags & column_ended) != 0) {
      if (MayEnd) out = emit(layer, state, gap, out);
    } else {
      const State rest = without(state, layer.here);
      if (MayEnd) out = emit(layer, ending_column(layer, rest), gap, out);
      out = place<black, MayEnd>(layer, state, rest, out);
      out = place<white, MayEnd>(layer, state, rest, out);
    }
    return static_cast<std::size_t>(out.next - first) / (3 * Words + 1);
  }

  static State unpack(const Word* key) {
    State state{};
    std::copy_n(key, Words, state.banned[black].words.begin());
    std::copy_n(key + Words, Words, state.banned[white].words.begin());
    std::copy_n(key + 2 * Words, Words, state.wanted.words.begin());
    state.flags = static_cast<unsigned>(state.wanted.words.back() >> flag_shift);
    state.wanted.words.back() &= ~Word{0} >> flag_bits;
    return state;
  }

  static Effect fill(const Layer& layer, const Needs& moving) {
    Effect effect;
    moving.for_each([&](std::size_t bit) { effect |= layer.effects[bit]; });
    return effect;
  }

  static State without(const State& state, const Needs& needs) {
    return {{state.banned[black] - needs, state.banned[white] - needs}, state.wanted - needs, state.flags};
  }

  static State ending_column(const Layer& layer, State state) {
    state = without(state, layer.above);
    state.flags |= column_ended;
    return state;
  }

  // `rest` is `state` without the needs of this cell.
  template <unsigned Colour, bool MayEnd>
  INAROW_FLATTENED static Out place(const Layer& layer, const State& state, const State& rest, Out out) {
    const Needs moving = state.banned[Colour] & layer.here;
    const bool first_mark = MayEnd && state.flags == 0;
    Effect on_mark = fill(layer, moving & layer.markable);
    Effect off_mark = fill(layer, moving - layer.markable);
    for (const Start& start : layer.starts) {
      const bool has_part = static_cast<bool>(rest.banned[Colour] & start.parts);
      Effect effect = start.effect;
      effect.added = has_part ? Needs{} : effect.added;
      if (start.markable) {
        on_mark |= effect;
      } else {
        off_mark |= effect;
      }
    }
    if (first_mark && off_mark.meets == 0) {
      const State exempt = with_banned<Colour>(rest, off_mark);
      out = layer.first_mark_is_last ? emit_only_mark<Colour>(layer, exempt, on_mark, out)
                                     : emit_wanted(layer, exempt, on_mark, mark + Colour, out);
    }
    const Effect banned = on_mark |= off_mark;
    if (banned.meets != 0) return out;
    State next = with_banned<Colour>(rest, banned);
    if (Colour == white || (state.flags & marked) == 0) return emit(layer, next, stone + Colour, out);

    const Needs through = state.wanted & layer.markable;
    Effect wanted = fill(layer, through);
    wanted.dropped |= banned.dropped;
    const Effect beside = fill(layer, (state.wanted & layer.here) - through);
    if (MayEnd && through && beside.meets == 0) {
      State narrowed = next;
      narrowed.banned[black] |= std::exchange(narrowed.wanted, {});
      out = emit_wanted(layer, with_banned<black>(narrowed, beside), wanted, unsigned{mark} | negates, out);
    }
    return emit_wanted(layer, next, wanted |= beside, stone, out);
  }

  template <unsigned Colour>
  static State with_banned(State state, const Effect& effect) {
    state.banned[Colour] = (state.banned[Colour] | effect.added) - effect.dropped;
    if (Colour == black) state.wanted -= effect.dropped;
    return state;
  }

  // With no further mark to wait for, nothing need be wanted: the boards with a line through the mark are
  // those with no other line, less those with no line at all.
  template <unsigned Colour>
  INAROW_FLATTENED static Out emit_only_mark(const Layer& layer, State exempt, const Effect& effect,
                                             Out out) {
    exempt.flags = closed;
    const bool meets = effect.meets != 0;
    if (!meets && !(effect.added - layer.above)) return out;
    out = emit(layer, ending_column(layer, exempt), closing_mark + Colour, out);
    if (meets) return out;
    return emit(layer, ending_column(layer, with_banned<Colour>(exempt, effect)),
                (closing_mark + Colour) | negates, out);
  }

  // For a stone or a mark of the winner, which has `effect` on the wanted needs.
  INAROW_FLATTENED static Out emit_wanted(const Layer& layer, State state, const Effect& effect,
                                          unsigned transition, Out out) {
    const bool meets = effect.meets != 0;
    state.wanted = meets ? Needs{} : (state.wanted | effect.added) - effect.dropped;
    const bool is_mark = (transition & mark) != 0;
    const bool twice = is_mark ? layer.is_left : (state.flags & counts_twice) != 0;
    state.flags = meets ? closed : marked | (twice ? counts_twice : 0);
    if (is_mark) state = ending_column(layer, state);
    if (!meets) return emit(layer, state, transition, out, (transition & white) != 0);
    const Out after = emit(layer, state, transition + closing_stone, out);
    return twice ? Out{std::copy(out.next, after.next, after.next), out.origin} : after;
  }

  static Out emit(const Layer& layer, State state, unsigned transition, Out out, bool white_wins = false) {
    // A cell that neither colour may take is empty or marked, so the cells above it are empty.
    Needs dead;
    (state.banned[black] & state.banned[white] & layer.singles).for_each([&](std::size_t bit) {
      dead |= layer.above_single[bit];
    });
    const Needs ours = state.banned[black] - dead;
    const Needs theirs = state.banned[white] - dead;
    const bool is_marked = (state.flags & marked) != 0;
    const bool swap = is_marked ? white_wins : theirs < ours;
    Needs wanted = state.wanted - dead - (white_wins ? theirs : ours);
    const bool hopeless = is_marked && !wanted;
    if (!is_marked && layer.is_past_first_marks) state.flags |= closed;
    wanted.words.back() |= Word{layer.is_top_row ? state.flags & ~unsigned{column_ended} : state.flags}
                           << flag_shift;
    std::ranges::copy(ours.words, out.next + (swap ? Words : 0));
    std::ranges::copy(theirs.words, out.next + (swap ? 0 : Words));
    std::ranges::copy(wanted.words, out.next + 2 * Words);
    out.next[3 * Words] = out.origin | transition | (swap ? swaps_colours : 0);
    return {hopeless ? out.next : out.next + 3 * Words + 1, out.origin};
  }

  int first_mark_columns_;
  std::vector<Layer> layers_;
};

}  // namespace

std::unique_ptr<ColumnLines> make_needs_automaton(support::Work& work, const Sweep& sweep) {
  const NeedPlan plan(work, sweep);
  if (plan.fits(1)) return std::make_unique<NeedsAutomaton<1>>(work, plan, sweep);
  if (plan.fits(2)) return std::make_unique<NeedsAutomaton<2>>(work, plan, sweep);
  return std::make_unique<NeedsAutomaton<wide_words>>(work, plan, sweep);
}

}  // namespace inarow::count
