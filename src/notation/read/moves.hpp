// Lists of moves: 4453, [3, 3, 4], ddec, d1 d2, 1. d1 d2 2. e1, and ["D_Red", "D_Yellow"].
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "inarow/notation.hpp"
#include "notation/read/scores.hpp"
#include "notation/read/tokens.hpp"

namespace inarow::text {

/// A move as it is written, which need not be legal.
struct Move {
  int column = 0;  ///< From 1.
  std::optional<int> row{};
  std::string_view text{};
  std::string_view player{};  ///< If it names one.
};

struct MoveList {
  std::vector<Move> moves{};
  int first_column = 1;    ///< As the text counts.
  bool bracketed = false;  ///< Numbers in brackets, as a program prints its list.
  bool joined = false;     ///< It took several lines, each of which may be a game.
  Scores scores{};

  [[nodiscard]] bool is_numbered() const;
  /// The first move that is written as 0, or null.
  [[nodiscard]] const Move* zero() const;
  /// Whether every stone lands on the board.
  [[nodiscard]] bool fits(Size size) const;
};

/// Whether it starts like "d1" or "D_Red", as no row of a board does.
[[nodiscard]] bool is_named_move(std::string_view word);
/// The length of the "12." that `word` starts with, or 0.
[[nodiscard]] std::size_t move_number_length(std::string_view word);

/// Throws InputError for text that is no list of moves. `file` is as for `transcribe`.
[[nodiscard]] MoveList read_moves(std::string_view plain, std::vector<Token> tokens,
                                  const ReadOptions& options, const Signs* file = nullptr);
/// The fast way, for `digits` alone.
[[nodiscard]] MoveList read_digits(std::string_view plain, std::string_view digits,
                                   const ReadOptions& options);

[[nodiscard]] Message column_out_of_range(const Move& move, int width, int first_column);

struct BadMove {
  std::string_view at;
  Message cause;
};

/// Plays the moves up to the first that is illegal or comes after the end. A long game calls `poll`.
[[nodiscard]] std::optional<BadMove> play_moves(const MoveList& list, Game& game,
                                                const std::function<void()>& poll = {});

}  // namespace inarow::text
