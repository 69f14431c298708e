// The colours only meet in that no site holds both. So a line state is a pair of their states.
#include <algorithm>
#include <memory>
#include <utility>

#include "count/placing/reading.hpp"
#include "count/placing/stone_tally.hpp"
#include "support/numbers/random.hpp"

namespace inarow::count::placing {
namespace {

// Whether turning each slice of the board over keeps every condition.
bool can_flip(const Pass& pass) {
  const auto breadth = static_cast<std::ptrdiff_t>(pass.breadth);
  const auto is_symmetric = [&](const Demands& demands) {
    for (auto slice = demands.begin(); slice != demands.end(); slice += breadth) {
      if (!std::equal(slice, slice + breadth, std::reverse_iterator(slice + breadth))) return false;
    }
    return true;
  };
  return !pass.is_folded() && std::ranges::all_of(pass.mover.alternatives, is_symmetric) &&
         std::ranges::all_of(pass.other.alternatives, is_symmetric);
}

class StatePairs final : public LineAutomaton {
 public:
  StatePairs(support::Work& work, const Pass& pass, ColourAutomatonMaker make, Shortcuts shortcuts) {
    Side mover = pass.mover;
    mover.weighs_wins = shortcuts == Shortcuts::flips_and_wedge;
    mover_ = make(work, pass, mover);
    other_ = make(work, pass, pass.other);
    if (shortcuts == Shortcuts::none || !can_flip(pass) || accepts_nothing()) return;
    movers_flips_ = flipped_states(work, mover_, static_cast<std::size_t>(pass.breadth));
    others_flips_ = flipped_states(work, other_, static_cast<std::size_t>(pass.breadth));
  }

  [[nodiscard]] std::size_t key_words() const override { return 1; }

  std::size_t successors(int layer, const Word* key, Word origin, Word* out) const override {
    if (accepts_nothing()) return 0;
    const auto site = static_cast<std::size_t>(layer);
    if (site == mover_.layers.size()) return judge(key, origin, out);
    std::size_t found = 0;
    const bool flips = ends_slice(site);
    const auto add = [&](State mover, State other, unsigned label) {
      out[2 * found] = flips ? lesser_key(site, mover, other) : key_of(mover, other);
      out[2 * found + 1] = origin + label;
      found += mover != 0 && other != 0 ? 1 : 0;
    };
    const Exits mover = mover_.layers[site][movers_state(key)];
    const Exits other = other_.layers[site][others_state(key)];
    add(mover[0], other[0], gap);
    add(mover[1], other[0], movers_stone);
    add(mover[0], other[1], others_stone);
    return found;
  }

  // An empty site ends the most lines, so states with any successor in common mostly have that one.
  [[nodiscard]] Word affinity(int layer, const Word* key) const override {
    const auto site = static_cast<std::size_t>(layer);
    if (site >= mover_.layers.size()) return 0;
    const auto likeliest = [](Exits exits) { return exits[0] != 0 ? exits[0] : exits[1]; };
    const State mover = likeliest(mover_.layers[site][movers_state(key)]);
    const State other = likeliest(other_.layers[site][others_state(key)]);
    return support::mix_bits(ends_slice(site) ? lesser_key(site, mover, other) : key_of(mover, other));
  }

 private:
  static Word key_of(State mover, State other) noexcept { return Word{mover - 1} << 32U | (other - 1); }
  static State movers_state(const Word* key) noexcept { return static_cast<State>(*key >> 32U) + 1; }
  static State others_state(const Word* key) noexcept { return static_cast<State>(*key) + 1; }

  std::size_t judge(const Word* key, Word origin, Word* out) const {
    const auto [alternatives, wins] = mover_.verdicts[movers_state(key)];
    if ((alternatives & other_.verdicts[others_state(key)].alternatives) == 0) return 0;
    const std::size_t boards = std::max<std::size_t>(wins, 1);
    for (std::size_t board = 0; board < boards; ++board) {
      out[2 * board] = 0;
      out[2 * board + 1] = origin + (wins != 0 ? mover_won : no_line);
    }
    return boards;
  }

  [[nodiscard]] bool accepts_nothing() const { return mover_.accepts_nothing() || other_.accepts_nothing(); }
  [[nodiscard]] bool ends_slice(std::size_t site) const noexcept {
    return site < movers_flips_.size() && movers_flips_[site].size() != 0;
  }
  [[nodiscard]] Word lesser_key(std::size_t site, State mover, State other) const noexcept {
    return std::min(key_of(mover, other), key_of(movers_flips_[site][mover], others_flips_[site][other]));
  }

  ColourAutomaton mover_;
  ColourAutomaton other_;
  std::vector<support::Buffer<State>> movers_flips_;
  std::vector<support::Buffer<State>> others_flips_;
};

}  // namespace

Reading read_pairs(support::Work& work, const Pass& pass, ColourAutomatonMaker make, Shortcuts shortcuts) {
  TallyPlan plan;
  for (const Site& site : pass.sites) plan.layers.push_back({.cells = static_cast<int>(site.size())});
  return {{std::make_unique<StatePairs>(work, pass, make, shortcuts),
           make_stone_tally(work, pass, std::move(plan))},
          static_cast<int>(pass.sites.size()) + 1};
}

}  // namespace inarow::count::placing
