// The table that answers a question, with gravity or without.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "inarow/count.hpp"

namespace inarow::count {

/// At least as many as the table has. Throws InputError for a repeated breakdown, and LimitError.
std::uint64_t checked_rows(Size size, const std::vector<Breakdown>& by);

/// Every row of the table, each with the sum of its parts divided by the number of symmetries.
[[nodiscard]] std::vector<CountRow> gather_rows(Size size, const std::vector<Breakdown>& by,
                                                const std::vector<CountRow>& parts, std::size_t symmetries);

}  // namespace inarow::count
