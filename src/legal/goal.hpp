// What is asked of a game that reaches a board, and the check of one that was found.
#pragma once

#include <concepts>
#include <optional>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::legal {

struct Goal {
  int connect = 4;
  std::optional<int> first_column{};
  std::optional<Outcome> outcome{};
  std::optional<int> last_row{};
  std::optional<int> last_column{};
};

/// Plays cells or columns by the rules. Throws CheckError unless they end on `board`.
template <class Move>
Game replayed(const Board& board, const Rules& rules, const std::vector<Move>& moves) {
  Game game(rules);
  try {
    for (const Move move : moves) {
      if constexpr (std::same_as<Move, Cell>) {
        game.play(move);
      } else {
        game.drop(move);
      }
    }
  } catch (const InputError& error) {
    throw CheckError(
        support::concat("internal error: a game that was found breaks the rules: ", error.what()));
  }
  if (game.board() != board) throw CheckError("internal error: a game that was found ends on another board");
  return game;
}

}  // namespace inarow::legal
