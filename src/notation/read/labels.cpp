#include "notation/read/labels.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "notation/read/symbols.hpp"
#include "notation/text.hpp"

namespace inarow::text {
namespace {

using Words = std::vector<std::string_view>;

// Whether the words count up by one from 0, 1 or a. Go's boards have no column i.
bool counts_up(const Words& words) {
  if (words.empty() || words[0].empty()) return false;
  const bool letters = is_letter(words[0][0]);
  int next = letters ? 'a' : static_cast<int>(words[0][0] == '1');
  for (const std::string_view word : words) {
    const bool one_glyph = !word.empty() && first_glyph(word) == word;
    if (letters && next == 'i' && is_one_of(word, {"j"})) ++next;
    const bool fits = letters ? one_glyph && to_lower(word[0]) == next
                              : integer_of(one_glyph ? word.substr(0, 1) : word) == next;
    if (!fits) return false;
    ++next;
  }
  return true;
}

// 0 if the row is not labels.
int count_labels(const Row& row) {
  Words words = values_of(row.tokens);
  std::erase(words, "");
  if (words.size() == 1) {
    std::string_view rest = words[0];
    for (words.clear(); !rest.empty(); rest.remove_prefix(words.back().size()))
      words.push_back(first_glyph(rest));
  }
  if (words.size() == 1 && (words[0] == "0" || has_blank_field(row))) return 0;  // A cell, or a row's label.
  return counts_up(words) ? static_cast<int>(words.size()) : 0;
}

bool only_of(const Row& row, std::string_view characters, bool or_box_drawing) {
  for (std::string_view word : values_of(row.tokens)) {
    for (; !word.empty(); word.remove_prefix(first_glyph(word).size())) {
      const char32_t code = first_character(word).code;
      const bool box_drawing = code >= 0x2500 && code <= 0x257F;
      if (characters.find(word[0]) == std::string_view::npos && !(or_box_drawing && box_drawing))
        return false;
    }
  }
  return has_mark(row.tokens, Mark::word) && !has_mark(row.tokens, Mark::quoted);
}

bool is_dashes(const Row& row) { return only_of(row, "-", false) || only_of(row, "_", false); }

bool has_run(std::span<const std::string_view> words) {
  return std::ranges::any_of(words, [](std::string_view word) { return find_symbol(trim(word)) == nullptr; });
}

// A line of '-' or '_' is a row of empty cells if it is spaced like the other rows and they have no other
// sign for an empty cell.
void remove_rules(std::vector<Row>& rows) {
  std::erase_if(rows, [](const Row& row) { return only_of(row, "-_+=~`\\", true) && !is_dashes(row); });
  if (std::ranges::none_of(rows, is_dashes)) return;
  Words cells;
  bool blanks = false;
  bool spaced_dashes = false;
  for (const Row& row : rows) {
    const Words words = values_of(row.tokens);
    if (is_dashes(row)) {
      spaced_dashes = spaced_dashes || !has_run(words);
    } else if (count_labels(row) <= 2) {
      const bool labelled = words.size() > 1 && integer_of(words[0]) && words[0].size() <= 3;
      cells.insert(cells.end(), words.begin() + (labelled ? 1 : 0), words.end());
      blanks = blanks || has_blank_field(row) ||
               std::ranges::any_of(words, [](std::string_view word) { return trim(word).empty(); });
    }
  }
  const bool packed = cells.empty() && !blanks ? !spaced_dashes : has_run(cells);
  // Full rows show no sign for an empty cell, but rules may betray themselves by their length.
  const bool other_length =
      packed && !cells.empty() &&
      std::ranges::all_of(cells,
                          [](std::string_view word) { return word.find('-') == std::string_view::npos; }) &&
      std::ranges::none_of(rows, [&](const Row& row) {
        return is_dashes(row) && values_of(row.tokens)[0].size() == cells[0].size();
      });
  const bool other_than_dash = blanks || other_length || shows_empty_cell(cells, '-');
  const bool other_than_underscore = blanks || shows_empty_cell(cells, '_');
  const bool framed = std::ranges::any_of(rows, [](const Row& row) {
    return !is_dashes(row) && count_labels(row) == 0 && has_mark(row.tokens, Mark::bar);
  });
  std::erase_if(rows, [&](const Row& row) {
    if (!is_dashes(row)) return false;
    if (framed && !has_mark(row.tokens, Mark::bar)) return true;
    const Words words = values_of(row.tokens);
    if (has_run(words) != packed) return true;
    return words[0][0] == '-' ? other_than_dash : other_than_underscore && packed;
  });
}

bool starts_with_blank_header(const std::vector<Row>& rows) {
  if (rows.size() <= 3 || !has_blank_field(rows[0]) || !values_of(rows[0].tokens).empty() ||
      !has_mark(rows[1].tokens, Mark::bar) || !only_of(rows[1], "-", false))
    return false;
  const std::string_view rule = values_of(rows[1].tokens)[0];
  return std::none_of(rows.begin() + 2, rows.end(),
                      [&](const Row& row) { return is_dashes(row) && values_of(row.tokens)[0] == rule; });
}

// Beside other rows of numbers, "0 1 2" is one more.
bool may_be_cells(const Row& row, std::span<const Row> others) {
  const Words words = values_of(row.tokens);
  const auto like_it = [&](const Row& other) {
    const Words theirs = values_of(other.tokens);
    return has_mark(other.tokens, Mark::bar) == has_mark(row.tokens, Mark::bar) &&
           (theirs.size() == words.size() || has_blank_field(other)) &&
           std::ranges::all_of(theirs, [](std::string_view word) {
             return word.find_first_not_of("012.-_") == std::string_view::npos;
           });
  };
  const bool no_digits = std::ranges::none_of(others, [](const Row& other) {
    return std::ranges::any_of(values_of(other.tokens), [](std::string_view word) {
      return word.find_first_of("012") != std::string_view::npos;
    });
  });
  return !no_digits && std::ranges::all_of(words, spells_cells) && std::ranges::all_of(others, like_it);
}

std::optional<ColumnLabels> remove_column_labels(std::vector<Row>& rows) {
  std::optional<ColumnLabels> labels;
  for (const bool above : {true, false}) {
    if (rows.size() < 2) break;
    const auto row = above ? rows.begin() : rows.end() - 1;
    const int count = count_labels(*row);
    if (count == 0 || (labels && labels->count != count)) continue;
    if (may_be_cells(*row, std::span(rows).subspan(above ? 1 : 0, rows.size() - 1))) continue;
    labels = {count, row->tokens.front().text};
    rows.erase(row);
  }
  return labels;
}

// Whether the first or last value of each row numbers the rows, either way, and is no cell.
bool has_row_labels(const std::vector<Row>& rows, bool left, const std::optional<ColumnLabels>& columns) {
  Words labels;
  bool lettered = false;
  bool one_too_many = columns.has_value();
  for (const Row& row : rows) {
    Words words = values_of(row.tokens);
    if (words.empty() || (words.size() == 1 && !has_mark(row.tokens, Mark::bar))) return false;
    one_too_many = one_too_many &&
                   (std::cmp_greater(words.size(), columns->count) || has_run(words) || has_blank_field(row));
    labels.push_back(left ? words.front() : words.back());
    words.erase(left ? words.begin() : words.end() - 1);
    lettered = lettered || std::ranges::any_of(words, [](std::string_view word) {
                 return word.find_first_not_of("0123456789.-_") != std::string_view::npos;
               });
  }
  if (!counts_up(labels) && !counts_up({labels.rbegin(), labels.rend()})) return false;
  return !std::ranges::all_of(labels, spells_cells) || one_too_many || (lettered && rows.size() > 1);
}

void remove_row_label(Row& row, bool left) {
  std::vector<Token>& tokens = row.tokens;
  if (left) {
    const auto next = tokens.erase(tokens.begin(), std::ranges::find_if(tokens, is_value) + 1);
    if (next != tokens.end() && (next->mark == Mark::comma || next->mark == Mark::semicolon))
      tokens.erase(next);
  } else {
    tokens.erase(std::ranges::find_if(tokens.rbegin(), tokens.rend(), is_value).base() - 1, tokens.end());
  }
}

}  // namespace

std::optional<ColumnLabels> remove_labels(Layout& layout) {
  std::vector<Row>& rows = layout.rows;
  const auto breaks = std::ranges::count_if(rows, &Row::after_blank_line);
  const bool double_spaced = std::cmp_greater_equal(breaks + 1, rows.size());
  layout.has_blank_header = starts_with_blank_header(rows);
  remove_rules(rows);
  const std::optional<ColumnLabels> columns = remove_column_labels(rows);
  for (const bool left : {true, false}) {
    if (!has_row_labels(rows, left, columns)) continue;
    for (Row& row : rows) remove_row_label(row, left);
  }
  layout.has_paragraphs =
      !double_spaced && rows.size() > 1 &&
      std::any_of(rows.begin() + 1, rows.end(), [](const Row& row) { return row.after_blank_line; });
  return columns;
}

}  // namespace inarow::text
