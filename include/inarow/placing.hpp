// Perfect play without gravity, on boards of up to 64 cells. See docs/solving-no-gravity.md.
//
// Scores, levels and verdicts mean what they mean in solve.hpp and play.hpp. Every question throws
// InputError for a game with gravity, and LimitError or Interrupted when its Control ends it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/control.hpp"
#include "inarow/play.hpp"
#include "inarow/solve.hpp"

namespace inarow {

/// How a game ends when the winner hurries and the loser holds out.
struct PlacingSolution {
  int score = 0;
  Outcome outcome = Outcome::draw;  ///< Never `ongoing`.
  std::vector<Cell> best_cells{};   ///< Every cell that keeps the score.
  std::vector<Cell> line{};         ///< Perfect play, from here to the end of the game.

  friend bool operator==(const PlacingSolution&, const PlacingSolution&) = default;
};

/// Solves positions of one size and `connect` on one core, and keeps its proofs for the next question.
/// Use it from one thread at a time. It stays usable after a call has thrown.
///
/// Each question throws InputError for a game of other rules, or one that is over.
class PlacingSolver {
 public:
  /// Throws InputError for a size or `connect` that makes no sense, and LimitError above 64 cells.
  PlacingSolver(Size size, int connect);
  ~PlacingSolver();
  PlacingSolver(PlacingSolver&& other) noexcept;
  PlacingSolver& operator=(PlacingSolver&& other) noexcept;
  PlacingSolver(const PlacingSolver&) = delete;
  PlacingSolver& operator=(const PlacingSolver&) = delete;

  [[nodiscard]] Rules rules() const noexcept;

  [[nodiscard]] int score(const Game& game, const Control& control = {}, Strength strength = Strength::exact);
  /// The mover's score after playing on each cell, as a board is written: the top row first. Nothing for
  /// a cell that is taken.
  [[nodiscard]] std::vector<std::optional<int>> cell_scores(const Game& game, const Control& control = {},
                                                            Strength strength = Strength::exact);
  /// Every cell that keeps the score, by column and then by row. Cheaper than `cell_scores`.
  [[nodiscard]] std::vector<Cell> best_cells(const Game& game, const Control& control = {});
  /// Of several best cells, the line takes the one with the most and the fullest lines through it.
  [[nodiscard]] PlacingSolution solve(const Game& game, const Control& control = {});

  /// The positions searched so far, over all questions.
  [[nodiscard]] std::uint64_t positions_searched() const noexcept;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// As in solve.hpp, with or without gravity.
[[nodiscard]] Outcome outcome_of_score(const Game& game, int score) noexcept;
[[nodiscard]] int moves_to_end(const Game& game, int score) noexcept;
[[nodiscard]] int winning_stone(const Game& game, int score) noexcept;

struct ReviewedCell {
  int move = 1;  ///< Its number in the game, from 1.
  Colour player = Colour::black;
  Cell cell{};
  int score_before = 0;  ///< Both scores are the mover's.
  int score_after = 0;
  Judgement verdict = Judgement::best;
  std::vector<Cell> best_cells{};

  friend bool operator==(const ReviewedCell&, const ReviewedCell&) = default;
};

struct PlacingReview {
  std::vector<ReviewedCell> moves{};
  std::optional<int> deciding_move{};  ///< The number of the last blunder.
};

/// Judges the moves of a game, finished or not, from `first_move` on.
[[nodiscard]] PlacingReview review_game(PlacingSolver& solver, const Game& game, const Control& control = {},
                                        int first_move = 1);

struct CellChoice {
  Cell cell{};
  bool proven = false;         ///< No cell scores more.
  std::optional<int> score{};  ///< The mover's exact score after this cell, if it is known.

  friend bool operator==(const CellChoice&, const CellChoice&) = default;
};

/// The move of such a player in a game that goes on. Its work is counted, not timed, so the same options
/// and the same game give the same choice.
[[nodiscard]] CellChoice choose_cell(const Game& game, const PlayerOptions& player = {},
                                     const Control& control = {});

}  // namespace inarow
