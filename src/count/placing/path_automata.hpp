// Presents a pass to the path counter of the drop game.
//
// A line state is a pair of states of the two colours, and an order state counts stones. A label of Black's
// stands for the mover. One more layer after the sites hands the verdict from the one automaton to the other.
#pragma once

#include "count/paths/product.hpp"
#include "count/placing/colour_automaton.hpp"

namespace inarow::count::placing {

/// All that the path counter needs of a sweep is its number of layers.
[[nodiscard]] inline Sweep sweep_of(const Pass& pass) {
  return {.size = {static_cast<int>(pass.sites.size()) + 1, 1}};
}

/// Each board is one path. The arguments must outlive the result.
[[nodiscard]] Automata path_automata(support::Work& work, const Pass& pass, const ColourAutomaton& mover,
                                     const ColourAutomaton& other);

}  // namespace inarow::count::placing
