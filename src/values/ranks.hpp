// `count_values` on several processes, for inarow-mpi.
#pragma once

#include <vector>

#include "inarow/values.hpp"
#include "values/sweep.hpp"

namespace inarow::values {

/// Whether a sweep can answer. Throws InputError for a question that makes no sense.
[[nodiscard]] bool can_share(const CountQuestion& question, const CountOptions& options);

/// Every rank calls it, with a question that they can share. Only rank 0 gets rows.
[[nodiscard]] std::vector<ValueRow> count_on_ranks(const CountQuestion& question, const Control& control,
                                                   const CountOptions& options, const Ranks& ranks);

}  // namespace inarow::values
