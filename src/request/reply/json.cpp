#include "request/reply/json.hpp"

#include <cstdint>

#include "support/text/concat.hpp"

namespace inarow {

std::string request::one_line(const Json& value) {
  if (!value.is_structured()) return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string members;
  for (const auto& member : value.items()) {
    if (!members.empty()) members += ", ";
    if (value.is_object()) support::append(members, one_line(member.key()), ": ");
    members += one_line(member.value());
  }
  return value.is_object() ? '{' + members + '}' : '[' + members + ']';
}

std::string request::plain(const Json& value) {
  if (value.is_string()) return value.get_ref<const std::string&>();
  if (value.is_null()) return {};
  if (value.type() == Json::value_t::number_integer) return std::to_string(value.get<std::int64_t>());
  if (!value.is_array()) return one_line(value);
  std::string items;
  for (const Json& item : value) support::append(items, &item == &value.front() ? "" : " ", plain(item));
  return items;
}

std::string request::csv_field(const Json& value) {
  std::string text = plain(value);
  if (text.find_first_of("=+-@\t\r") == 0 && text.find_first_not_of("-0123456789 ") != std::string::npos) {
    text.insert(0, 1, '\'');
  }
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field += '"';
}

void to_json(request::Json& json, const BigCount& count) { json = count.to_string(); }
void to_json(request::Json& json, const Board& board) { json = to_string(board); }
void to_json(request::Json& json, Size size) { json = to_string(size); }
void to_json(request::Json& json, Cell cell) { json = {{"row", cell.row}, {"column", cell.column}}; }
void to_json(request::Json& json, Colour colour) { json = to_string(colour); }
void to_json(request::Json& json, Outcome outcome) { json = to_string(outcome); }

void to_json(request::Json& json, const Message& message) {
  json = message.text;
  if (!message.code.empty()) json = {{"code", message.code}, {"values", message.values}};
}

}  // namespace inarow
