// Finds a table's header, and the column of its positions.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/notation.hpp"
#include "notation/forms/forms.hpp"
#include "notation/table/csv.hpp"
#include "notation/text.hpp"

namespace inarow::text {

struct Header {
  Record names{};  ///< Their numbers, if the table has no header.
  char divider = ',';
  std::size_t rows_from = 0;  ///< The place among the lines of the first after it.
};

/// The header among the first of `lines`, under any title. Nothing if a position comes first.
[[nodiscard]] std::optional<Header> find_header(std::span<const Line> lines, const ReadOptions& options);
/// Whether a row names a column as headers name that of the positions.
[[nodiscard]] bool names_positions(const Record& row);
/// By its name, or else its number. Throws InputError, which lists the names.
[[nodiscard]] std::size_t find_column(const Record& names, std::string_view wanted);

struct PositionColumns {
  std::vector<std::size_t> cells{};   ///< One column, or one for each cell of a board.
  std::size_t row_length = 0;         ///< Of that board, if the header tells it.
  std::optional<std::size_t> size{};  ///< A column of sizes, or of boards that tell the size for moves.
  std::vector<std::size_t> fields{};
  bool is_ours = false;  ///< Then an empty cell is the game of no moves.

  /// The plain text of a row's position. Throws InputError if it has none.
  [[nodiscard]] std::string text_of(const Record& row) const;
  /// Adds the size and K that the row states, and returns its fields.
  Fields state_rules(const Record& names, const Record& row, ReadOptions& options) const;
};

/// Judges by the header and by `sample`, the first rows. Throws InputError, naming --column, unless one
/// column is left. `wanted` chooses between a board and its moves.
[[nodiscard]] PositionColumns choose_columns(const Record& names, std::span<const Record> sample,
                                             const ReadOptions& options, Wanted wanted);

}  // namespace inarow::text
