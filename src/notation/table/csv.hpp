// The cells of one row of a table, as RFC 4180 quotes them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::text {

using Record = std::vector<std::string>;

enum class Quoting : std::uint8_t {
  closed,
  open,    ///< A quoted cell goes on in the next line.
  broken,  ///< Text follows a closing quote.
};

/// `cells` holds the row if the result is `closed`. Spaces round a quoted cell are dropped.
/// With the divider '|' it is a row of Markdown, which has no quotes.
[[nodiscard]] Quoting read_record(std::string_view row, char divider, Record& cells);

}  // namespace inarow::text
