// The line automaton of the second route, and of sampling.
//
// A state has a bit for each line that has begun in one colour. A won board is read with a single mark:
// the last of its stones that can end a game. Each later top stone on a line through that mark either
// lies on every line, and is then a rival, which the order automaton must rule out; or it does not, and
// then a line through it is *spoilt*: it may complete, but the win needs another.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "count/lines/bit_set.hpp"
#include "count/lines/line_automaton.hpp"
#include "count/order/board_sets.hpp"
#include "support/numbers/random.hpp"

namespace inarow::count {
namespace {

struct Run {
  std::map<int, bool> cells;  // By layer: whether a mark there lies on the line.
  std::size_t direction = 0;
  std::size_t bit = 0;  // Until bits are handed out, its place in the list.

  [[nodiscard]] int first() const { return cells.begin()->first; }
  [[nodiscard]] int last() const { return cells.rbegin()->first; }
  [[nodiscard]] int last_but_one() const { return cells.size() < 2 ? -1 : std::next(cells.rbegin())->first; }
};

std::vector<Run> list_runs(support::Work& work, support::Charge& bytes, const Sweep& sweep) {
  constexpr std::size_t bytes_per_cell = 48;  // A node of a map.
  constexpr std::array<Cell, 4> steps{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
  const auto [width, height] = sweep.size;
  std::vector<Run> runs;
  for (int origin = 0; origin < width * height; ++origin) {
    work.poll();
    for (std::size_t direction = 0; direction < steps.size(); ++direction) {
      std::set<Cell> cells;
      for (Cell at{origin % height, origin / height};
           std::ssize(cells) < sweep.connect && at.row >= 0 && at.row < height && at.column < width;
           at = {at.row + steps[direction].row, at.column + steps[direction].column}) {
        cells.insert(at);
      }
      if (std::ssize(cells) < sweep.connect) continue;
      bytes.add(cells.size() * bytes_per_cell);
      Run& run = runs.emplace_back(Run{.cells = {}, .direction = direction, .bit = runs.size()});
      for (const Cell cell : cells) {
        const Cell image{cell.row, sweep.folded ? width - 1 - cell.column : cell.column};
        run.cells[std::min(cell, image).column * height + cell.row] = cells.contains(image);
      }
    }
  }
  std::ranges::sort(runs, {}, [](const Run& run) { return std::pair(run.first(), run.bit); });
  return runs;
}

template <std::size_t Words>
class RunsAutomaton final : public ColumnLines {
  using Runs = BitSet<Words>;

 public:
  /// `open[layer]` lists the runs that begin at that layer or before it, and end there or after it.
  RunsAutomaton(support::Work& work, const Sweep& sweep, const std::vector<std::vector<const Run*>>& open) {
    for (int index = 0; const std::vector<const Run*>& runs : open) {
      work.poll();
      layers_.push_back(describe(sweep, index, runs));
      if (!sweep.folded) layers_.back().ceilings = find_ceilings(sweep, index, runs);
      ++index;
    }
    for (int foot = sweep.size.height; sweep.cut_row() != 0 && foot < sweep.layers();
         foot += sweep.size.height)
      plan_stride(sweep, open, foot);
  }

  [[nodiscard]] std::size_t key_words() const override { return 3 * Words; }
  [[nodiscard]] MarkRules mark_rules() const override { return {LaterMark::must_not_end_a_game, max_side}; }

  std::size_t successors(int index, const Word* key, Word origin, Word* out) const override {
    return expanding<Words>(
        [this, index, key, origin, out] { return follow<true>({&at(index), origin, out}, key); });
  }
  std::size_t stone_successors(int index, const Word* key, Word* out) const override {
    return expanding<Words>([this, index, key, out] { return follow<false>({&at(index), 0, out}, key); });
  }
  std::size_t lowered(int foot, const Word* key, Word* out) const override {
    Writer writer{&at(foot - 1), 0, out};
    writer.write(without(read(key), at(foot).cut), stone);
    return writer.count;
  }

  [[nodiscard]] Word affinity(int index, const Word* key) const override {
    return hash_without(key, at(index).unsteady);
  }
  [[nodiscard]] Word stride_affinity(int index, const Word* key) const override {
    return hash_without(key, at(index).unsteady_in_stride);
  }

 private:
  // The phase is in the low two bits. `unrivalled` follows a spoilt line, which later stones miss.
  enum Flags : std::uint8_t {
    unmarked = 0,
    seeking = 1,
    unrivalled = 2,
    won = 3,
    finished_column = 4,
    must_go_on = 8
  };

  // While a line is sought, the winner is stored as black.
  struct State {
    std::array<Runs, 2> live;  // Must not complete.
    Runs good;                 // Through the mark, and not spoilt.
    Runs spoilt;
    unsigned flags;
  };

  // A live line that lacks one cell bars its colour from that cell, which ends the other lines through it.
  struct Threat {
    Runs line;
    Runs ended;
    Runs kept;  // One fixed line stands for all that lack this cell.
  };

  // If both colours are barred from a cell, the column ends there or below, and so do the lines over it.
  struct Ceiling {
    Runs barring;
    Runs over;
  };

  struct Layer {
    Runs through, markable, ending, higher, changing;
    Runs cut;  // At the foot of a column: the lines that pass through its cut or above.
    Runs unsteady, unsteady_in_stride;  // Left out of the affinities.
    std::array<Runs, 4> directions;
    std::vector<std::pair<Runs, Runs>> beginnings;
    std::vector<Threat> threats;
    std::vector<Ceiling> ceilings;
    bool last_row;
  };

  struct Writer {
    const Layer* layer;
    Word origin;
    Word* out;
    std::size_t count = 0;

    // For a state after a stone, whose completed lines have yet to be judged.
    INAROW_FLATTENED void settle(State state, unsigned label) {
      const unsigned colour = label & 1U;
      if (state.live[colour] & layer->ending) return;
      if (state.good & layer->ending) {
        state = {state.live, {}, {}, state.flags | won};
        label += closing_stone;
      } else if (const Runs spoilt = state.spoilt & layer->ending) {
        Runs others = state.good | state.spoilt;
        for (const Runs& direction : layer->directions) others -= direction & spoilt ? direction : Runs{};
        state = {state.live, others, {}, (state.flags & ~unsigned{won}) | unrivalled};
      }
      for (const Threat& threat : layer->threats) {
        if (!(state.live[colour] & threat.line)) continue;
        state.live[colour] = (state.live[colour] - threat.ended) | threat.kept;
        if (colour == white && label != mark + white) continue;
        state.good -= threat.ended;
        state.spoilt -= threat.ended;
      }
      write(state, label);
    }

    void write(State state, unsigned label) {
      Runs unreachable;
      for (const Ceiling& ceiling : layer->ceilings) {
        const bool barred = std::min(static_cast<bool>(state.live[black] & ceiling.barring),
                                     static_cast<bool>(state.live[white] & ceiling.barring));
        unreachable |= barred ? ceiling.over : Runs{};
      }
      state = without(state, unreachable);
      const bool sought = phase(state) == seeking || phase(state) == unrivalled;
      if (sought && !state.good && !state.spoilt) return;
      if (layer->last_row && (state.flags & must_go_on) != 0) return;
      if (layer->last_row) state.flags &= won;
      const bool swap = sought ? label == mark + white : state.live[white] < state.live[black];
      if (swap) std::swap(state.live[black], state.live[white]);
      // Two bits a line of the winner tell live, good and spoilt apart.
      const std::array sets{state.live[black] | state.spoilt, state.live[white], state.good | state.spoilt};
      for (const Runs& set : sets) {
        for (const Word word : set.words) *out++ = word;
      }
      out[-1] |= Word{state.flags} << flag_shift;
      *out++ = origin | label | (swap ? swaps_colours : 0);
      ++count;
    }
  };

  static Layer describe(const Sweep& sweep, int index, const std::vector<const Run*>& open) {
    const auto where = [&](const auto& holds) {
      Runs found;
      for (const Run* run : open) found |= holds(*run) ? Runs::single(run->bit) : Runs{};
      return found;
    };
    const int next_column = (index / sweep.size.height + 1) * sweep.size.height;
    Layer layer{};
    layer.last_row = index + 1 == next_column;
    layer.changing = layer.through = where([&](const Run& run) { return run.cells.contains(index); });
    layer.markable = where([&](const Run& run) { return run.cells.contains(index) && run.cells.at(index); });
    layer.ending = where([&](const Run& run) { return run.last() == index; });
    layer.higher = where([&](const Run& run) {
      return run.last() > index && run.cells.upper_bound(index)->first < next_column;
    });
    for (const Run* run : open) {
      const Runs bit = Runs::single(run->bit);
      layer.directions[run->direction] |= bit;
      if (run->first() == index) {
        layer.beginnings.emplace_back(
            bit, where([&](const Run& other) {
              const bool same_track = other.direction == run->direction && other.cells.contains(index);
              const bool bars_it =
                  other.last_but_one() < index && other.last() > index && run->cells.contains(other.last());
              return !sweep.folded && other.first() < index && (same_track || bars_it);
            }));
      }
      if (sweep.folded || run->last_but_one() != index) continue;
      const Run* oldest = run;
      for (const Run* other : open) {
        if (other->last() == run->last() && other->last_but_one() < oldest->last_but_one()) oldest = other;
      }
      const Runs ended = where([&](const Run& other) { return other.cells.contains(run->last()); });
      layer.threats.push_back({bit, ended, Runs::single(oldest->bit)});
      layer.changing |= ended;
    }
    const bool is_high = 2 * (index % sweep.size.height) >= sweep.size.height;
    layer.unsteady = is_high ? layer.changing | layer.higher : layer.changing;
    return layer;
  }

  static std::vector<Ceiling> find_ceilings(const Sweep& sweep, int index,
                                            const std::vector<const Run*>& open) {
    std::map<int, std::vector<const Run*>> lacking;
    for (const Run* run : open) {
      if (run->last() > index && run->last_but_one() <= index) lacking[run->last()].push_back(run);
    }
    std::vector<Ceiling> ceilings;
    for (const auto& [cell, runs] : lacking) {
      Ceiling ceiling;
      for (const Run* run : runs) ceiling.barring |= Runs::single(run->bit);
      for (const Run* run : open) {
        const auto higher = run->cells.upper_bound(cell);
        if (higher != run->cells.end() && higher->first / sweep.size.height == cell / sweep.size.height)
          ceiling.over |= Runs::single(run->bit);
      }
      if (ceiling.over) ceilings.push_back(ceiling);
    }
    return ceilings;
  }

  void plan_stride(const Sweep& sweep, const std::vector<std::vector<const Run*>>& open, int foot) {
    const auto top = static_cast<std::size_t>(foot - 1);
    Layer& first = layers_[top + 1];
    for (const Run* run : open[top]) {
      const auto cell = run->cells.lower_bound(foot + sweep.cut_row());
      if (cell != run->cells.end() && cell->first < foot + sweep.size.height)
        first.cut |= Runs::single(run->bit);
    }
    layers_[top].unsteady_in_stride = layers_[top].unsteady | first.cut;
    for (int row = 0; row < sweep.cut_row(); ++row) first.unsteady_in_stride |= at(foot + row).changing;
  }

  [[nodiscard]] const Layer& at(int index) const { return layers_[static_cast<std::size_t>(index)]; }

  static Word hash_without(const Word* key, const Runs& runs) {
    Word hash = 0;
    for (const Runs& live : without(read(key), runs).live) {
      for (const Word word : live.words) hash += support::mix_bits(word);
    }
    return hash;
  }

  template <bool MayEnd>
  INAROW_FLATTENED static std::size_t follow(Writer writer, const Word* key) {
    const Layer& layer = *writer.layer;
    const State state = read(key);
    if (MayEnd && (state.flags & must_go_on) == 0)
      writer.write(topped(layer, without(state, layer.through)), gap);
    if ((state.flags & finished_column) != 0) return writer.count;
    for (const unsigned colour : {black, white}) {
      State next = without(state, colour == white ? layer.through : Runs{});
      next.live[colour] = state.live[colour];
      next.live[1 - colour] -= layer.through;
      next.flags &= ~unsigned{must_go_on};
      for (const auto& [begun, superseded_by] : layer.beginnings) {
        if (!(state.live[colour] & superseded_by)) next.live[colour] |= begun;
      }
      if (MayEnd && phase(state) == unmarked) {
        State marked = topped(layer, next);
        marked.good = marked.live[colour] & layer.markable;
        marked.live[colour] -= marked.good;
        marked.flags |= seeking;
        writer.settle(marked, mark + colour);
      }
      if (colour == black && phase(next) == seeking && (next.good & layer.markable)) {
        split_on_top<MayEnd>(writer, next);
      } else {
        writer.settle(next, stone + colour);
      }
    }
    return writer.count;
  }

  static State read(const Word* key) {
    std::array<Runs, 3> sets;
    for (std::size_t set = 0; set < sets.size(); ++set)
      std::copy_n(key + set * Words, Words, sets[set].words.begin());
    const auto flags = static_cast<unsigned>(sets[2].words.back() >> flag_shift);
    sets[2].words.back() ^= Word{flags} << flag_shift;
    return {{sets[0] - sets[2], sets[1]}, sets[2] - sets[0], sets[2] & sets[0], flags};
  }

  static unsigned phase(const State& state) { return state.flags & won; }

  static State without(const State& state, const Runs& runs) {
    return {{state.live[black] - runs, state.live[white] - runs},
            state.good - runs,
            state.spoilt - runs,
            state.flags};
  }

  static State topped(const Layer& layer, State state) {
    state = without(state, layer.higher);
    state.flags |= finished_column;
    return state;
  }

  // A stone of the winner on a line through the mark is buried, or a spoiler, or a rival.
  template <bool MayEnd>
  INAROW_FLATTENED static void split_on_top(Writer& writer, const State& state) {
    const Layer& layer = *writer.layer;
    State buried = state;
    buried.flags |= must_go_on;
    writer.settle(buried, stone);
    if (!MayEnd) return;

    State spoiler = topped(layer, state);
    spoiler.spoilt |= spoiler.good & layer.markable;
    spoiler.good -= layer.markable;
    writer.settle(spoiler, stone);

    State rival = topped(layer, state);
    rival.live[black] |= (rival.good | rival.spoilt) - layer.markable;
    rival.good &= layer.markable;
    rival.spoilt &= layer.markable;
    writer.settle(rival, mark);
  }

  std::vector<Layer> layers_;
};

}  // namespace

std::unique_ptr<ColumnLines> make_runs_automaton(support::Work& work, const Sweep& sweep) {
  support::Charge bytes(work);
  std::vector<Run> runs = list_runs(work, bytes, sweep);
  std::vector<std::vector<const Run*>> open(static_cast<std::size_t>(sweep.layers()));
  BitAllocator bits;
  auto next = runs.begin();
  for (int layer = 0; layer < sweep.layers(); ++layer) {
    std::vector<const Run*>& now = open[static_cast<std::size_t>(layer)];
    if (layer > 0) now = open[static_cast<std::size_t>(layer - 1)];
    std::erase_if(now, [&](const Run* run) {
      if (run->last() < layer) bits.give_back(run->bit);
      return run->last() < layer;
    });
    for (; next != runs.end() && next->first() == layer; ++next) {
      next->bit = bits.take();
      now.push_back(&*next);
    }
    bytes.add(now.capacity() * sizeof(void*));
  }
  if (bits.fits(1)) return std::make_unique<RunsAutomaton<1>>(work, sweep, open);
  if (bits.fits(2)) return std::make_unique<RunsAutomaton<2>>(work, sweep, open);
  return std::make_unique<RunsAutomaton<wide_words>>(work, sweep, open);
}

}  // namespace inarow::count
