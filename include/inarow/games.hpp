// Counting games, which are sequences of moves, and the odds of random play. See docs/methods/games.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inarow/big_count.hpp"
#include "inarow/board.hpp"
#include "inarow/control.hpp"
#include "inarow/count.hpp"

namespace inarow {

/// A set of sequences of legal moves from the empty board.
struct GamesQuestion {
  Size size{};
  int connect = 4;
  bool gravity = true;
  /// Without one, every finished game. `ongoing` takes the sequences that have not ended instead:
  /// those of `stones` moves, or else those of any length, the empty one included.
  std::optional<Outcome> outcome{};
  std::optional<int> stones{};  ///< The number of moves.

  [[nodiscard]] Rules rules() const noexcept { return {size, connect, gravity}; }
};

/// These functions throw InputError for a question that makes no sense, LimitError, Interrupted,
/// CheckError for a failed double check, and StorageError for a checkpoint they cannot use.
/// They ignore `CountOptions::spill_folder`.
[[nodiscard]] BigCount count_games(const GamesQuestion& question, const Control& control = {},
                                   const CountOptions& options = {});

/// By outcome, by stones or by both, in the order of `count_by`. The rows add up to `count_games`,
/// so there are rows for `ongoing` only if the question asks for that outcome.
[[nodiscard]] std::vector<CountRow> count_games_by(const GamesQuestion& question,
                                                   const std::vector<Breakdown>& by,
                                                   const Control& control = {},
                                                   const CountOptions& options = {});

/// An exact probability, in lowest terms. Never is 0/1, and always is 1/1.
struct Chance {
  BigCount numerator{};
  BigCount denominator{1};

  friend bool operator==(const Chance&, const Chance&) = default;
};

/// "737/1260".
[[nodiscard]] std::string to_string(const Chance& chance);
/// Rounded to the nearest, a half upwards, with `places` digits after the point: "0.584920634921".
[[nodiscard]] std::string to_decimal(const Chance& chance, unsigned places = 12);

struct Odds {
  Chance black{};
  Chance white{};
  Chance draw{};

  friend bool operator==(const Odds&, const Odds&) = default;
};

/// How a game ends when each move is drawn uniformly from the legal ones. Exact on every board.
[[nodiscard]] Odds random_play(const Rules& rules, const Control& control = {},
                               const CountOptions& options = {});

}  // namespace inarow
