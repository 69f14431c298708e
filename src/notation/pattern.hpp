// The pattern of a count, with the rules that its text states.
#pragma once

#include <string_view>

#include "inarow/count.hpp"
#include "notation/forms/fields.hpp"

namespace inarow::text {

struct StatedPattern {
  Pattern pattern;
  ReadOptions options;  ///< Those that were given, with what the text adds.
  Fields fields{};      ///< For `check_fields`, once the rules are settled.
};

/// As `parse_pattern`. Of `given`, it heeds the size, K and gravity.
[[nodiscard]] StatedPattern read_pattern(std::string_view bytes, ReadOptions given);

}  // namespace inarow::text
