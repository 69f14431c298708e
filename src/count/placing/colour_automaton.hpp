// Reads which sites one colour holds, and says whether that colour can have those stones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "count/placing/pass.hpp"
#include "inarow/errors.hpp"
#include "support/work/buffer.hpp"

namespace inarow::count::placing {

/// In every layer, state 0 is dead and leads only to itself. State 1 of the first layer is the start.
using State = std::uint32_t;
/// The next state if the colour lacks the site, and if it holds it.
using Exits = std::array<State, 2>;

struct Verdict {
  std::uint8_t alternatives = 0;  ///< A bit for each one that is met.
  std::uint8_t wins = 0;          ///< How many won boards it counts for, or 0 if it has no line.
};

struct ColourAutomaton {
  std::vector<support::Buffer<Exits>> layers;  ///< One for each site, by state.
  std::vector<Verdict> verdicts;               ///< By the state after the last site.

  [[nodiscard]] bool accepts_nothing() const { return layers.front().size() < 2; }
  /// How many there are before that layer, the dead one included.
  [[nodiscard]] std::size_t states(std::size_t layer) const {
    return layer == layers.size() ? verdicts.size() : layers[layer].size();
  }
};

using ColourAutomatonMaker = ColourAutomaton (*)(support::Work&, const Pass&, const Side&);

/// Follows the lines that the colour can still fill, and the cells common to those that it has.
[[nodiscard]] ColourAutomaton track_lines(support::Work& work, const Pass& pass, const Side& side);
/// Guesses the first stone and the last. It gives the same, more slowly.
[[nodiscard]] ColourAutomaton guess_ends(support::Work& work, const Pass& pass, const Side& side);

[[noreturn]] void refuse_many_states();
/// Merges, from the end, the states that have the same verdict or the same exits.
void minimise(support::Work& work, ColourAutomaton& automaton);
/// For each layer that ends a slice: where the paths to each next state lead if every slice is turned over.
/// The automaton must be minimal, and must not care about that.
[[nodiscard]] std::vector<support::Buffer<State>> flipped_states(support::Work& work,
                                                                 const ColourAutomaton& automaton,
                                                                 std::size_t breadth);

}  // namespace inarow::count::placing
