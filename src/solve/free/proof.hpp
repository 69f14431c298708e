// The one question that the search answers, and the form of its answer.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "solve/free/grid.hpp"

namespace inarow::solve::free {

/// As a number of stones: as many as it takes.
inline constexpr int unlimited = 100;

/// Can the attacker force a line with at most `stones` more of its own? A cell that is in none of the
/// three sets is of use to neither side.
struct Attack {
  Cells open = 0;
  Cells attacker = 0;
  Cells defender = 0;
  int stones = unlimited;
  bool attacker_moves = true;
  /// Whether a line of the defender's ends the game, as by the rules. If not, the defender only blocks.
  /// That is the Maker-Breaker game, which is easier to search and never worse for the attacker.
  bool racing = true;

  [[nodiscard]] constexpr int defender_stones() const noexcept { return stones - (attacker_moves ? 1 : 0); }

  [[nodiscard]] constexpr Attack after(int cell) const noexcept {
    Attack next = *this;
    next.open &= ~only(cell);
    (attacker_moves ? next.attacker : next.defender) |= only(cell);
    if (attacker_moves && stones != unlimited) --next.stones;
    next.attacker_moves = !attacker_moves;
    return next;
  }
};

/// The open cells that a proof depends on, each with a level from 1. The proof still holds if its loser is
/// given more stones, as long as for every n fewer than n of them are on cells of level n or less.
class Zone {
 public:
  /// Cells of which the loser must be given fewer than `level`.
  void add(Cells cells, int level = 1) noexcept {
    levels_[static_cast<std::size_t>(std::min(level, deepest) - 1)] |= cells;
  }
  void add(const Zone& other) noexcept {
    for (std::size_t i = 0; i < levels_.size(); ++i) levels_[i] |= other.levels_[i];
  }

  /// Where a single stone may matter.
  [[nodiscard]] Cells core() const noexcept { return levels_.front(); }
  /// What is left once the loser has been given a stone somewhere outside the core.
  [[nodiscard]] Zone tightened() const noexcept {
    Zone zone;
    zone.add(core());
    for (std::size_t i = 1; i < levels_.size(); ++i) zone.levels_[i - 1] |= levels_[i];
    return zone;
  }
  /// With `map` applied to the cells of each level.
  template <class Map>
  [[nodiscard]] Zone mapped(const Map& map) const noexcept {
    Zone zone = *this;
    for (Cells& cells : zone.levels_) cells = map(cells);
    return zone;
  }

 private:
  static constexpr int deepest = 4;
  std::array<Cells, deepest> levels_{};
};

inline constexpr int no_cell = -1;

struct Proof {
  bool wins = false;   ///< For the attacker.
  int stones = 0;      ///< Of a win: how many it takes at most, which may be fewer than were allowed.
  int cell = no_cell;  ///< A move that does it. A win of the mover's always has one.
  Zone zone{};
};

}  // namespace inarow::solve::free
