// The values of a reply: JSON, which is also the cell of a table.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "inarow/big_count.hpp"
#include "inarow/board.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace request {

using Json = nlohmann::ordered_json;

/// On one line, with a space after each comma and colon. Bytes that are no UTF-8 become U+FFFD.
[[nodiscard]] std::string one_line(const Json& value);
/// A string without its quotes, nothing for null, and the items of an array with spaces between them.
[[nodiscard]] std::string plain(const Json& value);
/// Text that a spreadsheet would run as a formula gets an apostrophe before it.
[[nodiscard]] std::string csv_field(const Json& value);

}  // namespace request

/// A string, since counts pass 2^53. Wrap a count that is held in an integer: BigCount(n).
void to_json(request::Json& json, const BigCount& count);
void to_json(request::Json& json, const Board& board);
void to_json(request::Json& json, Size size);
void to_json(request::Json& json, Cell cell);
void to_json(request::Json& json, Colour colour);
void to_json(request::Json& json, Outcome outcome);
/// {"code", "values"}, or the text if it has no code.
void to_json(request::Json& json, const Message& message);

}  // namespace inarow

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(inarow::request::Json& json, const std::optional<T>& value) {
    json = value ? inarow::request::Json(*value) : inarow::request::Json();
  }
};
