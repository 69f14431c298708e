// Forecasts the cost of a sweep from lower and narrower ones.
#pragma once

#include "count/paths/product.hpp"

namespace inarow::count {

struct Cost {
  double effort = 1;       ///< In bytes of table written, or the like.
  double table_bytes = 1;  ///< These can spill, and are shared among ranks.
  double order_bytes = 1;  ///< These are in the memory of every rank.
};

struct Forecast {
  Cost likely{};
  /// Far below `likely`, and the further the more it is extrapolated. Only this may refuse a count.
  Cost least{};
  double seconds_per_effort = 0;
};

/// Rounds down, and saturates.
[[nodiscard]] std::uint64_t whole_bytes(double bytes);

/// The refusal, if even the least table exceeds the memory and the disk of all ranks.
[[nodiscard]] std::optional<Message> lack_of_room(const support::Work& work, double least_table_bytes,
                                                  double likely_bytes, const SweepOptions& options);

/// Runs ever larger counts of the same kind, until they have taken `effort`, and extrapolates.
[[nodiscard]] Forecast forecast(support::Work& work, const Sweep& sweep, double effort);

/// Throws LimitError if even the least of the forecast that `estimate_count` gives does not fit.
/// Work that is only somewhat too large starts, and stops when it reaches the limit.
void refuse_if_hopeless(support::Work& work, const Sweep& sweep, const SweepOptions& options);

}  // namespace inarow::count
