// The weights of ordering.hpp. They were fitted to the number of positions searched, on random 7x6
// openings that are in no benchmark. They decide speed alone: any values give the same answers.
#pragma once

#include <array>

namespace inarow::solve {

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
  {{{1, 40, -21, 34, 40, 47, 13, 2, 5, 5, -5, 187, 174, 88,
     -214, 190, -15, 51, -68, 19, 151, -72, -9, 9, 47, 37, -35},
    {-4, 16, -9, 18, 19, 49, 9, 21, 6, 18, -43, 113, 70, 52,
     -368, 259, 81, 64, -71, 6, 61, -52, 5, 6, 63, 78, -38}}},
  {{{5, 38, -31, 56, 10, 27, -11, -4, 3, -2, 15, 69, 183, 104,
     -467, 296, -49, 18, -46, 0, 171, -149, 66, 18, 59, 70, -7},
    {-7, 21, 14, 17, 0, 6, 25, 11, 0, 25, -17, 140, 99, -39,
     -301, 214, 68, 34, -70, 0, 37, 41, 52, 11, 31, 58, 4}}},
}};
// clang-format on

struct RoughWeights {
  int threats;
  int replies;
  int lines;
  int record;
};

inline constexpr RoughWeights rough_weights{91, -30, 24, 9};

}  // namespace inarow::solve
