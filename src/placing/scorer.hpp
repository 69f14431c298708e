// One call's questions: turns the search's proofs into scores.
#pragma once

#include <bit>
#include <cstdint>
#include <exception>
#include <limits>
#include <optional>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/solve.hpp"
#include "placing/search.hpp"
#include "support/work/work.hpp"

namespace inarow::placing {

/// A scorer has used the nodes that `Scorer::stop_after` gave it.
class NodesSpent : public std::exception {};

/// Neither side has a line.
struct Position {
  Cells open = 0;
  Cells mover = 0;
  Cells other = 0;

  /// How many stones each side has left. That is also its score for a win with the next one.
  [[nodiscard]] constexpr int mover_stones() const noexcept { return (std::popcount(open) + 1) / 2; }
  [[nodiscard]] constexpr int other_stones() const noexcept { return std::popcount(open) / 2; }
  [[nodiscard]] constexpr Position after(int cell) const noexcept {
    return {open & ~only(cell), other, mover | only(cell)};
  }
};

/// Throws InputError unless the game has the rules of the grid, and goes on.
[[nodiscard]] Position position_of(const Grid& grid, const Game& game);

/// What is known of a score.
struct Bounds {
  int lower = -max_cells;
  int upper = max_cells;
};

class Scorer {
 public:
  Scorer(Search& search, support::Work& work);

  /// Makes the questions throw NodesSpent once they have searched this many more positions.
  void stop_after(std::uint64_t nodes) noexcept { stop_at_ = search_->nodes() + nodes; }

  /// Narrows `bounds` to the score, or with `weak` to its sign. They hold what was proved even if it throws.
  void narrow(const Position& position, Bounds& bounds, Strength strength = Strength::exact);
  [[nodiscard]] int score(const Position& position, Strength strength = Strength::exact);
  /// Whether playing the open `cell` keeps the position's own `score`.
  [[nodiscard]] bool achieves(const Position& position, int cell, int score);
  /// By cell number. Nothing for a cell that is taken.
  [[nodiscard]] std::vector<std::optional<int>> cell_scores(const Position& position, Strength strength);
  /// Those that achieve the position's own `score`.
  [[nodiscard]] Cells best_cells(const Position& position, int score);
  /// Of those, the one whose lines weigh most, and then the first.
  [[nodiscard]] int best_cell(const Position& position, int score);
  /// A cell with which the mover forces a line of at most `stones` more of its own, if there is one.
  [[nodiscard]] std::optional<int> winning_cell(const Position& position, int stones);
  /// Of the lines of both sides.
  [[nodiscard]] Survey survey(const Position& position) const;

 private:
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  /// Narrows `bounds` until they settle whether the score is `wanted` or more. False if it gave up.
  bool test(const Position& position, int wanted, Bounds& bounds, std::uint64_t give_up_at = never);
  void settle_sign(const Position& position, Bounds& bounds);
  [[nodiscard]] std::optional<Proof> prove(const Attack& attack, std::uint64_t give_up_at = never);
  [[nodiscard]] bool survives_a_pass(const Position& position);
  [[nodiscard]] Cells filling_cells(const Position& position) const;
  /// The first of the cells to which the position's symmetries take this one.
  [[nodiscard]] int first_alike(const Position& position, int cell) const;

  Search* search_;
  std::uint64_t stop_at_ = never;
};

}  // namespace inarow::placing
