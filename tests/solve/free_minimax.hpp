// Plain minimax without gravity: every move of every position, with no pruning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "inarow/board.hpp"
#include "support/numbers/random.hpp"

namespace inarow::reference {

/// Scores the games that go on from `root`. It takes 3^n bytes for n empty cells.
class PlacingMinimax {
 public:
  explicit PlacingMinimax(const Game& root);

  [[nodiscard]] int score(const Game& game);
  /// For the side that plays it.
  [[nodiscard]] int score_after(const Game& game, Cell cell);
  /// As a board is written.
  [[nodiscard]] std::vector<std::optional<int>> cell_scores(const Game& game);
  [[nodiscard]] std::vector<Cell> best_cells(const Game& game);
  /// Calls `visit` with a game for each position from the root on, but for finished ones.
  void for_each_position(const std::function<void(const Game&)>& visit) const;

 private:
  [[nodiscard]] std::size_t index_of(const Board& board) const;
  [[nodiscard]] int search(Board& board, Colour mover, int empty, std::size_t index);

  Game root_;
  std::vector<Cell> cells_;
  std::vector<std::optional<std::int8_t>> scores_;
};

/// Whether `mover` forces a line with at most `stones` of its own. The board is left as it was.
[[nodiscard]] bool wins_within(Board& board, int connect, Colour mover, int stones);

/// A game of at most so many random moves. A `calm` one has none that ends it or lets the next move win, and
/// any other none that ends it.
[[nodiscard]] Game random_placing(const Rules& rules, int moves, support::Random& random, bool calm = true);

}  // namespace inarow::reference
