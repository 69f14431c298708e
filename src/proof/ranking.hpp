// Guesses which move has the smallest proof, with the solver's network. Nothing here can change an answer.
#pragma once

#include <vector>

#include "inarow/board.hpp"
#include "support/work/work.hpp"

namespace inarow::proof {

/// Whether there is a network for these rules, which a solver must take.
[[nodiscard]] bool can_rank(const Rules& rules);

/// Sorts `moves`, the easiest way to a score of `wanted` or more first. After each, the other side must have
/// a safe move and no win at once.
void rank_moves(const Game& game, int wanted, std::vector<Cell>& moves, support::Work& work);

}  // namespace inarow::proof
