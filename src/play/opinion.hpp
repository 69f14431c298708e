// What a player makes of a position short of a proof. It is all that the two games' players do not share.
#pragma once

#include <cstdint>
#include <vector>

#include "inarow/play.hpp"
#include "solve/engine.hpp"
#include "support/numbers/random.hpp"

namespace inarow::play {

struct Opinion {
  Choice choice;
  std::vector<Cell> favourites;  ///< The moves that it would consider, the chosen one first.
};

[[nodiscard]] inline Choice choice_of(Cell move, bool proven = false, std::optional<int> score = {}) {
  return {move.row, move.column, proven, score};
}

/// With gravity, on any board: by a search of limited depth, which misjudges a little.
[[nodiscard]] Opinion drop_opinion(const Game& game, const PlayerOptions& player, support::Random& random,
                                   support::Work& work);

/// Without gravity: the moves by the weight of their lines, as such a player misjudges it.
[[nodiscard]] std::vector<Cell> free_favourites(const Game& game, Level level, support::Random& random);
/// The quickest win that the level sees before the engine's nodes are spent, or else the first of the
/// favourites that hold out longest.
[[nodiscard]] Opinion free_opinion(const Game& game, Level level, std::vector<Cell> favourites,
                                   solve::Engine& engine);

}  // namespace inarow::play
