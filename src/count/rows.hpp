// The table that answers a question, with gravity or without.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "inarow/count.hpp"

namespace inarow::count {

[[nodiscard]] inline bool is_by(const std::vector<Breakdown>& by, Breakdown breakdown) {
  return std::ranges::count(by, breakdown) != 0;
}

/// How many rows the table has. Throws InputError for a repeated breakdown.
[[nodiscard]] std::uint64_t table_rows(Size size, const std::vector<Breakdown>& by);
/// The same, but it throws LimitError if they are too many for a count of positions.
[[nodiscard]] std::uint64_t checked_rows(Size size, const std::vector<Breakdown>& by);

/// Every row of the table, with a count of 0.
[[nodiscard]] std::vector<CountRow> empty_rows(Size size, const std::vector<Breakdown>& by);

/// Each row has the sum of its parts of the outcome asked for, divided by the number of symmetries.
[[nodiscard]] std::vector<CountRow> gather_rows(const CountQuestion& question,
                                                const std::vector<Breakdown>& by,
                                                const std::vector<CountRow>& parts, std::size_t symmetries);

}  // namespace inarow::count
