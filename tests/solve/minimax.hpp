// The oracle: plain minimax on a Game, with no pruning and nothing of the solver's.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "inarow/board.hpp"

namespace inarow::oracle {

class Minimax {
 public:
  Minimax(Size size, int connect) : game_({size, connect}) {}

  /// Needs a game that goes on.
  [[nodiscard]] int score(const DropGame& game);
  /// The mover's score after playing in an open column.
  [[nodiscard]] int column_score(const DropGame& game, int column);
  [[nodiscard]] bool can_win_now(const DropGame& game) const;

 private:
  void load(const DropGame& game);
  int best();
  int after(Cell move);
  [[nodiscard]] char& stone_at(Cell cell);

  Game game_;
  std::string cells_;  // Its board, as a key.
  std::unordered_map<std::string, int> known_;
};

/// Calls `visit` once for each position that goes on and follows from `start`, that one included.
void for_each_position(const DropGame& start, const std::function<void(const DropGame&)>& visit);

/// A game of `stones` moves that goes on, and in which no one can win at once. Such a game must exist.
[[nodiscard]] DropGame random_game(Size size, int connect, int stones, std::uint64_t seed);

}  // namespace inarow::oracle
