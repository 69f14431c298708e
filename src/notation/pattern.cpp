#include "notation/pattern.hpp"

#include <utility>

#include "inarow/errors.hpp"
#include "notation/forms/forms.hpp"
#include "notation/grid.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow {

Pattern parse_pattern(std::string_view text) { return text::read_pattern(text, {}).pattern; }

text::StatedPattern text::read_pattern(std::string_view bytes, ReadOptions given) {
  given.one_based = true;  // A board has no numbered columns for a field to cast doubt on.
  const Grid grid =
      parse_grid(bytes, {.allow_free = true, .expected_size = given.size, .gravity = given.gravity});
  Pattern pattern{text::to_board(grid)};
  for (int row = 1; row <= grid.size.height; ++row) {
    for (int column = 1; column <= grid.size.width; ++column) {
      if (grid.at({row, column}) == '?') pattern.free_cells.push_back({row, column});
    }
  }
  std::string storage;
  std::optional<Statement> statement = read_form(decode(bytes, storage), given, Wanted::board);
  if (!statement) return {std::move(pattern), std::move(given)};
  const bool black_leads = pattern.free_cells.empty() && grid.lead() > 0;
  const std::string_view second = grid.white_name.empty() && grid.black_name == "X" ? "O" : grid.white_name;
  if (!grid.has_own_letters() && !black_leads && doubt_of_turn(statement->fields, second))
    throw InputError(support::say("pattern_turn", "{} may have started; write B and W", second));
  return {std::move(pattern), std::move(statement->options), std::move(statement->fields)};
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
