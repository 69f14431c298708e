// The order automaton without gravity. Any order will do, so it only counts stones.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "count/order/order_automaton.hpp"
#include "count/placing/pass.hpp"

namespace inarow::count::placing {

inline constexpr unsigned movers_stone = stone;
inline constexpr unsigned others_stone = stone + 1;

// The labels of the last layer.
inline constexpr unsigned no_line = stone;
inline constexpr unsigned no_line_swapped = stone + 1;  ///< The other colour is taken for the mover.
inline constexpr unsigned mover_won = mark;

struct TallyLayer {
  enum class Kind : std::uint8_t {
    site,   ///< Reads a stone or a gap for `cells` cells.
    pause,  ///< Reads a gap, or a mark on a board that will count as won.
    cover,  ///< Reads a stone for one cell, or a gap if its content is put off.
    fill    ///< After all the covers, as many of these read the cells that were put off.
  };

  Kind kind = Kind::site;
  int cells = 0;
};

struct TallyPlan {
  std::vector<TallyLayer> layers{};  ///< All but the last.
  /// An odd view is the even one with the opposite lead, so that entries merge when colours are swapped.
  bool merges_swaps = false;
  std::optional<int> stones{};  ///< The number to meet, if the line automaton does not see to it.
};

/// `pass` must outlive the result.
[[nodiscard]] std::unique_ptr<OrderAutomaton> make_stone_tally(support::Work& work, const Pass& pass,
                                                               TallyPlan plan);

}  // namespace inarow::count::placing
