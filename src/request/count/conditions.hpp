// The conditions on positions, which `count`, `sample` and `list` share.
#pragma once

#include <vector>

#include "inarow/count.hpp"
#include "request/call.hpp"

namespace inarow::request {

/// The board, the length of a line and the conditions, followed by `more`.
[[nodiscard]] std::vector<Parameter> with_conditions(const std::vector<Parameter>& more);
/// Of a range of boards, it has the largest.
[[nodiscard]] CountQuestion read_conditions(Call& call);

}  // namespace inarow::request
