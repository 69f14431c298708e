// count --by value.
#pragma once

#include "request/count/count.hpp"
#include "request/count/term.hpp"

namespace inarow::request {

/// Whether `by` holds "value", which no Breakdown stands for.
[[nodiscard]] bool is_by_value(const Arguments& arguments);

[[nodiscard]] CountKind count_by_value_kind(const ValueCounter& counter);

}  // namespace inarow::request
