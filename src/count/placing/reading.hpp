// The ways to present a pass to the path counter of the drop game. See docs/methods/no-gravity.md.
#pragma once

#include "count/paths/product.hpp"
#include "count/placing/colour_automaton.hpp"

namespace inarow::count::placing {

/// The pass must outlive it.
struct Reading {
  Automata automata;
  int layers = 0;
  unsigned paths_per_board = 1;  ///< Net of signs.
};

/// Whether the pass is one for `read_covers`. It then has no condition that breaks the symmetry.
[[nodiscard]] bool suits_covers(const Pass& pass);
/// Inclusion and exclusion over sets of lines.
[[nodiscard]] Reading read_covers(support::Work& work, const Pass& pass);

enum class Shortcuts : std::uint8_t {
  none,   ///< A path spells its board. A label of Black's stands for the mover, and the last layer for no
          ///< cell.
  flips,  ///< Between slices, a state merges with its flipped image, if the conditions allow.
  flips_and_wedge  ///< For `track_lines` and a pass without conditions. See `wedge_weight`.
};

/// The product of an automaton for each colour.
[[nodiscard]] Reading read_pairs(support::Work& work, const Pass& pass, ColourAutomatonMaker make,
                                 Shortcuts shortcuts);

/// The two routes differ in all that they know of lines and wins.
[[nodiscard]] Reading read_pass(support::Work& work, const Pass& pass, Route route);

[[nodiscard]] Totals count_boards(support::Work& work, const Reading& reading, const SweepOptions& options);

}  // namespace inarow::count::placing
