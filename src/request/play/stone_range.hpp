// The option --stones N-M.
#pragma once

#include <optional>
#include <string_view>

#include "inarow/play.hpp"
#include "request/question/arguments.hpp"

namespace inarow::request {

[[nodiscard]] Parameter stone_range_parameter(std::string_view help);
[[nodiscard]] std::optional<StoneRange> read_stone_range(const Arguments& arguments);

}  // namespace inarow::request
