// What --estimate prints.
#pragma once

#include "inarow/count.hpp"
#include "inarow/solve.hpp"
#include "request/reply/reply.hpp"

namespace inarow::request {

void write_estimate(Reply& reply, const CountEstimate& estimate);
void write_estimate(Reply& reply, const SolveEstimate& estimate);

}  // namespace inarow::request
