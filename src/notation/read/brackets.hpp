// Finds the rows of a board: by its inner brackets, or else its lines, slashes, semicolons or words.
#pragma once

#include <string_view>
#include <vector>

#include "notation/read/tokens.hpp"

namespace inarow::text {

struct Row {
  std::vector<Token> tokens{};  ///< Values, commas, semicolons and bars.
  std::string_view end{};       ///< The place of a missing cell.
  bool after_blank_line = false;
};

/// Whether two bars have nothing between them.
[[nodiscard]] bool has_blank_field(const Row& row);

struct Layout {
  std::vector<Row> rows{};
  bool drawn = false;     ///< A row a line, so there may be rules and labels.
  bool one_line = false;  ///< Nothing ends a row, so its words may be the rows.
  bool bracketed = false;
  bool one_list = false;          ///< One pair of brackets holds everything, and its lines may end anywhere.
  bool has_paragraphs = false;    ///< A blank line parts groups of rows, which may be two boards.
  bool has_blank_header = false;  ///< The first row may be the empty header that a Markdown table must have.
};

[[nodiscard]] Layout split_rows(std::string_view plain, std::vector<Token> tokens);

}  // namespace inarow::text
