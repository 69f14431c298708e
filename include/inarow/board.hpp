// Boards, their legal moves in both games, and their text forms.
// Rows and columns count from 1. Row 1 is the bottom row and column 1 the left one.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow {

/// The longest side of a board, and the largest K.
inline constexpr int max_side = 1000;

enum class Colour : std::uint8_t { black, white };

[[nodiscard]] constexpr Colour opponent(Colour colour) noexcept {
  return colour == Colour::black ? Colour::white : Colour::black;
}

/// How a game stands.
enum class Outcome : std::uint8_t { black, white, draw, ongoing };

struct Size {
  int width = 7;
  int height = 6;

  [[nodiscard]] constexpr int cells() const noexcept { return width * height; }
  friend bool operator==(const Size&, const Size&) = default;
};

struct Cell {
  int row = 1;
  int column = 1;

  friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// A grid of stones, under the rules of no particular game.
class Board {
 public:
  /// An empty board. Throws InputError unless both sides are from 1 to `max_side`.
  explicit Board(Size size);

  [[nodiscard]] Size size() const noexcept { return size_; }
  [[nodiscard]] bool contains(Cell cell) const noexcept {
    return cell.row >= 1 && cell.row <= size_.height && cell.column >= 1 && cell.column <= size_.width;
  }
  /// Nothing for an empty cell. `at` and `set` throw InputError for a cell off the board.
  [[nodiscard]] std::optional<Colour> at(Cell cell) const { return cells_[index(cell)]; }
  void set(Cell cell, std::optional<Colour> stone) { cells_[index(cell)] = stone; }
  [[nodiscard]] int stones(Colour colour) const noexcept;
  /// Every cell that lies on a line of `connect` or more stones of that colour, in ascending order.
  [[nodiscard]] std::vector<Cell> cells_on_lines(Colour colour, int connect) const;
  [[nodiscard]] bool has_line(Colour colour, int connect) const;
  /// Whether a stone of that colour on the cell would lie on such a line.
  [[nodiscard]] bool makes_line(Cell cell, Colour colour, int connect) const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  [[nodiscard]] std::size_t index(Cell cell) const {
    if (!contains(cell)) refuse(cell);
    return static_cast<std::size_t>(((cell.row - 1) * size_.width) + cell.column - 1);
  }
  [[noreturn]] void refuse(Cell cell) const;

  Size size_;
  std::vector<std::optional<Colour>> cells_;
};

/// What game is played. Black starts, the colours alternate, and the first line ends the game.
struct Rules {
  Size size{};
  int connect = 4;      ///< How many stones make a line.
  bool gravity = true;  ///< Without it, a stone may be put on any empty cell.

  friend bool operator==(const Rules&, const Rules&) = default;
};

/// The K that goes without saying: 3 for tic-tac-toe, and otherwise 4. Throws InputError, naming --connect,
/// where that would be a guess: four fits no line, or the board may as well be meant for gomoku.
[[nodiscard]] int default_connect(Size size, bool gravity);

/// A game in progress, with or without gravity. A move is the cell that its stone takes.
class Game {
 public:
  /// Throws InputError unless both sides and `connect` are from 1 to `max_side`.
  explicit Game(const Rules& rules);

  [[nodiscard]] const Rules& rules() const noexcept { return rules_; }
  [[nodiscard]] const Board& board() const noexcept { return board_; }
  [[nodiscard]] const std::vector<Cell>& moves() const noexcept { return moves_; }
  [[nodiscard]] Colour to_move() const noexcept;
  [[nodiscard]] Outcome outcome() const noexcept { return outcome_; }
  /// By column, and then by row; none once the game is over.
  [[nodiscard]] std::vector<Cell> legal_moves() const;
  /// This and `drop` throw InputError for an illegal move, and change nothing.
  void play(Cell cell);
  /// Plays the lowest empty cell of the column, and returns it.
  Cell drop(int column);
  /// Takes back the last move. Throws InputError if there is none.
  void undo();

 private:
  Rules rules_;
  Board board_;
  std::vector<Cell> moves_;
  Outcome outcome_ = Outcome::ongoing;
};

/// A drop game in progress: a Game with gravity, whose moves are columns.
class DropGame {
 public:
  DropGame(Size size, int connect) : game_({size, connect}) {}
  /// Throws InputError for a game without gravity.
  explicit DropGame(Game game);

  [[nodiscard]] const Game& game() const noexcept { return game_; }
  /// Whatever takes a Game takes a DropGame.
  operator const Game&() const noexcept { return game_; }  // NOLINT(google-explicit-constructor)
  [[nodiscard]] const Board& board() const noexcept { return game_.board(); }
  [[nodiscard]] int connect() const noexcept { return game_.rules().connect; }
  /// The columns played so far.
  [[nodiscard]] const std::vector<int>& moves() const noexcept { return moves_; }
  [[nodiscard]] Colour to_move() const noexcept { return game_.to_move(); }
  [[nodiscard]] Outcome outcome() const noexcept { return game_.outcome(); }
  /// In ascending order; none once the game is over.
  [[nodiscard]] std::vector<int> legal_moves() const;
  /// Returns where the stone lands. Throws InputError for an illegal move, and changes nothing.
  Cell play(int column);

 private:
  Game game_;
  std::vector<int> moves_;
};

/// One step of the sliding puzzle: a stone goes to the empty cell beside it.
struct Slide {
  Colour colour = Colour::black;
  Cell from;
  Cell to;

  friend bool operator==(const Slide&, const Slide&) = default;
};

[[nodiscard]] std::vector<Slide> legal_slides(const Board& board, Colour mover);
/// The board after the slide. Throws InputError when the slide is not legal.
[[nodiscard]] Board after_slide(const Board& board, const Slide& slide);

/// Reads a drawn or one-line board, top row first, as people type it (see docs/input.md).
/// This and the other readers throw InputError with the line and the column.
[[nodiscard]] Board parse_board(std::string_view text);
/// Reads "7x6".
[[nodiscard]] Size parse_size(std::string_view text);
/// Reads and plays a list of columns: "4453", or "10,4,4".
[[nodiscard]] DropGame parse_game(std::string_view text, Size size, int connect);

/// One line, top row first: "BWBO/WBWB/BWBW/WBWO".
[[nodiscard]] std::string to_string(const Board& board);
[[nodiscard]] std::string to_string(Size size);
/// The moves as digits, or joined by commas when the board has more than nine columns.
[[nodiscard]] std::string to_string(const DropGame& game);
[[nodiscard]] std::string_view to_string(Colour colour) noexcept;
[[nodiscard]] std::string_view to_string(Outcome outcome) noexcept;

}  // namespace inarow
