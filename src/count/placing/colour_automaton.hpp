// Reads which sites one colour holds, and says whether that colour can have those stones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "count/placing/pass.hpp"
#include "inarow/errors.hpp"
#include "support/buffer.hpp"

namespace inarow::count::placing {

/// In every layer, state 0 is dead and leads only to itself. State 1 of the first layer is the start.
using State = std::uint32_t;
/// The next state if the colour lacks the site, and if it holds it.
using Exits = std::array<State, 2>;

struct Verdict {
  std::uint8_t alternatives = 0;  ///< A bit for each one that is met.
  bool has_won = false;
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

[[noreturn]] inline void refuse_many_states() {
  throw LimitError(Limit::size, support::say("too_many_line_states",
                                             "this count cannot be done: the lines have too many states"));
}

/// The first route: follows the lines that the colour can still fill, and then merges equivalent states.
[[nodiscard]] ColourAutomaton track_lines(support::Work& work, const Pass& pass, const Side& side);

}  // namespace inarow::count::placing
