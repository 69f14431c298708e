// The rows of a table that hold no position, though they may read as one: rules and totals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"
#include "notation/table/csv.hpp"

namespace inarow::text {

enum class Likelihood : std::uint8_t { no, maybe, yes };

/// As "|---|:-:|" is, or psql's "---+---".
[[nodiscard]] bool is_markdown_rule(std::string_view line);
/// Whether it is a rule, in a table of that many `columns`. Dashes are also the empty cells of a board.
[[nodiscard]] Likelihood is_rule(const Record& row, std::size_t columns, Size size, bool under_header);

/// The rows by which to choose a column. A total would make a column of counts look like games.
[[nodiscard]] std::vector<Record> without_totals(std::span<const Record> sample);

/// A spreadsheet adds up games in digits as it does any numbers.
class Totals {
 public:
  /// Call it for each row in turn, with the columns of its position.
  [[nodiscard]] Likelihood is_total(const Record& row, std::span<const std::size_t> columns);

 private:
  std::optional<std::uint64_t> sum_ = 0;  // Nothing once it is past what a spreadsheet holds exactly.
  std::size_t rows_ = 0;
  std::ptrdiff_t last_filled_ = 0;  // The cells of the row before.
};

}  // namespace inarow::text
