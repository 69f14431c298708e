#include "notation/read/separators.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

// What holds for every row of a board.
struct Spacing {
  bool whole_numbers = false;  // "-1" and "0." are one cell each, not two.
  bool blanks_in_quotes = false;
  bool open_left = false;  // A cell stands before the first bar, even if it is blank.
  bool open_right = false;
};

// The spaces beside a token, if nothing else is on that side of its line.
std::size_t margin(std::string_view plain, std::string_view token, bool left) {
  const auto offset = static_cast<std::size_t>(token.data() - plain.data());
  const std::string_view before = plain.substr(0, offset);
  const std::string_view after = plain.substr(offset + token.size());
  const std::string_view side =
      left ? before.substr(before.rfind('\n') + 1) : after.substr(0, after.find('\n'));
  return trim(side).empty() ? side.size() : 0;
}

// "  | X |  " is one cell in a frame, or three with none.
void find_open_sides(std::string_view plain, const Layout& layout, std::optional<int> width,
                     Spacing& spacing) {
  const std::vector<Token>& top = layout.rows.front().tokens;
  const auto inner = std::ranges::count(top, Mark::bar, &Token::mark) - 1;
  if (inner < 0 || layout.one_line) return;
  for (const Row& row : layout.rows) {
    spacing.open_left = spacing.open_left || row.tokens.front().mark != Mark::bar;
    spacing.open_right = spacing.open_right || row.tokens.back().mark != Mark::bar;
  }
  if (width == inner + 2) spacing.open_left = spacing.open_right = true;
  if (width || (spacing.open_left && spacing.open_right)) return;
  const std::size_t indent = margin(plain, top.front().text, true);
  const bool padded = indent > 0 && (inner <= 1 || indent == margin(plain, top.back().text, false));
  if (!padded && !spacing.open_left && !spacing.open_right) return;
  throw fault_at(
      plain, top.front().text,
      say("open_sides", "the blanks outside the outer bars may be cells; give the size with --board"));
}

// With no other sign for an empty cell, a blank inside quotes is one. Only rows such as "X O X" could as well
// be spaced out, and then the width decides.
bool blanks_are_cells(std::string_view plain, std::span<const std::string_view> words,
                      std::optional<int> width) {
  const auto is_spaced_out = [](std::string_view word) {
    for (; !word.empty() && word[0] != ' '; word.remove_prefix(1)) {
      word.remove_prefix(first_glyph(word).size());
      if (!word.starts_with(' ')) break;
      if (word.size() == 1) return false;
    }
    return word.empty();
  };
  const auto has_blank = [](std::string_view word) { return word.find(' ') != std::string_view::npos; };
  if (std::ranges::none_of(words, has_blank)) return false;
  if (!std::ranges::all_of(words, is_spaced_out)) return true;
  const auto stones = std::ranges::count(words.front(), ' ') + 1;
  if (width || stones <= 2) return width != stones;
  throw fault_at(
      plain, words.front(),
      say("spaced_row", "the blanks in this row part its cells or are cells; give the size with --board"));
}

Spacing spacing_of(std::string_view plain, const Layout& layout, std::optional<int> width) {
  Spacing spacing{.whole_numbers = layout.bracketed};
  std::vector<std::string_view> all;
  bool only_symbols = true;
  for (const Row& row : layout.rows) {
    const std::vector<std::string_view> words = values_of(row.tokens);
    all.insert(all.end(), words.begin(), words.end());
    spacing.whole_numbers = spacing.whole_numbers || words.size() > 1;
    for (const std::string_view word : words) {
      // A word that is no cells at all will be refused, and must not change how the others are read.
      only_symbols = only_symbols && (find_symbol(trim(word)) != nullptr || !spells_cells(word));
    }
  }
  spacing.whole_numbers = spacing.whole_numbers && only_symbols;
  if (layout.rows.empty() || (shows_empty_cell(all) && std::ranges::none_of(layout.rows, has_blank_field)))
    return spacing;
  spacing.blanks_in_quotes = blanks_are_cells(plain, all, width);
  find_open_sides(plain, layout, width, spacing);
  return spacing;
}

class CellSplitter {
 public:
  CellSplitter(std::string_view plain, Spacing spacing, bool allow_free)
      : plain_(plain), spacing_(spacing), allow_free_(allow_free) {}

  [[nodiscard]] CellRow split(const Row& row) const {
    CellRow cells{.end = row.end};
    const Token* before = nullptr;
    for (const Token& token : row.tokens) {
      const bool after_value = before != nullptr && is_value(*before);
      if (is_value(token)) {
        add_value(token.text, cells);
      } else if (token.mark == Mark::slash) {
        throw fault_at(plain_, token.text, not_a_cell(token.text, allow_free_));
      } else if (token.mark == Mark::bar && before == nullptr) {
        if (spacing_.open_left) add_blank(token.text, cells);
      } else if (token.mark == Mark::bar && before->mark == Mark::bar &&
                 end_of(before->text).data() != token.text.data()) {
        add_blank(end_of(before->text), cells);
      } else if (!after_value) {
        // A spreadsheet writes an empty cell as nothing, and skipping it would shift the stones.
        throw fault_at(plain_, token.text,
                       say("no_cell_before", "no cell before {}; write O for an empty cell",
                           name_character(token.text)));
      }
      before = &token;
    }
    if (spacing_.open_right && before != nullptr && before->mark == Mark::bar) add_blank(row.end, cells);
    if (cells.cells.empty()) throw fault_at(plain_, row.end, say("no_cells", "this row has no cells"));
    return cells;
  }

  void add_value(std::string_view word, CellRow& row) const {
    const bool is_row = spacing_.blanks_in_quotes && word.size() > 1;
    const Symbol* whole = find_symbol(is_row ? word : trim(word));
    if (whole != nullptr && (spacing_.whole_numbers || !is_number(whole))) return add(whole, word, row);
    const std::size_t old_size = row.cells.size();
    for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(first_glyph(rest).size())) {
      if (rest[0] != ' ') {
        add(find_symbol(first_glyph(rest)), rest, row);
      } else if (spacing_.blanks_in_quotes) {
        add_blank(rest, row);
      }
    }
    if (row.cells.size() == old_size) add_blank(word, row);
  }

 private:
  void add(const Symbol* symbol, std::string_view at, CellRow& row) const {
    if (symbol == nullptr || (symbol->kind == Kind::free && !allow_free_))
      throw fault_at(plain_, at, not_a_cell(at, allow_free_));
    row.cells.push_back({symbol, at});
  }
  static void add_blank(std::string_view at, CellRow& row) { row.cells.push_back({find_symbol(""), at}); }

  std::string_view plain_;
  Spacing spacing_;
  bool allow_free_;
};

}  // namespace

std::vector<CellRow> split_cells(std::string_view plain, const Layout& layout, std::optional<int> width,
                                 bool allow_free) {
  const CellSplitter splitter(plain, spacing_of(plain, layout, width), allow_free);
  std::vector<CellRow> rows;
  rows.reserve(layout.rows.size());
  for (const Row& row : layout.rows) rows.push_back(splitter.split(row));
  if (!layout.one_line) return rows;
  // On one line, "BWO WOB" is two rows and "B W O" one.
  std::vector<CellRow> words;
  for (const std::string_view word : values_of(layout.rows[0].tokens)) {
    splitter.add_value(word, words.emplace_back(CellRow{.end = end_of(word)}));
  }
  return std::ranges::any_of(words, [](const CellRow& word) { return word.cells.size() > 1; }) ? words : rows;
}

}  // namespace inarow::text
