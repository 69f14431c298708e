// A line automaton knows where lines are and nothing about the order of moves. Its states are too many
// to number, so a state is its own key: a few words, all zero at the start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "count/lines/bit_set.hpp"
#include "count/order/order_automaton.hpp"
#include "count/sweep.hpp"
#include "support/work/cpu.hpp"

namespace inarow::count {

/// A transition is a Label with these flags.
enum TransitionFlag : std::uint8_t {
  label_mask = 63,     ///< With room for the labels of a leap.
  swaps_colours = 64,  ///< The new state is stored with the colours the other way round.
  negates = 128        ///< Its paths count with the opposite sign.
};

inline constexpr unsigned transition_bits = 8;
/// From one state, on one cell and in one leap.
inline constexpr std::size_t max_transitions = 7;
inline constexpr std::size_t max_leaps = 2U << max_cut_row;
static_assert(max_leaps <= label_mask + 1);
inline constexpr std::size_t max_key_words = 3 * wide_words;

class LineAutomaton {
 public:
  LineAutomaton() = default;
  virtual ~LineAutomaton() = default;
  LineAutomaton(const LineAutomaton&) = delete;
  LineAutomaton& operator=(const LineAutomaton&) = delete;

  [[nodiscard]] virtual std::size_t key_words() const = 0;
  /// Writes each successor of `key` to `out`, as its key and then `origin` plus the transition.
  /// Returns their number, and may scribble on the place after them.
  virtual std::size_t successors(int layer, const Word* key, Word origin, Word* out) const = 0;
  /// A hash on which states mostly agree if they have a successor in common. Affects only speed.
  [[nodiscard]] virtual Word affinity(int layer, const Word* key) const = 0;
};

/// Lines that are read up one column after another, and so can take the strides of paths/strides.hpp.
class ColumnLines : public LineAutomaton {
 public:
  [[nodiscard]] virtual MarkRules mark_rules() const = 0;

  /// The `successors` on a stone that has another above it.
  virtual std::size_t stone_successors(int layer, const Word* key, Word* out) const = 0;
  /// Stays at the foot of a column, and drops the lines that pass through its cut or above. Writes what is
  /// left as `successors` would, on the label 0.
  virtual std::size_t lowered(int foot, const Word* key, Word* out) const = 0;
  /// At the top of a column, `affinity` for what is left of the successors. At the foot, that for a leap.
  [[nodiscard]] virtual Word stride_affinity(int layer, const Word* key) const = 0;

 protected:
  /// Runs `kernel` with the processor's best instructions, unless the sets are too wide to repay a second
  /// copy.
  template <std::size_t Words, class Kernel>
  [[nodiscard]] std::size_t expanding(Kernel kernel) const {
    if constexpr (Words <= 2) {
      if (is_wide_) return support::run_wide(kernel);
    }
    return kernel();
  }

 private:
  bool is_wide_ = support::has_wide_instructions();
};

/// Tracks what each colour still needs for a line, and counts a won board by inclusion and exclusion.
[[nodiscard]] std::unique_ptr<ColumnLines> make_needs_automaton(support::Work& work, const Sweep& sweep);

/// Tracks the lines themselves, and counts a won board at its last possible last stone, so that each
/// board is exactly one path. Shares no logic with the other.
[[nodiscard]] std::unique_ptr<ColumnLines> make_runs_automaton(support::Work& work, const Sweep& sweep);

}  // namespace inarow::count
