#include "count/placing/colour_automaton.hpp"

#include <utility>

#include "count/interner.hpp"

namespace inarow::count::placing {

void refuse_many_states() {
  throw LimitError(Limit::size, support::say("too_many_line_states",
                                             "this count cannot be done: the lines have too many states"));
}

void minimise(support::Work& work, ColourAutomaton& automaton) {
  support::Buffer<State> merged(work, automaton.verdicts.size());
  Interner<2> verdicts(work);
  for (State state = 1; state < merged.size(); ++state) {
    const auto [alternatives, wins] = automaton.verdicts[state];
    merged[state] = verdicts.number({alternatives, alternatives != 0 ? wins : 0U});
  }
  automaton.verdicts.clear();
  for (State state = 0; state < verdicts.size(); ++state)
    automaton.verdicts.push_back(
        {static_cast<std::uint8_t>(verdicts[state][0]), static_cast<std::uint8_t>(verdicts[state][1])});
  for (std::size_t layer = automaton.layers.size(); layer-- > 0;) {
    support::Buffer<Exits>& exits = automaton.layers[layer];
    support::Buffer<State> earlier(work, exits.size());
    Interner<2> distinct(work, exits.size() / 2);
    for (State state = 1; state < exits.size(); ++state) {
      if (state % 65536 == 1) work.poll();
      earlier[state] = distinct.number({merged[exits[state][0]], merged[exits[state][1]]});
    }
    exits = support::Buffer<Exits>(work, distinct.size());
    for (State state = 1; state < distinct.size(); ++state) exits[state] = distinct[state];
    merged = std::move(earlier);
  }
}

// Walking back from a state spells a slice that leads to it, turned over.
std::vector<support::Buffer<State>> flipped_states(support::Work& work, const ColourAutomaton& automaton,
                                                   std::size_t breadth) {
  std::vector<support::Buffer<State>> flips(automaton.layers.size());
  std::vector<support::Buffer<State>> ways_in(breadth);  // Twice a state before, plus 1 if it holds the site.
  std::vector<unsigned> slice(breadth);
  for (std::size_t first = 0; first < flips.size(); first += breadth) {
    for (std::size_t index = 0; index < breadth; ++index) {
      const support::Buffer<Exits>& exits = automaton.layers[first + index];
      ways_in[index] = support::Buffer<State>(work, automaton.states(first + index + 1));
      for (State way = 2; way < 2 * exits.size(); ++way) ways_in[index][exits[way / 2][way % 2]] = way;
    }
    support::Buffer<State>& flip = flips[first + breadth - 1];
    flip = support::Buffer<State>(work, ways_in.back().size());
    for (State state = 1; state < flip.size(); ++state) {
      if (state % 4096 == 1) work.poll();
      State walker = state;
      for (std::size_t index = 0; index < breadth; ++index, walker /= 2) {
        walker = ways_in[breadth - 1 - index][walker];
        slice[index] = walker % 2;
      }
      if (first != 0) walker = flips[first - 1][walker];
      for (std::size_t index = 0; index < breadth; ++index)
        walker = automaton.layers[first + index][walker][slice[index]];
      flip[state] = walker;
    }
  }
  return flips;
}

}  // namespace inarow::count::placing
