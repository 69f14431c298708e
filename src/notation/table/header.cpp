#include <algorithm>

#include "notation/read/symbols.hpp"
#include "notation/read/transcript.hpp"
#include "notation/table/columns.hpp"
#include "notation/table/other_rows.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

constexpr std::size_t most_title_lines = 20;

bool is_position(std::string_view written, const ReadOptions& options) {
  try {
    std::string storage;
    const std::string_view plain = decode_part(written, storage);
    if (!read_form(plain, options)) (void)transcribe(plain, options);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// By the divider that gives the most cells. With a single column there is none, and "4,4,5" is one cell.
Header split_header(std::string_view line) {
  Header header{.divider = '\n'};
  Record cells;
  for (const char divider : {'\n', ',', ';', '\t'}) {
    if (read_record(line, divider, cells) == Quoting::closed && cells.size() > header.names.size())
      header = {cells, divider};
  }
  for (std::string& name : header.names) name = std::string(trim(name));
  return header;
}

// As a row of a drawn board is, with or without its label.
bool is_mostly_cells(std::string_view line) {
  try {
    const std::vector<std::string_view> words = values_of(tokenize(line, line));
    return 2 * std::ranges::count_if(words, [](std::string_view word) { return spells_cells(trim(word)); }) >
           std::ssize(words);
  } catch (const InputError&) {
    return false;
  }
}

// Numbers and stones are data, and so is a long position.
bool is_name(std::string_view name, const ReadOptions& options) {
  constexpr std::size_t longest_by_chance = 3;  // "age" is three moves.
  if (name.size() <= longest_by_chance)
    return name.empty() || (!integer_of(name) && find_symbol(name) == nullptr);
  return !is_position(name, options) || std::ranges::all_of(name, is_letter);
}

// A game in letters is no name, if another stands under it.
bool starts_lettered_games(const Header& header, std::string_view next, const ReadOptions& options) {
  const auto is_game = [&](std::string_view cell) {
    return cell.size() > 2 && std::ranges::all_of(cell, is_letter) && is_position(cell, options);
  };
  Record row;
  if (read_record(next, header.divider, row) != Quoting::closed) return false;
  for (std::size_t i = 0; i < std::min(header.names.size(), row.size()); ++i) {
    if (is_game(header.names[i]) && is_game(trim(row[i]))) return true;
  }
  return false;
}

bool is_data(const Header& header, std::string_view line, std::string_view next, const ReadOptions& options) {
  return is_mostly_cells(line) || starts_lettered_games(header, next, options) ||
         !std::ranges::all_of(header.names, [&](std::string_view name) { return is_name(name, options); });
}

// A spreadsheet pads a blank line or a title with dividers.
bool is_padding(const Record& names, const ReadOptions& options) {
  return names.size() > 1 && std::ranges::all_of(std::span(names).subspan(1), &std::string::empty) &&
         (names[0].empty() || (!names_positions(names) && !is_position(names[0], options)));
}

Header numbered(Header header) {
  for (std::size_t i = 0; i < header.names.size(); ++i) header.names[i] = std::to_string(i + 1);
  --header.rows_from;
  return header;
}

bool is_header(const Header& header, std::string_view line, std::string_view next,
               const ReadOptions& options) {
  const Record& names = header.names;
  const auto is_wanted = [&](std::string_view name) { return equal_in_any_case(name, options.column); };
  if (names_positions(names)) return true;
  if (!options.column.empty() && !integer_of(options.column)) return std::ranges::any_of(names, is_wanted);
  if (names.size() < (options.column.empty() ? 2U : 1U) || is_data(header, line, next, options)) return false;
  Record row;
  const bool same_length =
      read_record(next, header.divider, row) != Quoting::closed || row.size() == names.size();
  if (!is_position(line, options)) return next.empty() || same_length;
  // "a1,a2,..." is a game, unless stones stand under it.
  return row.size() == names.size() && names.front().size() > 1 && is_named_move(names.front()) &&
         std::ranges::all_of(row, [](std::string_view cell) { return find_symbol(trim(cell)) != nullptr; });
}

// A board may be drawn as such a table too, but has no word in its first row.
std::optional<Header> markdown_header(std::string_view line, std::string_view next,
                                      const ReadOptions& options) {
  if (!is_markdown_rule(next) || line.find('|') == std::string_view::npos) return std::nullopt;
  Header header{.divider = '|'};
  (void)read_record(line, header.divider, header.names);
  const auto is_word = [](std::string_view name) { return name.size() > 2 && !spells_cells(name); };
  const bool is_table = names_positions(header.names) || !options.column.empty() ||
                        (std::ranges::any_of(header.names, is_word) && !is_data(header, line, next, options));
  return is_table ? std::optional(header) : std::nullopt;
}

}  // namespace

bool names_positions(const Record& row) {
  return std::ranges::any_of(
      row, [](std::string_view name) { return is_one_of(name, {"board", "position", "moves", "game"}); });
}

std::optional<Header> find_header(std::span<const Line> lines, const ReadOptions& options) {
  std::optional<Header> found;
  for (std::size_t i = 0; i < std::min(lines.size(), most_title_lines); ++i) {
    const std::string_view line = trim(lines[i].text);
    if (line.empty()) continue;
    if (line.size() > max_line_bytes || line.starts_with('{') || line.starts_with('[')) break;
    const std::string_view next = i + 1 < lines.size() ? lines[i + 1].text : "";
    const std::optional<Header> markdown = markdown_header(line, next, options);
    Header header = markdown ? *markdown : split_header(lines[i].text);
    header.rows_from = i + 1;
    if (markdown) return header;
    if (is_padding(header.names, options)) continue;
    if (is_header(header, line, next, options)) {
      if (names_positions(header.names)) return header;
      if (!found) found = std::move(header);
    } else if (found || is_position(line, options) || is_data(header, line, next, options)) {
      return found || !integer_of(options.column) ? found : numbered(std::move(header));
    }
  }
  return found;
}

std::size_t find_column(const Record& names, std::string_view wanted) {
  auto is_wanted = [&, exact = std::ranges::count(names, wanted) > 0](std::string_view name) {
    return exact ? name == wanted : equal_in_any_case(name, wanted);
  };
  const auto matches = std::ranges::count_if(names, is_wanted);
  if (matches == 1) return static_cast<std::size_t>(std::ranges::find_if(names, is_wanted) - names.begin());
  if (matches > 1)
    throw InputError(
        support::say("column_twice", "several columns are called '{}'; give a number", printable(wanted)));
  const int number = integer_of(wanted).value_or(0);
  if (number >= 1 && std::cmp_less_equal(number, names.size())) return static_cast<std::size_t>(number) - 1;
  std::string list;
  for (const std::string& name : names) support::append(list, list.empty() ? "" : ", ", name);
  throw InputError(support::say("no_column", "the table has no column '{}', only {}", printable(wanted),
                                printable(list, 200)));
}

}  // namespace inarow::text
