#include "notation/read/brackets.hpp"

#include <algorithm>
#include <utility>

#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

InputError leftover(std::string_view plain, const Token& token) {
  return fault_at(plain, token.text,
                  say("after_board", "leftover text after the board; --batch reads a board a line"));
}

// "[B]" in a marked line, and "[ ]", are cells.
std::vector<Token> without_cell_brackets(const std::vector<Token>& tokens) {
  std::vector<Token> kept;
  for (const Token& token : tokens) {
    const std::size_t size = kept.size();
    if (token.mark == Mark::close && kept.back().mark == Mark::open) {
      kept.back() = {Mark::quoted, end_of(kept.back().text)};
    } else if (token.mark == Mark::close && is_value(kept.back()) && kept[size - 2].mark == Mark::open) {
      kept.erase(kept.end() - 2);
    } else {
      kept.push_back(token);
    }
  }
  return kept;
}

// The rows are the innermost lists, and lines mean nothing.
std::vector<Row> rows_of_lists(std::string_view plain, const std::vector<Token>& tokens, int row_depth) {
  std::vector<Row> rows;
  int depth = 0;
  bool ended = false;
  for (const Token& token : tokens) {
    if (ended && (token.mark == Mark::open || is_value(token))) throw leftover(plain, token);
    if (token.mark == Mark::open) {
      if (++depth == row_depth) rows.emplace_back();
    } else if (token.mark == Mark::close) {
      if (depth == row_depth) rows.back().end = token.text;
      if (depth == row_depth && std::ranges::none_of(rows.back().tokens, is_value)) {
        throw fault_at(plain, token.text,
                       say("row_missing_before", "a row is missing before {}", name_character(token.text)));
      }
      ended = ended || depth < row_depth;
      --depth;
    } else if (depth == row_depth) {
      if (token.mark != Mark::line_end) rows.back().tokens.push_back(token);
    } else if (is_value(token)) {
      throw fault_at(plain, token.text,
                     say("outside_row", "expected a row in brackets, found {}", name_character(token.text)));
    }
  }
  return rows;
}

// In "0 0; 1 2" they end rows, and in "0;0;1;2" cells.
bool semicolons_end_rows(const std::vector<Token>& tokens) {
  bool after_value = false;
  for (const Token& token : tokens) {
    if (is_value(token) && after_value) return has_mark(tokens, Mark::semicolon);
    if (token.mark != Mark::comma) after_value = is_value(token);
  }
  return false;
}

std::vector<Row> rows_between(std::string_view plain, const std::vector<Token>& tokens, Mark divider) {
  std::vector<Row> rows(1);
  int line_ends = 0;
  for (const Token& token : tokens) {
    if (token.mark == divider || token.mark == Mark::line_end) {
      if (token.mark == Mark::slash && rows.back().tokens.empty()) {
        throw fault_at(plain, token.text,
                       say("row_missing_before", "a row is missing before {}", name_character(token.text)));
      }
      if (token.mark == Mark::line_end) ++line_ends;
      if (rows.back().tokens.empty()) continue;
      rows.back().end = token.text;
      rows.emplace_back();
    } else if (token.mark != Mark::open && token.mark != Mark::close) {
      if (rows.back().tokens.empty()) rows.back().after_blank_line = line_ends > 1;
      line_ends = 0;
      rows.back().tokens.push_back(token);
      rows.back().end = end_of(token.text);
    }
  }
  if (!rows.back().tokens.empty()) return rows;
  if (divider == Mark::slash)
    throw fault_at(plain, end_of(tokens.back().text), say("row_missing_after", "a row is missing after '/'"));
  rows.pop_back();
  return rows;
}

}  // namespace

bool has_blank_field(const Row& row) {
  return std::ranges::adjacent_find(row.tokens, [](const Token& left, const Token& right) {
           return left.mark == Mark::bar && right.mark == Mark::bar;
         }) != row.tokens.end();
}

Layout split_rows(std::string_view plain, std::vector<Token> tokens) {
  const int depth = depth_of(tokens);
  Layout layout{.bracketed = depth > 0};
  if (depth > 1) {
    layout.rows = rows_of_lists(plain, tokens, depth);
    return layout;
  }
  tokens = without_cell_brackets(tokens);
  const auto lists = std::ranges::count(tokens, Mark::open, &Token::mark);
  const auto line_end = std::ranges::find(tokens, Mark::line_end, &Token::mark);
  const std::span<const Token> first_line(tokens.begin(), line_end);
  const bool several_lines = line_end != tokens.end();
  layout.one_list = lists == 1 && tokens.front().mark == Mark::open;
  const auto first_lists = std::ranges::count(first_line, Mark::open, &Token::mark);
  Mark divider = Mark::line_end;
  if (semicolons_end_rows(tokens) && (lists > 0 || !several_lines)) divider = Mark::semicolon;
  if (has_mark(first_line, Mark::slash)) divider = Mark::slash;
  const bool whole_on_first_line =
      first_lists > 1 || divider == Mark::slash || (divider == Mark::semicolon && lists > 1);
  if (const auto next = std::ranges::find_if(line_end, tokens.end(), is_value);
      whole_on_first_line && next != tokens.end()) {
    throw leftover(plain, *next);
  }
  layout.rows = first_lists > 1 ? rows_of_lists(plain, tokens, 1) : rows_between(plain, tokens, divider);
  layout.drawn = several_lines && divider == Mark::line_end;
  layout.one_line = layout.rows.size() == 1;
  layout.one_list = layout.one_list && divider == Mark::line_end;
  return layout;
}

}  // namespace inarow::text
