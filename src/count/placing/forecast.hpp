// Forecasts the cost of a count without gravity.
#pragma once

#include <vector>

#include "count/paths/product.hpp"
#include "inarow/count.hpp"

namespace inarow::count::placing {

/// Throws LimitError if a figure far below the forecast does not fit in memory and on the disk together.
/// A count with a pattern or a number of stones is never refused, since those can make it far cheaper.
void refuse_if_hopeless(support::Work& work, const CountQuestion& question, const std::vector<Breakdown>& by,
                        const SweepOptions& options);

[[nodiscard]] CountEstimate estimate(const CountQuestion& question, const std::vector<Breakdown>& by,
                                     const Control& control, const CountOptions& options);

}  // namespace inarow::count::placing
