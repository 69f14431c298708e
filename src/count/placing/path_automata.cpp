#include "count/placing/path_automata.hpp"

#include <bit>
#include <memory>
#include <utility>

#include "support/random.hpp"

namespace inarow::count::placing {
namespace {

constexpr unsigned movers_stone = stone;
constexpr unsigned others_stone = stone + 1;
// In the last layer.
constexpr unsigned no_line = stone;
constexpr unsigned mover_won = mark;

class StatePairs final : public LineAutomaton {
 public:
  StatePairs(const ColourAutomaton& mover, const ColourAutomaton& other) : mover_(&mover), other_(&other) {}

  [[nodiscard]] std::size_t key_words() const override { return 1; }
  [[nodiscard]] MarkRules mark_rules() const override { return {}; }

  std::size_t successors(int layer, const Word* key, Word origin, Word* out) const override {
    if (mover_->accepts_nothing() || other_->accepts_nothing()) return 0;
    std::size_t found = 0;
    const auto add = [&](State mover, State other, unsigned label) {
      out[2 * found] = Word{mover - 1} << 32U | (other - 1);
      out[2 * found + 1] = origin + label;
      found += mover != 0 && other != 0 ? 1 : 0;
    };
    const auto site = static_cast<std::size_t>(layer);
    if (site == mover_->layers.size()) {
      const Verdict verdict = mover_->verdicts[movers_state(key)];
      if ((verdict.alternatives & other_->verdicts[others_state(key)].alternatives) != 0)
        add(1, 1, verdict.has_won ? mover_won : no_line);
      return found;
    }
    const Exits mover = mover_->layers[site][movers_state(key)];
    const Exits other = other_->layers[site][others_state(key)];
    add(mover[0], other[0], gap);
    add(mover[1], other[0], movers_stone);
    add(mover[0], other[1], others_stone);
    return found;
  }

  // An empty site ends the most lines, so states with any successor in common mostly have that one.
  [[nodiscard]] Word affinity(int layer, const Word* key) const override {
    const auto site = static_cast<std::size_t>(layer);
    if (site >= mover_->layers.size()) return 0;
    const auto likeliest = [](Exits exits) { return Word{exits[0] != 0 ? exits[0] : exits[1]}; };
    return support::mix_bits(likeliest(mover_->layers[site][movers_state(key)]) << 32U |
                             likeliest(other_->layers[site][others_state(key)]));
  }

 private:
  static State movers_state(const Word* key) noexcept { return static_cast<State>(*key >> 32U) + 1; }
  static State others_state(const Word* key) noexcept { return static_cast<State>(*key) + 1; }

  const ColourAutomaton* mover_;
  const ColourAutomaton* other_;
};

class StoneTally final : public OrderAutomaton {
 public:
  StoneTally(support::Work& work, const Pass& pass)
      : work_(&work), pass_(&pass), tallies_(work), cells_left_(pass.cells()) {
    number({});
  }

  OrderLayer next_layer() override {
    const Interner<3> tallies = std::exchange(tallies_, Interner<3>(*work_));
    const bool is_last = layer_ == pass_->sites.size();
    const int weight = is_last ? 0 : static_cast<int>(pass_->sites[layer_++].size());
    cells_left_ -= weight;
    OrderLayer layer;
    layer.views = 2 * std::max<std::size_t>(tallies.size(), start_view);
    layer.successors = support::Buffer<OrderView>(*work_, label_count * layer.views);
    for (std::uint32_t state = 1; state < tallies.size(); ++state) {
      const auto add = [&](unsigned label, Tally tally) {
        layer.successors[label * layer.views + 2 * std::size_t{state}] = 2 * number(tally);
        layer.live_labels |= 1U << label;
      };
      const auto [lead, stones, outcome] = std::bit_cast<Tally>(tallies[state]);
      if (is_last) {
        add(no_line, {lead, stones, outcome});
        add(mover_won, {lead, stones, lead == 1 ? Standing::black : Standing::white});
        continue;
      }
      const int more = stones + (pass_->by_stones ? weight : 0);
      add(movers_stone, {lead + weight, more, outcome});
      add(others_stone, {lead - weight, more, outcome});
      if (!pass_->is_full) add(gap, {lead, stones, Standing::ongoing});
    }
    layer.next_views = 2 * std::size_t{tallies_.size()};
    return layer;
  }

  [[nodiscard]] std::optional<TotalKey> total_key(OrderView view) const override {
    if (view < start_view) return std::nullopt;
    const auto tally = std::bit_cast<Tally>(tallies_[view / 2]);
    return TotalKey{.outcome = static_cast<Outcome>(static_cast<std::uint32_t>(tally.standing) - 1),
                    .stones = tally.stones};
  }

 private:
  // One more than an Outcome, since a tally of zeros is the dead one.
  enum class Standing : std::uint32_t { black = 1, white, draw, ongoing };  // NOLINT(performance-enum-size)

  struct Tally {
    std::int32_t lead = 0;
    std::int32_t stones = 0;
    Standing standing = Standing::draw;
  };

  std::uint32_t number(Tally tally) {
    const int least = pass_->movers[1] ? 0 : 1;
    const int most = pass_->movers[0] ? 1 : 0;
    if (tally.lead + cells_left_ < least || tally.lead - cells_left_ > most) return 0;
    return tallies_.number(std::bit_cast<Tuple<3>>(tally));
  }

  support::Work* work_;
  const Pass* pass_;
  Interner<3> tallies_;
  std::size_t layer_ = 0;
  int cells_left_;
};

}  // namespace

Automata path_automata(support::Work& work, const Pass& pass, const ColourAutomaton& mover,
                       const ColourAutomaton& other) {
  return {std::make_unique<StatePairs>(mover, other), std::make_unique<StoneTally>(work, pass)};
}

}  // namespace inarow::count::placing
