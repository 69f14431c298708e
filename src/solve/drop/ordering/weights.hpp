// The weights of ordering.hpp. They were fitted to the number of positions searched, on random 7x6 openings
// that are in no benchmark. `fit_order weights` finds none better across sizes. Any values give the same
// answers.
#pragma once

#include <array>

#include "solve/drop/ordering/network.hpp"

namespace inarow::solve::drop {

struct Weights {
  int own;
  int own_three_gaps;
  int own_suited;
  int own_suited_three_gaps;
  int other;
  int other_two_gaps;
  int other_suited;
  int other_suited_two_gaps;
  int own_above;
  int other_above;
  int other_above_two_gaps;
  int suited_threats;
  int unsuited_threats;
  int forces;
  int spends_threat;
  int stacks_threats;
  int on_own_row;
  int on_last_stone;
  int replies;
  int cells_above;
  int under_own_threat;
  int under_other_threat;
  int under_unsuited_threat;
  int record;
  int best_at_depth;
  int best_reply;
  int off_centre;
};

/// By whether the mover has to win, then by whether it gets the board's last cell.
// clang-format off
inline constexpr std::array<std::array<Weights, 2>, 2> weights_by_role{{
  {{{-10, 40, -23, 41, 42, 35, 14, 2, 8, 3, -22, 193, 240, 115,
     -261, 214, -2, 50, -62, 8, 148, -86, -2, 10, 48, 55, -40},
    {-3, 15, -17, 35, 23, 34, 16, 8, -4, 24, -34, 175, 95, 76,
     -358, 268, 85, 79, -72, 11, 25, 18, -8, 7, 60, 66, -31}}},
  {{{13, 35, -30, 53, 10, 9, -9, 3, -1, -2, 15, 86, 159, 91,
     -525, 326, -79, 20, -50, 1, 212, -73, 118, 18, 78, 74, -8},
    {-9, 23, 20, 17, 5, 8, 15, 5, -1, 24, -25, 127, 109, -36,
     -329, 191, 59, 24, -67, 7, 72, 23, 83, 9, 37, 69, 9}}},
}};
// clang-format on

struct RoughWeights {
  int threats;
  int replies;
  int lines;
  int record;
};

inline constexpr RoughWeights rough_weights{101, -23, 20, 9};

/// All that decides the course of a search.
struct OrderModel {
  std::array<std::array<Weights, 2>, 2> weights = weights_by_role;
  RoughWeights rough = rough_weights;
  const Network* network = built_in_network();
  bool is_always_careful = false;  ///< Treats every test as a hard one.
};

}  // namespace inarow::solve::drop
