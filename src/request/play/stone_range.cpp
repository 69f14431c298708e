#include "request/play/stone_range.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "request/question/quantity.hpp"
#include "support/text/message.hpp"

namespace inarow::request {

Parameter stone_range_parameter(std::string_view help) { return {"stones", Type::text, "N-M", help}; }

std::optional<StoneRange> read_stone_range(const Arguments& arguments) {
  const auto typed = arguments.find<std::string>("stones");
  if (!typed) return std::nullopt;
  const std::size_t dash = typed->find('-');
  const auto least = parse_unsigned(typed->substr(0, dash));
  const auto most = dash == std::string::npos ? least : parse_unsigned(typed->substr(dash + 1));
  if (!least || !most || std::cmp_greater(std::max(*least, *most), max_side * max_side)) {
    throw ParameterError(arguments.parameter("stones"),
                         support::say("stone_range", "must be a number of stones, or a range such as 8-30"));
  }
  return StoneRange{static_cast<int>(*least), static_cast<int>(*most)};
}

}  // namespace inarow::request
