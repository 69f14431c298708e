// Positions as people and other tools write them, and who has won. See docs/input.md.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/control.hpp"
#include "inarow/errors.hpp"

namespace inarow {

/// What the flags of the same names say. A text that states its own size, K or lack of gravity brings them.
struct ReadOptions {
  /// Without it, moves are played on 7x6, 42 cells on one line are 7x6, and a board in rows has its own size.
  std::optional<Size> size{};
  std::optional<int> connect{};  ///< Without it, `default_connect` of the position's size.
  bool gravity = true;
  bool zero_based = false;  ///< Numbered columns count from 0. Cells such as `d1` never do.
  /// The symbol on a board of the side that started, which becomes Black, or "any".
  std::string first_player{};
  bool one_based = false;  ///< Numbered columns count from 1, also in a list in brackets.
  bool bottom_row_first = false;
  std::string empty{};           ///< The symbol of an empty cell. Of the other two numbers, the lower starts.
  std::string to_move{};         ///< The symbol of the side to move, in place of `first_player`.
  std::optional<bool> scores{};  ///< Whether a solver's scores follow the moves.
  std::string column{};          ///< The column of a table that holds the position, by header or number.
};

struct Reading {
  Game game;                ///< For a board, some game that reaches it. Its rules are those that were used.
  bool from_moves = false;  ///< Whether the text gave the order of the moves.
  std::vector<Message> notes{};  ///< What was worked out, such as the column of a table. None is a doubt.
};

/// Reads moves or a board. Throws InputError for other text, an illegal move, a board that is no position,
/// or text that can be read as two positions.
[[nodiscard]] Reading read_position(std::string_view text, const ReadOptions& options = {},
                                    const Control& control = {});
/// The same for a board of `shape`, row by row, of 0, 1, 2, -1 and any number that is `options.empty`.
[[nodiscard]] Reading read_position(std::span<const int> cells, Size shape, const ReadOptions& options = {},
                                    const Control& control = {});

struct BoardReading {
  Board board;
  std::vector<Message> notes{};
};

/// Reads stones that need be no position, as in the sliding puzzle. Heeds what `options` say of boards.
[[nodiscard]] BoardReading read_board(std::string_view text, const ReadOptions& options = {});

/// How a game or a board stands.
struct Ruling {
  std::optional<Outcome> outcome{};  ///< Nothing if it is illegal.
  std::optional<Board> board{};      ///< As given, or after the last legal move. Nothing if readings differ.
  int stones = 0;                    ///< On that board.
  int bad_move = 0;                  ///< The first illegal move, from 1; otherwise 0.
  std::optional<Colour> to_move{};   ///< While the game goes on.
  /// Why it is illegal, with any lines on such a board; or else how many moves after the end were ignored.
  std::optional<Message> remark{};
  std::vector<Message> notes{};
  Rules rules{};  ///< Those that were used.
};

/// Says who has won, with no search if the text is moves. Throws InputError only for text that it cannot
/// read.
[[nodiscard]] Ruling referee(std::string_view text, const ReadOptions& options = {},
                             const Control& control = {});

struct FoundGame {
  std::optional<Game> game{};
  Message reason{};  ///< Why there is none.
};

/// A game that ends on `board`, with or without gravity.
[[nodiscard]] FoundGame find_game(const Board& board, int connect, bool gravity, const Control& control = {});

/// With gravity the column, "4"; without, the cell, "b2".
[[nodiscard]] std::string write_move(Cell move, const Rules& rules, bool zero_based = false);
/// As `read_position` reads them: "4453", "10,4,4" on more than nine columns, or "b2,a1,c3".
[[nodiscard]] std::string write_moves(std::span<const Cell> moves, const Rules& rules,
                                      bool zero_based = false);

}  // namespace inarow
