// The rules, word for word: a set of stones is allowed if it has a last stone without which it has no line,
// and a first stone. Both are guessed while reading, and a state is the set of guesses that still stand.
// Shares no logic with the line tracker.
#include <algorithm>
#include <string>
#include <utility>

#include "count/placing/colour_automaton.hpp"
#include "support/work/key_table.hpp"

namespace inarow::count::placing {
namespace {

// Of numbers.
using List = std::u32string;
using ListTable = support::KeyTable<char32_t>;

// A guess is an alternative, these flags, and above them a prospect.
constexpr char32_t guessed_alternative = max_alternatives - 1;
constexpr char32_t has_last = 8;
constexpr char32_t has_first = 16;
constexpr char32_t first_is_last = 32;
constexpr unsigned prospect_shift = 6;

// A prospect is the number of stones so far, then the begun lines that they can still fill. Prospect 0 has
// a line. A state is the number of stones, the prospect of all of them, then the guesses, whose prospects
// lack the last stone.
class EndGuesser {
 public:
  EndGuesser(support::Work& work, const Pass& pass, const Side& side)
      : work_(&work),
        pass_(&pass),
        side_(&side),
        prospects_{ListTable(work), ListTable(work)},
        states_{ListTable(work), ListTable(work)} {
    find_lines();
  }

  ColourAutomaton build() {
    List state{0, prospects_[0].number(List(1, 0))};
    for (char32_t alternative = 0; alternative < side_->alternatives.size(); ++alternative)
      state += char32_t{1} << prospect_shift | alternative;
    states_[0].number(state);
    ColourAutomaton automaton;
    for (layer_ = 0; layer_ < pass_->sites.size(); ++layer_) {
      advance_prospects();
      const ListTable& states = states_.at(layer_ % 2);
      ListTable& next = states_.at(1 - layer_ % 2);
      next = ListTable(*work_);
      support::Buffer<Exits>& exits = automaton.layers.emplace_back(*work_, states.size());
      for (State from = 1; from < states.size(); ++from) {
        if (from % 1024 == 1) work_->poll();
        for (const bool holds : {false, true}) {
          if (follow(states[from], holds, state)) exits[from][holds ? 1 : 0] = next.number(state);
        }
      }
    }
    const ListTable& last = states_.at(layer_ % 2);
    automaton.verdicts.emplace_back();
    for (State from = 1; from < last.size(); ++from) automaton.verdicts.push_back(judge(last[from]));
    minimise(*work_, automaton);
    return automaton;
  }

 private:
  void find_lines() {
    const auto [length, breadth, reach] = std::array{pass_->length, pass_->breadth, pass_->connect - 1};
    lines_at_.resize(static_cast<std::size_t>(pass_->cells()));
    for (int x = 0; x < length; ++x) {
      for (int y = 0; y < breadth; ++y) {
        for (const auto& [dx, dy] : {std::pair{-1, 0}, {0, -1}, {-1, -1}, {-1, 1}}) {
          if (x + reach * dx < 0 || y + reach * dy < 0 || y + reach * dy >= breadth) continue;
          for (int step = 0; step <= reach; ++step) {
            const int cell = (x + step * dx) * breadth + y + step * dy;
            lines_at_[static_cast<std::size_t>(cell)] += static_cast<char32_t>(unread_.size());
          }
          unread_.push_back(pass_->connect);
        }
      }
    }
  }

  // Each prospect gets a successor for an empty site, a full one, and a full one less each of its cells.
  void advance_prospects() {
    const Site& site = pass_->sites[layer_];
    List crossing;
    for (const std::size_t cell : site) crossing += lines_at_[cell];
    List begun;
    for (const char32_t line : crossing) {
      if (unread_[line]-- == pass_->connect) begun += line;
    }
    std::ranges::sort(crossing);
    const ListTable& prospects = prospects_.at(layer_ % 2);
    ListTable& next = prospects_.at(1 - layer_ % 2);
    next = ListTable(*work_);
    letters_ = 2 + (side_->moves_last ? site.size() : 0);
    next_prospects_ = support::Buffer<State>(*work_, prospects.size() * letters_);
    List list;
    for (State from = 1; from < prospects.size(); ++from) {
      if (from % 1024 == 1) work_->poll();
      for (std::size_t letter = 0; letter < letters_; ++letter) {
        list.assign(prospects[from].begin(), prospects[from].end());
        if (letter != 0) list += begun;
        if (letter != 0 && side_->stones) list[0] += static_cast<char32_t>(site.size());
        const List no_lines;
        if (keep_open_lines(list, letter == 0   ? crossing
                                  : letter == 1 ? no_lines
                                                : lines_at_[site[letter - 2]]))
          next_prospects_[from * letters_ + letter] = next.number(list);
      }
    }
    if (next.size() > State{1} << (32 - prospect_shift)) refuse_many_states();
  }

  // False if a line is complete, or the stones are too many.
  bool keep_open_lines(List& prospect, const List& broken) const {
    const int spare = side_->stones.value_or(pass_->cells()) - static_cast<int>(prospect[0]);
    const auto is_lost = [&](char32_t line) {
      return unread_[line] > spare || std::ranges::binary_search(broken, line);
    };
    prospect.erase(std::remove_if(prospect.begin() + 1, prospect.end(), is_lost), prospect.end());
    std::sort(prospect.begin() + 1, prospect.end());
    return spare >= 0 && std::none_of(prospect.begin() + 1, prospect.end(),
                                      [&](char32_t line) { return unread_[line] == 0; });
  }

  // Whether any guess lives on, in the state that is written to `to`.
  bool follow(ListTable::Key from, bool holds, List& to) const {
    const Site& site = pass_->sites[layer_];
    const char32_t stones = from[0] + static_cast<char32_t>(holds ? site.size() : 0);
    to = {side_->stones ? stones : std::min<char32_t>(stones, 2),
          next_prospects_[from[1] * letters_ + (holds ? 1 : 0)]};
    if (to[1] == 0 && !side_->may_win) return false;
    for (const char32_t guess : from.subspan(2)) extend(guess, holds, to);
    std::sort(to.begin() + 2, to.end());
    to.erase(std::unique(to.begin() + 2, to.end()), to.end());
    return to.size() > 2;
  }

  void extend(char32_t guess, bool holds, List& guesses) const {
    const Site& site = pass_->sites[layer_];
    const Demands& demands = side_->alternatives[guess & guessed_alternative];
    const auto allows = [&](std::size_t cell, Permit permit) { return (demands[cell] & permit) != 0; };
    if (!std::ranges::all_of(site,
                             [&](std::size_t cell) { return allows(cell, holds ? may_hold : may_lack); }))
      return;
    if (holds && (guess & first_is_last) != 0) return;
    const auto add = [&](std::size_t letter, char32_t flags) {
      const State prospect = next_prospects_[(guess >> prospect_shift) * letters_ + letter];
      if (prospect != 0)
        guesses.push_back(prospect << prospect_shift | guess % (1U << prospect_shift) | flags);
    };
    const auto first_besides = [&](std::size_t last) {
      const auto may_be_first = [&](std::size_t cell) { return cell != last && allows(cell, may_start); };
      return std::ranges::any_of(site, may_be_first) ? has_first : char32_t{0};
    };
    if (!holds) return add(0, 0);
    add(1, first_besides(demands.size()));
    for (std::size_t index = 0; side_->moves_last && (guess & has_last) == 0 && index < site.size();
         ++index) {
      if (!allows(site[index], may_end)) continue;
      add(2 + index, has_last | first_besides(site[index]));
      if (guesses[0] == 1 && allows(site[index], may_start))
        add(2 + index, has_last | has_first | first_is_last);
    }
  }

  [[nodiscard]] Verdict judge(ListTable::Key state) const {
    const auto stones = static_cast<int>(state[0]);
    Verdict verdict;
    if (state[1] == 0) verdict.wins = 1;
    if (side_->stones.value_or(stones) != stones || (verdict.wins == 0 && !side_->may_have_no_line))
      return {};
    const bool needs_last = side_->needs_last || (side_->moves_last && stones != 0);
    for (const char32_t guess : state.subspan(2)) {
      if ((!needs_last || (guess & has_last) != 0) && (!side_->needs_first || (guess & has_first) != 0))
        verdict.alternatives |= static_cast<std::uint8_t>(1U << (guess & guessed_alternative));
    }
    return verdict;
  }

  support::Work* work_;
  const Pass* pass_;
  const Side* side_;
  std::vector<List> lines_at_;  // By cell, in ascending order.
  std::vector<int> unread_;     // By line.
  // Those before even layers, and before odd ones.
  std::array<ListTable, 2> prospects_;
  std::array<ListTable, 2> states_;
  std::size_t layer_ = 0;
  std::size_t letters_ = 0;
  support::Buffer<State> next_prospects_;
};

}  // namespace

ColourAutomaton guess_ends(support::Work& work, const Pass& pass, const Side& side) {
  return EndGuesser(work, pass, side).build();
}

}  // namespace inarow::count::placing
