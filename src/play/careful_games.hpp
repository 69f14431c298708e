// Random games in which neither side gives a win away while it has a choice.
//
// A puzzle takes hundreds of them, so they are played on bitboards. The layout of the drop game holds every
// board that can be solved without gravity too.
#pragma once

#include <vector>

#include "inarow/board.hpp"
#include "solve/drop/board/geometry.hpp"
#include "support/numbers/random.hpp"

namespace inarow::play {

class CarefulGames {
 public:
  /// `first_moves` are those of the empty board, in the order that a seed shuffles.
  CarefulGames(const Rules& rules, const std::vector<Cell>& first_moves);

  /// Plays a new game until it has so many stones, or the side to move can win at once.
  void play(int stones, support::Random& random);

  [[nodiscard]] int stones() const noexcept { return static_cast<int>(played_.size()); }
  [[nodiscard]] bool can_win() const noexcept { return (own_threats_ & playable(taken_)) != 0; }
  [[nodiscard]] bool must_block() const noexcept { return (other_threats_ & playable(taken_)) != 0; }
  [[nodiscard]] Game game() const;

 private:
  using Bitboard = solve::drop::Bitboard;

  [[nodiscard]] Bitboard playable(Bitboard taken) const noexcept {
    return rules_.gravity ? lines_.playable(taken) : lines_.board & ~taken;
  }

  Rules rules_;
  solve::drop::AnyLines<Bitboard> lines_;
  std::vector<Bitboard> places_;  ///< The columns, or without gravity the cells.
  std::vector<Bitboard> choices_;
  std::vector<Bitboard> played_;
  Bitboard taken_ = 0;
  Bitboard own_threats_ = 0;  ///< Of the side to move.
  Bitboard other_threats_ = 0;
};

}  // namespace inarow::play
