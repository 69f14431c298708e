#include "notation/grid.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "notation/read/brackets.hpp"
#include "notation/read/labels.hpp"
#include "notation/read/separators.hpp"
#include "notation/read/symbols.hpp"
#include "notation/read/wrappers.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

constexpr std::array<bool, 256> own_letters = [] {
  std::array<bool, 256> table{};
  table['B'] = table['W'] = table['O'] = true;
  return table;
}();

// A batch is mostly lines that a program wrote, such as "BWO/WBO".
std::optional<Grid> read_tidy_line(std::string_view line) {
  const std::size_t width = line.find('/');
  if (width == 0 || width > max_side || (line.size() + 1) % (width + 1) != 0) return std::nullopt;
  const std::size_t height = (line.size() + 1) / (width + 1);
  if (height > max_side) return std::nullopt;
  Grid grid{{static_cast<int>(width), static_cast<int>(height)}, std::string(width * height, 'O')};
  char* cell = grid.symbols.data();
  for (std::size_t start = 0; start < line.size(); start += width + 1) {
    if (start != 0 && line[start - 1] != '/') return std::nullopt;
    for (const char c : line.substr(start, width)) {
      if (!own_letters[static_cast<unsigned char>(c)]) return std::nullopt;
      *cell++ = c;
    }
  }
  return grid;
}

int length_of(const CellRow& row) { return static_cast<int>(row.cells.size()); }

Message count_of_rows(int rows) { return rows == 1 ? say("one_row", "1 row") : say("rows", "{} rows", rows); }

Message width_wanted(int width, bool given) {
  const Message cells = width == 1 ? say("one_cell", "1 cell") : say("cells", "{} cells", width);
  return given ? cells : say("first_row_cells", "the first row's {}", cells);
}

Size check_shape(std::string_view plain, const std::vector<CellRow>& rows, std::optional<Size> size) {
  const int width = size ? size->width : length_of(rows.front());
  int height = 0;
  for (const CellRow& row : rows) {
    const std::string_view start = row.cells.front().at;
    if (size && height == size->height) {
      throw fault_at(plain, start,
                     say("extra_row", "leftover text after the board's {}", count_of_rows(height)));
    }
    if (++height > max_side)
      throw fault_at(plain, start, say("most_rows", "a board may have at most {} rows", max_side));
    if (length_of(row) > width) {
      throw fault_at(plain, row.cells[static_cast<std::size_t>(width)].at,
                     say("long_row", "this row has more than {}", width_wanted(width, size.has_value())));
    }
    if (length_of(row) > max_side) {
      throw fault_at(plain, row.cells[max_side].at,
                     say("most_columns", "a board may have at most {} columns", max_side));
    }
    if (length_of(row) < width) {
      throw fault_at(plain, row.end,
                     say("short_row", "this row has only {} of {}", length_of(row),
                         width_wanted(width, size.has_value())));
    }
  }
  if (size && height < size->height) {
    throw fault_at(plain, rows.back().end,
                   say("few_rows", "the board has {}, but needs {}", count_of_rows(height), size->height));
  }
  return {width, height};
}

// One row, or one list that is broken into lines anywhere, is cut into rows of the size that it fills.
bool fold(std::vector<CellRow>& rows, bool one_list, const GridRules& rules) {
  const auto first = rows.front().cells.size();
  const bool even = std::ranges::all_of(rows, [&](const CellRow& row) { return row.cells.size() == first; });
  if (rows.size() > 1 && (!one_list || (even && first > 1))) return false;
  std::vector<Spot> cells;
  for (const CellRow& row : rows) cells.insert(cells.end(), row.cells.begin(), row.cells.end());
  const Size size = rules.size.value_or(rules.expected_size.value_or(Size{}));
  if (std::cmp_not_equal(cells.size(), size.cells()) && (!rules.size || rows.size() > 1)) return false;
  const std::string_view end = rows.back().end;
  rows.clear();
  for (const Spot& cell : cells) {
    if (rows.empty() || length_of(rows.back()) == size.width) rows.push_back({.end = end});
    rows.back().cells.push_back(cell);
  }
  return true;
}

// The UCI data set goes up each column in turn, from the left.
std::string from_columns(std::string_view symbols, Size size) {
  std::string by_rows;
  for (int row = size.height - 1; row >= 0; --row) {
    for (int column = 0; column < size.width; ++column) {
      by_rows += symbols[static_cast<std::size_t>((column * size.height) + row)];
    }
  }
  return by_rows;
}

bool take_class_label(std::vector<Token>& tokens) {
  const auto last = std::ranges::find_if(tokens.rbegin(), tokens.rend(), is_value);
  if (last == tokens.rend() || !is_one_of(last->text, {"win", "loss", "draw", "positive", "negative"}))
    return false;
  tokens.erase(std::prev(last.base()));
  return true;
}

void note_doubts(Grid& grid, const Layout& layout, bool folded, const GridRules& rules) {
  if (rules.size || rules.expected_size) return;
  const std::string size = to_string(grid.size);
  if (layout.has_paragraphs || (grid.size.height > 1 && grid.size.width == Size{}.cells())) {
    grid.notes.push_back(
        say("boards_joined", "all the lines were read as one {} board; --batch reads a board a line", size));
  }
  if (grid.size.height == 1 && !folded) {
    grid.notes.push_back(say("one_row_board",
                             "a line was read as a whole {} board; --board WxH cuts it into rows, and a "
                             "board with a row a line is read without --batch",
                             size));
  }
}

Grid read_cells(std::string_view plain, std::string_view part, const GridRules& rules) {
  std::vector<Token> tokens = tokenize(plain, without_code(part));
  const bool classified = take_class_label(tokens);
  Layout layout = split_rows(plain, std::move(tokens));
  const ColumnLabels labels = layout.drawn ? remove_labels(layout).value_or(ColumnLabels{}) : ColumnLabels{};
  std::optional<int> width;
  if (const auto size = rules.size ? rules.size : rules.expected_size) width = size->width;
  if (labels.count != 0) width = labels.count;
  std::vector<CellRow> rows = split_cells(plain, layout, width, rules.allow_free);
  if (rows.empty()) throw fault_at(plain, plain, say("no_board", "the input is empty; expected a board"));
  const bool folded = fold(rows, layout.one_list, rules);
  const Size size = check_shape(plain, rows, rules.size);
  if (labels.count != 0 && labels.count != size.width) {
    throw fault_at(plain, labels.at,
                   say("column_labels", "expected a row, or the column numbers from 1 to {}", size.width));
  }
  std::vector<Spot> cells;
  for (const CellRow& row : rows) cells.insert(cells.end(), row.cells.begin(), row.cells.end());
  Colouring colouring = colour_cells(plain, cells, rules.first_player, classified);
  Grid grid = std::move(colouring.grid);
  grid.size = size;
  if ((colouring.b_is_blank || classified) && rules.gravity && folded)
    grid.symbols = from_columns(grid.symbols, size);
  if (classified && !folded && size.height == 1) {
    throw fault_at(
        plain, part,
        say("flat_size", "these {} cells fill no board of a known size; give it with --board", size.width));
  }
  note_doubts(grid, layout, folded, rules);
  return grid;
}

Grid read_object(std::string_view board, const GridRules& rules) {
  try {
    Grid grid = read_cells(board, board, rules);
    if (grid.size.height > 1 || rules.size || rules.expected_size) return grid;
    throw InputError(say("flat_size", "these {} cells fill no board of a known size; give it with --board",
                         grid.size.width));
  } catch (const InputError& error) {
    throw InputError(say("in_member", "in the member \"board\": {}", error.cause_message()));
  }
}

}  // namespace

void Grid::swap_colours() {
  for (char& symbol : symbols) {
    if (symbol == 'B' || symbol == 'W') symbol = symbol == 'B' ? 'W' : 'B';
  }
  std::swap(black_name, white_name);
}

void check_size(Size size, std::optional<Size> expected) {
  if (size == expected.value_or(size)) return;
  throw InputError(
      say("other_size", "the board is {}, but --board says {}", to_string(size), to_string(*expected)));
}

std::optional<Grid> read_tidy_grid(std::string_view line, const GridRules& rules) {
  std::optional<Grid> grid = rules.first_player.empty() ? read_tidy_line(line) : std::nullopt;
  if (!grid || grid->size != rules.size.value_or(grid->size)) return std::nullopt;
  check_size(grid->size, rules.expected_size);
  return grid;
}

Grid read_grid(std::string_view plain, std::string_view part, const GridRules& rules) {
  const std::optional<std::string> member = board_in_object(plain, part);
  Grid grid = member ? read_object(*member, rules) : read_cells(plain, part, rules);
  check_size(grid.size, rules.expected_size);
  return grid;
}

Grid parse_grid(std::string_view bytes, const GridRules& rules) {
  if (auto tidy = read_tidy_grid(bytes, rules)) return std::move(*tidy);
  std::string storage;
  const std::string_view plain = decode(bytes, storage);
  Grid grid = read_grid(plain, plain, rules);
  if (grid.start != Start::unknown) return grid;
  const auto lead = std::ranges::count(grid.symbols, 'B') - std::ranges::count(grid.symbols, 'W');
  if (lead < 0) grid.swap_colours();
  if (!rules.any_colours && (lead == 0 || rules.allow_free)) {
    throw InputError(
        say("which_is_black", "nothing says whether {} is Black; write B and W", grid.black_name));
  }
  grid.notes.push_back(say("read_as_black", "{} was read as Black; --first-player chooses", grid.black_name));
  return grid;
}

Board to_board(const Grid& grid) {
  // A table, since a branch on random stones is mispredicted half the time.
  static constexpr auto stones = [] {
    std::array<std::optional<Colour>, 256> table{};
    table['B'] = std::optional(Colour::black);
    table['W'] = std::optional(Colour::white);
    return table;
  }();
  Board board(grid.size);
  const char* symbol = grid.symbols.data();
  for (int row = grid.size.height; row >= 1; --row) {
    for (int column = 1; column <= grid.size.width; ++column, ++symbol) {
      board.set({row, column}, stones[static_cast<unsigned char>(*symbol)]);
    }
  }
  return board;
}

}  // namespace inarow::text
