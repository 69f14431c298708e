// A line automaton knows where lines are and nothing about the order of moves. Its states are too many
// to number, so a state is its own key: a few words, all zero at the start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "count/order/order_automaton.hpp"
#include "count/sweep.hpp"
#include "count/word.hpp"

namespace inarow::count {

/// A transition is a Label with these flags.
enum TransitionFlag : std::uint8_t {
  label_mask = 15,
  swaps_colours = 16,  ///< The new state is stored with the colours the other way round.
  negates = 32         ///< Its paths count with the opposite sign.
};

inline constexpr unsigned transition_bits = 6;
inline constexpr std::size_t max_transitions = 7;

class LineAutomaton {
 public:
  LineAutomaton() = default;
  virtual ~LineAutomaton() = default;
  LineAutomaton(const LineAutomaton&) = delete;
  LineAutomaton& operator=(const LineAutomaton&) = delete;

  [[nodiscard]] virtual std::size_t key_words() const = 0;
  [[nodiscard]] virtual MarkRules mark_rules() const = 0;
  /// Writes each successor of `key` to `out`, as its key and then `origin` plus the transition.
  /// Returns their number.
  virtual std::size_t successors(int layer, const Word* key, Word origin, Word* out) const = 0;
  /// A hash on which states mostly agree if they have a successor in common. Affects only speed.
  [[nodiscard]] virtual Word affinity(int layer, const Word* key) const = 0;
};

/// Tracks what each colour still needs for a line, and counts a won board by inclusion and exclusion.
[[nodiscard]] std::unique_ptr<LineAutomaton> make_needs_automaton(support::Work& work, const Sweep& sweep);

/// The boards that a seed gives depend on the keys, so sampling keeps the plain ones.
enum class RunKeys : std::uint8_t { plain, fewest };

/// Tracks the lines themselves, and counts a won board at its last possible last stone, so that each
/// board is exactly one path. Shares no logic with the other.
[[nodiscard]] std::unique_ptr<LineAutomaton> make_runs_automaton(support::Work& work, const Sweep& sweep,
                                                                 RunKeys keys);

}  // namespace inarow::count
