// The conditions on positions, which `count`, `sample` and `list` share.
#pragma once

#include <cstdint>
#include <vector>

#include "inarow/count.hpp"
#include "request/call.hpp"

namespace inarow::request {

/// The board, the length of a line and the conditions, followed by `more`.
[[nodiscard]] std::vector<Parameter> with_conditions(const std::vector<Parameter>& more);
/// K where --connect is not given. The published tables of counts keep 4 on every size.
enum class UnsaidConnect : std::uint8_t { by_size, four_with_gravity };

/// Of a range of boards, it has the largest.
[[nodiscard]] CountQuestion read_conditions(Call& call, UnsaidConnect unsaid);

}  // namespace inarow::request
