// The text forms of boards, sizes and games.

#include "inarow/notation.hpp"

#include <algorithm>
#include <utility>

#include "inarow/board.hpp"
#include "notation/grid.hpp"
#include "notation/read/moves.hpp"
#include "notation/scanner.hpp"
#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow {

Board parse_board(std::string_view text) { return text::to_board(text::parse_grid(text)); }

BoardReading read_board(std::string_view text, const ReadOptions& options) {
  text::Grid grid = text::read_stones(text, options);
  return {text::to_board(grid), std::move(grid.notes)};
}

Size parse_size(std::string_view text) {
  text::Scanner scanner(text);
  const auto width = static_cast<int>(scanner.integer("the width", 1, max_side));
  if (!scanner.accept("xX*")) scanner.fail("expected 'x' and the height, as in 7x6");
  const auto height = static_cast<int>(scanner.integer("the height", 1, max_side));
  scanner.expect_end();
  return {width, height};
}

std::string write_move(Cell move, const Rules& rules, bool zero_based) {
  if (rules.gravity) return std::to_string(move.column - (zero_based ? 1 : 0));
  std::string letters;  // After z comes aa, as in a spreadsheet.
  for (int rest = move.column; rest > 0; rest = (rest - 1) / 26) {
    letters.insert(0, 1, static_cast<char>('a' + ((rest - 1) % 26)));
  }
  return letters + std::to_string(move.row);
}

std::string write_moves(std::span<const Cell> moves, const Rules& rules, bool zero_based) {
  std::string line;
  if (rules.gravity && rules.size.width <= text::widest_for_digits) {
    line.resize(moves.size());
    std::ranges::transform(moves, line.begin(), [zero_based](Cell move) {
      return static_cast<char>('0' + move.column - (zero_based ? 1 : 0));
    });
    return line;
  }
  for (const Cell move : moves)
    support::append(line, line.empty() ? "" : ",", write_move(move, rules, zero_based));
  return line;
}

std::string to_string(const Board& board) {
  std::string line(static_cast<std::size_t>(board.size().cells() + board.size().height - 1), '/');
  std::size_t place = 0;
  for (int row = board.size().height; row >= 1; --row, ++place) {
    for (int column = 1; column <= board.size().width; ++column) {
      const std::optional<Colour> stone = board.at({row, column});
      line[place++] = "OBW"[stone ? static_cast<int>(*stone) + 1 : 0];
    }
  }
  return line;
}

std::string to_string(Size size) { return support::concat(size.width, 'x', size.height); }

std::string to_string(const DropGame& game) { return write_moves(game.game().moves(), game.game().rules()); }

std::string_view to_string(Colour colour) noexcept { return colour == Colour::black ? "black" : "white"; }

std::string_view to_string(Outcome outcome) noexcept {
  switch (outcome) {
    case Outcome::black:
      return "black";
    case Outcome::white:
      return "white";
    case Outcome::draw:
      return "draw";
    case Outcome::ongoing:
      break;
  }
  return "ongoing";
}

}  // namespace inarow
