// `count` with a counter of the caller's, for inarow-mpi.
#pragma once

#include <functional>

#include "inarow/count.hpp"
#include "inarow/values.hpp"
#include "request/question/question.hpp"

namespace inarow::request {

/// If it returns no rows, there is no reply.
using Counter = std::function<decltype(count_by)>;
using ValueCounter = std::function<decltype(count_values)>;

/// It counts the positions of the drop game on one board, and has no option that asks for anything else.
[[nodiscard]] Question count_question(const Counter& counter, const ValueCounter& value_counter);

}  // namespace inarow::request
