#include "inarow/count.hpp"
#include "inarow/errors.hpp"
#include "notation/grid.hpp"

namespace inarow {

Pattern parse_pattern(std::string_view text) { return text::read_pattern(text, std::nullopt); }

Pattern text::read_pattern(std::string_view bytes, std::optional<Size> size) {
  const Grid grid = parse_grid(bytes, {.allow_free = true, .expected_size = size});
  Pattern pattern{text::to_board(grid)};
  for (int row = 1; row <= grid.size.height; ++row) {
    for (int column = 1; column <= grid.size.width; ++column) {
      if (grid.at({row, column}) == '?') pattern.free_cells.push_back({row, column});
    }
  }
  return pattern;
}

std::string to_string(const Pattern& pattern) {
  std::string text = to_string(pattern.board);
  const Size size = pattern.board.size();
  for (const Cell cell : pattern.free_cells) {
    if (!pattern.board.contains(cell)) throw InputError("a free cell of the pattern is off its board");
    text[static_cast<std::size_t>((size.height - cell.row) * (size.width + 1) + cell.column - 1)] = '?';
  }
  return text;
}

}  // namespace inarow
