#include "notation/grid.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "notation/file.hpp"
#include "notation/forms/forms.hpp"
#include "notation/read/brackets.hpp"
#include "notation/read/labels.hpp"
#include "notation/read/separators.hpp"
#include "notation/read/symbols.hpp"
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

Message needs_size(int cells) {
  return say("flat_size", "these {} cells fill no board of a known size; give it with --board", cells);
}

Size usual_size(const GridRules& rules) {
  return rules.size.value_or(rules.expected_size.value_or(rules.gravity ? Size{} : Size{3, 3}));
}

// Without a size, a text has the shape that it is written in, unless another is as likely.
std::optional<Message> doubt_of_shape(const Grid& grid, const Layout& layout, bool numbers,
                                      const GridRules& rules) {
  constexpr int smallest_flat_board = 9;
  const auto [width, height] = grid.size;
  if (rules.size || rules.expected_size || grid.folded) return std::nullopt;
  if ((layout.has_paragraphs && grid.size != Size{}) || (height > 1 && width == Size{}.cells())) {
    return say("boards_joined", "the lines are several boards or one of {}; give --batch or --board {}",
               to_string(grid.size), to_string(grid.size));
  }
  if (layout.has_blank_header && grid.size != usual_size(rules))
    return say("blank_header", "the first row is a header or a row of the board; give the size with --board");
  // Tic-tac-toe that is drawn with blanks for its empty cells.
  if (layout.drawn && !rules.gravity && height == 3 && width < 3)
    return say("blank_cells",
               "the blanks in these rows may be cells; write . for an empty one, or give --board");
  if (height > 1) return std::nullopt;
  if (rules.in_batch) {
    return say("row_in_batch",
               "a line of {} needs its size from --board; a board with a row a line is read without "
               "--batch",
               width_wanted(width, true));
  }
  return numbers || width >= smallest_flat_board ? std::optional(needs_size(width)) : std::nullopt;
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
  if (layout.has_blank_header &&
      Size{length_of(rows.back()), static_cast<int>(rows.size()) - 1} == usual_size(rules))
    rows.erase(rows.begin());
  const bool folded = fold(rows, layout.one_list, rules);
  const Size size = check_shape(plain, rows, rules.size);
  if (labels.count != 0 && labels.count != size.width) {
    throw fault_at(plain, labels.at,
                   say("column_labels", "expected a row, or the column numbers from 1 to {}", size.width));
  }
  std::vector<Spot> cells;
  for (const CellRow& row : rows) cells.insert(cells.end(), row.cells.begin(), row.cells.end());
  auto [grid, b_is_blank] = colour_cells(plain, cells, rules, classified);
  grid.size = size;
  grid.folded = folded;
  if ((b_is_blank || classified) && rules.gravity && folded) {
    grid.symbols = from_columns(grid.symbols, size);
  } else if (rules.bottom_row_first) {
    grid.turn_over();
  }
  if (classified && !folded && size.height == 1) throw fault_at(plain, part, needs_size(size.width));
  grid.doubt = doubt_of_shape(grid, layout, is_number(cells.front().symbol), rules);
  return std::move(grid);
}

// A form, such as a JSON object, may hold the board.
Grid read_board_or_form(std::string_view plain, const GridRules& rules) {
  const ReadOptions given{.size = rules.expected_size,
                          .gravity = rules.gravity,
                          .first_player = std::string(rules.first_player),
                          .bottom_row_first = rules.bottom_row_first,
                          .empty = std::string(rules.empty)};
  const std::optional<Statement> statement = read_form(plain, given, Wanted::board);
  if (!statement) return read_grid(plain, plain, rules);
  GridRules stated = grid_rules(statement->options);
  stated.allow_free = rules.allow_free;
  stated.size = rules.size;
  try {
    Grid grid = read_grid(statement->text, statement->text, stated);
    grid.connect = connect_in(statement->fields, statement->options.connect);
    return grid;
  } catch (const InputError& error) {
    throw statement->blame(error);
  }
}

}  // namespace

GridRules grid_rules(const ReadOptions& options) {
  return {.expected_size = options.size,
          .first_player = options.first_player,
          .gravity = options.gravity,
          .bottom_row_first = options.bottom_row_first,
          .empty = options.empty,
          .to_move = options.to_move};
}

std::ptrdiff_t Grid::lead() const {
  return std::ranges::count(symbols, 'B') - std::ranges::count(symbols, 'W');
}

bool Grid::has_own_letters() const {
  return (black_name.empty() || black_name == "B") && (white_name.empty() || white_name == "W");
}

void Grid::turn_over() {
  std::ranges::reverse(symbols);
  for (auto row = symbols.begin(); row != symbols.end(); row += size.width)
    std::reverse(row, row + size.width);
}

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
  const bool as_usual =
      rules.first_player.empty() && rules.to_move.empty() && rules.empty.empty() && !rules.bottom_row_first;
  std::optional<Grid> grid = as_usual ? read_tidy_line(line) : std::nullopt;
  if (!grid || grid->size != rules.size.value_or(grid->size)) return std::nullopt;
  check_size(grid->size, rules.expected_size);
  return grid;
}

Grid read_grid(std::string_view plain, std::string_view part, const GridRules& rules) {
  Grid grid = read_cells(plain, part, rules);
  check_size(grid.size, rules.expected_size);
  return grid;
}

Grid read_array(std::span<const int> cells, Size shape, const GridRules& rules) {
  if (std::cmp_not_equal(cells.size(), Board(shape).size().cells()))
    throw InputError(say("array_size", "{} numbers do not fill a {} board", cells.size(), to_string(shape)));
  check_size(shape, rules.expected_size);
  const std::array symbols{find_symbol("-1"), find_symbol("0"), find_symbol("1"), find_symbol("2")};
  const std::optional<int> empty = integer_of(rules.empty);
  const std::string_view no_text = "";
  std::vector<Spot> spots;
  spots.reserve(cells.size());
  for (const int cell : cells) {
    if (cell != empty && (cell < -1 || cell > 2))
      throw InputError(say("array_cell", "a cell must be 0, 1, 2 or -1, not {}", cell));
    spots.push_back(
        {cell == empty ? find_symbol(".") : symbols.at(static_cast<std::size_t>(cell + 1)), no_text});
  }
  try {
    Grid grid = colour_cells(no_text, spots, rules).grid;
    grid.size = shape;
    if (rules.bottom_row_first) grid.turn_over();
    return grid;
  } catch (const InputError& error) {
    throw InputError(error.cause());  // An array has no lines and columns of text.
  }
}

Grid parse_grid(std::string_view bytes, const GridRules& rules) {
  if (auto tidy = read_tidy_grid(bytes, rules)) return std::move(*tidy);
  std::string storage;
  const std::string_view plain = decode(bytes, storage);
  Grid grid = read_board_or_form(plain, rules);
  if (grid.doubt) throw InputError(*grid.doubt);
  if (grid.start != Start::unknown) return grid;
  if (grid.lead() < 0) grid.swap_colours();
  if (!rules.any_colours) {
    throw InputError(
        say("which_is_black", "nothing says whether {} is Black; write B and W", grid.black_name));
  }
  grid.notes.push_back(say("read_as_black", "{} was read as Black; --first-player chooses", grid.black_name));
  return grid;
}

Grid read_stones(std::string_view bytes, const ReadOptions& options) {
  const std::optional<OnlyRow> row = read_only_row(bytes, options);
  GridRules rules = grid_rules(row ? row->options : options);
  rules.any_colours = true;
  Grid grid = parse_grid(row ? std::string_view(row->text) : bytes, rules);
  if (row) grid.connect = connect_in(row->fields, row->options.connect);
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
