// A state holds a bit for each line that has begun and that the colour can still fill, the cells that lie on
// all its complete lines, and what the conditions need to know.
#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "count/placing/colour_automaton.hpp"
#include "count/sweep.hpp"
#include "support/work/key_table.hpp"

namespace inarow::count::placing {
namespace {

// Evenly spaced cells: a line, or what some lines have in common.
struct Segment {
  std::uint16_t first = 0;
  std::uint16_t step = 0;
  std::uint16_t length = 0;

  [[nodiscard]] std::size_t operator[](std::size_t index) const noexcept { return first + index * step; }
  [[nodiscard]] bool contains(std::size_t cell) const noexcept {
    return cell >= first && cell <= (*this)[length - 1U] && (cell == first || (cell - first) % step == 0);
  }
  [[nodiscard]] Segment meet(Segment other) const noexcept {
    Segment common;
    for (std::size_t index = 0; index < length; ++index) {
      const std::size_t cell = (*this)[index];
      if (!other.contains(cell)) continue;
      if (common.length == 0) common.first = static_cast<std::uint16_t>(cell);
      if (++common.length == 2) common.step = static_cast<std::uint16_t>(cell - common.first);
    }
    return common;
  }
};

// A bit for each alternative.
using Choice = std::uint8_t;

// A state without its open lines.
struct Facts {
  Segment common;  // The cells on every complete line, while a later line may still pass through one.
  std::uint16_t stones;
  Choice fits;
  Choice has_start;
  Choice has_two_starts;
  Choice has_end;
  Choice has_end_that_is_no_start;
  bool has_won;
  std::uint8_t wins;  // As in a Verdict, once the common cells are settled.
  std::uint8_t unused;
};
constexpr std::size_t fact_words = sizeof(Facts) / sizeof(Word);
using FactWords = std::array<Word, fact_words>;

class LineTracker {
 public:
  LineTracker(support::Work& work, const Pass& pass, const Side& side)
      : work_(&work), pass_(&pass), side_(&side), layer_of_(static_cast<std::size_t>(pass.cells())) {
    for (std::size_t layer = 0; layer < pass.sites.size(); ++layer) {
      for (const std::size_t cell : pass.sites[layer]) layer_of_[cell] = layer;
    }
    list_lines();
    assign_bits();
  }

  ColourAutomaton build() {
    const std::size_t words = fact_words + line_words_;
    std::vector<Word> key(words);
    Facts start{};
    start.fits = static_cast<Choice>((1U << side_->alternatives.size()) - 1);
    if (!side_->needs_first && !side_->needs_last) start.has_end = start.fits;
    std::ranges::copy(std::bit_cast<FactWords>(start), key.begin());
    support::KeyTable<Word> states(*work_, words);
    states.number(key);

    ColourAutomaton automaton;
    cells_left_ = pass_->cells();
    for (std::size_t layer = 0; layer < pass_->sites.size(); ++layer) {
      work_->poll();
      enter(layer);
      support::KeyTable<Word> next(*work_, words);
      next.reserve(states.size());
      support::Buffer<Exits>& exits = automaton.layers.emplace_back(*work_, states.size());
      for (State state = 1; state < states.size(); ++state) {
        if (state % 4096 == 0) work_->poll();
        for (const bool holds : {false, true}) {
          if (step(states[state].data(), holds, key.data())) exits[state][holds ? 1 : 0] = next.number(key);
        }
      }
      states = std::move(next);
    }
    automaton.verdicts.emplace_back();
    for (State state = 1; state < states.size(); ++state)
      automaton.verdicts.push_back(verdict(states[state].data()));
    minimise(*work_, automaton);
    return automaton;
  }

 private:
  struct Line {
    Segment cells;
    std::size_t first_layer;
    std::size_t last_layer;
    std::size_t bit = 0;
    int unread = 0;  // The stones on those of its sites that are still to come.
  };

  [[nodiscard]] Choice permitted(std::size_t cell, Permit permit) const {
    unsigned choice = 0;
    for (std::size_t index = 0; index < side_->alternatives.size(); ++index)
      choice |= (side_->alternatives[index][cell] & permit) != 0 ? 1U << index : 0;
    return static_cast<Choice>(choice);
  }

  // Leaves out those that the colour can never fill.
  void list_lines() {
    const int reach = pass_->connect - 1;
    if (side_->stones.value_or(pass_->connect) < pass_->connect) return;
    for (const auto& [along, across] : {std::pair{0, 1}, {1, -1}, {1, 0}, {1, 1}}) {
      for (int cell = 0; cell < pass_->cells(); ++cell) {
        const int end = cell % pass_->breadth + reach * across;
        if (cell / pass_->breadth + reach * along >= pass_->length || end < 0 || end >= pass_->breadth)
          continue;
        add_line({static_cast<std::uint16_t>(cell),
                  static_cast<std::uint16_t>(reach == 0 ? 0 : along * pass_->breadth + across),
                  static_cast<std::uint16_t>(pass_->connect)});
      }
    }
  }

  void add_line(Segment cells) {
    Line line{cells, layer_of_[cells.first], 0};
    for (std::size_t index = 0; index < cells.length; ++index) {
      if (permitted(cells[index], may_hold) == 0) return;
      line.first_layer = std::min(line.first_layer, layer_of_[cells[index]]);
      line.last_layer = std::max(line.last_layer, layer_of_[cells[index]]);
    }
    lines_.push_back(line);
  }

  void assign_bits() {
    std::ranges::sort(lines_, {}, &Line::first_layer);
    through_.resize(pass_->sites.size());
    last_crossing_.resize(layer_of_.size());
    std::vector<std::size_t> used_until;
    for (Line& line : lines_) {
      const auto idle =
          std::ranges::find_if(used_until, [&](std::size_t end) { return end < line.first_layer; });
      line.bit = static_cast<std::size_t>(idle - used_until.begin());
      used_until.resize(std::max(used_until.size(), line.bit + 1));
      used_until[line.bit] = line.last_layer;
      for (std::size_t index = 0; index < line.cells.length; ++index) {
        const std::size_t cell = line.cells[index];
        last_crossing_[cell] = std::max(last_crossing_[cell], line.last_layer);
        std::vector<Line*>& through = through_[layer_of_[cell]];
        if (!through.empty() && through.back() == &line) continue;
        through.push_back(&line);
        line.unread += static_cast<int>(pass_->sites[layer_of_[cell]].size());
      }
    }
    line_words_ = (used_until.size() + 63) / 64;
  }

  static void add_bit(Word* bits, const Line& line) noexcept {
    bits[line.bit / 64] |= Word{1} << line.bit % 64;
  }

  void enter(std::size_t layer) {
    const Site& site = pass_->sites[layer];
    layer_ = layer;
    weight_ = static_cast<int>(site.size());
    cells_left_ -= weight_;
    fits_ = {0xFF, 0xFF};
    site_facts_ = {};
    for (const std::size_t cell : site) {
      fits_[0] &= permitted(cell, may_lack);
      fits_[1] &= permitted(cell, may_hold);
      site_facts_.has_two_starts |= site_facts_.has_start & permitted(cell, may_start);
      site_facts_.has_start |= permitted(cell, may_start);
      note_end(site_facts_, cell);
    }
    starting_.assign(line_words_, 0);
    crossing_.assign(line_words_, 0);
    ending_.clear();
    for (Line* const line : through_[layer]) {
      line->unread -= weight_;
      add_bit(crossing_.data(), *line);
      if (line->first_layer == layer) add_bit(starting_.data(), *line);
      if (line->last_layer == layer) ending_.push_back(line);
    }
    // Which lines stay open, by the number of stones that the colour has yet to place.
    const auto longest =
        static_cast<std::size_t>(side_->stones ? std::min(*side_->stones, 4 * pass_->connect) : 0);
    open_.assign(longest + 1, std::vector<Word>(line_words_));
    for (const Line& line : lines_) {
      if (line.first_layer > layer) break;
      if (line.unread == 0) continue;
      for (auto left = static_cast<std::size_t>(side_->stones ? line.unread : 0); left <= longest; ++left)
        add_bit(open_[left].data(), line);
    }
  }

  void note_end(Facts& facts, std::size_t cell) const {
    facts.has_end |= permitted(cell, may_end);
    if (side_->needs_first)
      facts.has_end_that_is_no_start |=
          static_cast<Choice>(permitted(cell, may_end) & ~permitted(cell, may_start));
  }

  void add_stones(Facts& facts) const {
    // Without a number to meet, all that matters is whether the first stone is alone.
    const int most = side_->stones ? pass_->cells() : side_->needs_first ? 2 : 0;
    facts.stones = static_cast<std::uint16_t>(std::min(facts.stones + weight_, most));
    facts.has_two_starts |= site_facts_.has_two_starts;
    facts.has_two_starts |= facts.has_start & site_facts_.has_start;
    facts.has_start |= site_facts_.has_start;
    if (facts.has_won) return;
    facts.has_end |= site_facts_.has_end;
    facts.has_end_that_is_no_start |= site_facts_.has_end_that_is_no_start;
  }

  [[nodiscard]] bool add_complete_line(Facts& facts, Segment line) const {
    facts.common = facts.has_won ? facts.common.meet(line) : line;
    facts.has_won = true;
    facts.has_end = facts.has_end_that_is_no_start = 0;
    return side_->may_win && facts.common.length != 0 && (!side_->weighs_wins || touches_wedge(facts.common));
  }

  [[nodiscard]] int weight_between(Segment cells, std::size_t first, std::size_t last) const {
    return wedge_weight(*pass_, static_cast<int>(cells[first]), static_cast<int>(cells[last]));
  }

  [[nodiscard]] bool touches_wedge(Segment cells) const {
    for (std::size_t half_steps = 0; half_steps + 1 < 2 * std::size_t{cells.length}; ++half_steps) {
      if (weight_between(cells, half_steps / 2, (half_steps + 1) / 2) != 0) return true;
    }
    return false;
  }

  // Once no later line crosses the common cells, all that matters is what the last stone may be.
  void settle(Facts& facts) const {
    for (std::size_t index = 0; index < facts.common.length; ++index) {
      if (last_crossing_[facts.common[index]] > layer_) return;
    }
    for (std::size_t index = 0; index < facts.common.length; ++index) note_end(facts, facts.common[index]);
    facts.wins = static_cast<std::uint8_t>(
        side_->weighs_wins ? weight_between(facts.common, 0, facts.common.length - 1U) : 1);
    facts.fits &= facts.wins != 0 ? facts.has_end : Choice{0};
    facts.common = {};
  }

  // Whether the colour lives on, in the state that is written to `to`.
  bool step(const Word* from, bool holds, Word* to) const {
    auto facts = std::bit_cast<Facts>(FactWords{from[0], from[1]});
    Word* const lines = to + fact_words;
    facts.fits &= fits_[holds ? 1 : 0];
    for (std::size_t word = 0; word < line_words_; ++word)
      lines[word] =
          holds ? from[fact_words + word] | starting_[word] : from[fact_words + word] & ~crossing_[word];
    if (holds) {
      add_stones(facts);
      for (const Line* const line : ending_) {
        if ((lines[line->bit / 64] >> line->bit % 64 & 1U) != 0 && !add_complete_line(facts, line->cells))
          return false;
      }
    }
    if (facts.common.length != 0) settle(facts);
    const int left = side_->stones ? *side_->stones - facts.stones : 0;
    if (facts.fits == 0 || left < 0 || left > cells_left_) return false;
    const std::vector<Word>& open = open_[std::min(static_cast<std::size_t>(left), open_.size() - 1)];
    for (std::size_t word = 0; word < line_words_; ++word) lines[word] &= open[word];
    for (Choice* const choice :
         {&facts.has_start, &facts.has_two_starts, &facts.has_end, &facts.has_end_that_is_no_start})
      *choice &= facts.fits;
    std::ranges::copy(std::bit_cast<FactWords>(facts), to);
    return true;
  }

  [[nodiscard]] Verdict verdict(const Word* key) const {
    const auto facts = std::bit_cast<Facts>(FactWords{key[0], key[1]});
    if (!facts.has_won && !side_->may_have_no_line) return {};
    Choice met = facts.fits;
    if (side_->needs_first) met &= facts.has_start;
    if (side_->moves_last) {
      met &= facts.has_end;
      if (side_->needs_first && facts.stones > 1)
        met &= facts.has_two_starts | facts.has_end_that_is_no_start;
    }
    return {met, facts.wins};
  }

  support::Work* work_;
  const Pass* pass_;
  const Side* side_;
  std::vector<std::size_t> layer_of_;       // By cell.
  std::vector<std::size_t> last_crossing_;  // By cell: the last layer of any line through it.
  std::vector<Line> lines_;
  std::vector<std::vector<Line*>> through_;  // By layer.
  std::size_t line_words_ = 0;

  // The site in hand.
  std::size_t layer_ = 0;
  int weight_ = 0;
  int cells_left_ = 0;
  std::array<Choice, 2> fits_{};
  Facts site_facts_{};
  std::vector<Word> starting_;
  std::vector<Word> crossing_;
  std::vector<const Line*> ending_;
  std::vector<std::vector<Word>> open_;
};

}  // namespace

ColourAutomaton track_lines(support::Work& work, const Pass& pass, const Side& side) {
  return LineTracker(work, pass, side).build();
}

}  // namespace inarow::count::placing
