// Reads a board. The parts in read/ work in turn, and know nothing of each other's choices:
// tokens, brackets (rows), labels, separators (cells), symbols (colours).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/errors.hpp"
#include "inarow/notation.hpp"

namespace inarow::text {

struct GridRules {
  bool allow_free = false;  ///< Accept '?' as a cell.
  /// Refuse the first row of any other size. One unbroken row of that many cells is folded to it.
  std::optional<Size> size{};
  std::optional<Size> expected_size{};  ///< The same for --board, which the refusal names.
  std::string_view first_player{};
  bool any_colours = false;  ///< Where nothing says which symbol is Black, choose one and leave a note.
  bool gravity = true;
  bool bottom_row_first = false;
  std::string_view empty{};
  std::string_view to_move{};
  bool in_batch = false;  ///< So a single row may be a line of a drawing.
};

/// The result has views into `options`.
[[nodiscard]] GridRules grid_rules(const ReadOptions& options);

/// How sure it is that the stones called 'B' are those of the side that started.
enum class Start : std::uint8_t {
  stated,     ///< By the letters B and W, or by --first-player.
  customary,  ///< As X is before O, unless the other symbol has more stones.
  unknown,
};

struct Grid {
  Size size{};
  std::string symbols{};  ///< 'B', 'W', 'O' or '?' for each cell, row by row, top row first.
  Start start = Start::stated;
  std::string_view black_name = "B";  ///< The symbols of the text. Empty for one that is absent.
  std::string_view white_name = "W";
  std::vector<Message> notes{};
  bool folded = false;             ///< It was written flat, and cut into rows.
  std::optional<Message> doubt{};  ///< Why its shape needs --board.
  std::optional<int> connect{};    ///< As the text states it.

  [[nodiscard]] char at(Cell cell) const {
    return symbols[static_cast<std::size_t>((size.height - cell.row) * size.width + cell.column - 1)];
  }
  /// How many more stones Black has.
  [[nodiscard]] std::ptrdiff_t lead() const;
  [[nodiscard]] bool has_own_letters() const;
  void swap_colours();
  void turn_over();
};

/// Decodes and reads a board, and settles its colours without the rules of any game.
/// Throws InputError with the line and the column.
[[nodiscard]] Grid parse_grid(std::string_view bytes, const GridRules& rules = {});
/// The same for any stones, as `read_board` takes them: also from a table of one row.
[[nodiscard]] Grid read_stones(std::string_view bytes, const ReadOptions& options);
/// Reads `part`, a view into `plain`, and leaves it to the caller to weigh `start` and `doubt`.
[[nodiscard]] Grid read_grid(std::string_view plain, std::string_view part, const GridRules& rules);
/// The fast way, only for a line as `to_string` writes it.
[[nodiscard]] std::optional<Grid> read_tidy_grid(std::string_view line, const GridRules& rules);
/// The same for an array of numbers.
[[nodiscard]] Grid read_array(std::span<const int> cells, Size shape, const GridRules& rules);
/// Throws InputError if there is an `expected` size and it is another.
void check_size(Size size, std::optional<Size> expected);
/// Free cells become empty.
[[nodiscard]] Board to_board(const Grid& grid);

}  // namespace inarow::text
