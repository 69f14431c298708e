// What a score means, with or without gravity.
//
// A score belongs to the side to move. It is 0 for a draw. For a win it is one more than the stones
// the winner has left unplayed, so a quicker win scores higher. A loss is the negative of the
// opponent's win.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"

namespace inarow {

/// A `weak` score is only the sign: 1, 0 or -1. It usually comes sooner.
enum class Strength : std::uint8_t { exact, weak };

/// The winner's score for a win with the game's `stone`th stone; 0 for the two stones after the last.
[[nodiscard]] constexpr int win_score(int cells, int stone) noexcept { return (cells + 2 - stone) / 2; }
/// The same for a win in so many more `moves` of both sides. 0 is the move that was just made.
[[nodiscard]] int score_of_win_in(const Game& game, int moves) noexcept;

/// Who wins `game`, given its exact or weak score.
[[nodiscard]] Outcome outcome_of_score(const Game& game, int score) noexcept;
/// How many more stones are played, the last one included, given the exact score of `game` or of a move.
[[nodiscard]] int moves_to_end(const Game& game, int score) noexcept;
/// How many of those stones are the winner's: 3 for "wins with its third stone from here". 0 for a draw.
[[nodiscard]] int winning_stone(const Game& game, int score) noexcept;

/// `best` keeps the score, `good` keeps the outcome, and a `blunder` keeps neither.
enum class Judgement : std::uint8_t { best, good, blunder };

[[nodiscard]] std::string_view to_string(Judgement judgement) noexcept;
/// Both scores are the mover's.
[[nodiscard]] Judgement judge_move(int score_before, int score_after) noexcept;

/// The mover's score after each move, or nothing where it cannot be made. With gravity there is one for each
/// column, from the left. Without, there is one for each cell as a board is written: the top row first.
using MoveScores = std::vector<std::optional<int>>;

/// The size of a MoveScores, and the place of a move in it.
[[nodiscard]] std::size_t move_slots(const Rules& rules) noexcept;
[[nodiscard]] std::size_t slot_of(const Rules& rules, Cell move) noexcept;

}  // namespace inarow
