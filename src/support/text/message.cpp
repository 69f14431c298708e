#include "support/text/message.hpp"

#include <cassert>

namespace inarow {

Message support::fill_in(std::string_view code, std::string_view english, std::vector<Message> values) {
  std::string text;
  for (const Message& value : values) {
    const std::size_t gap = english.find("{}");
    assert(gap != std::string_view::npos);
    append(text, english.substr(0, gap), value.text);
    english.remove_prefix(gap + 2);
  }
  text += english;
  return {.text = std::move(text), .code = code, .values = std::move(values)};
}

InputError::InputError(std::size_t line, std::size_t column, const Message& cause)
    : Error(support::say("at_place", "line {}, column {}: {}", line, column, cause)),
      line_(line),
      column_(column) {}

}  // namespace inarow
