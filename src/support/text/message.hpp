// Messages that the explorer can translate: say("column_full", "column {} is full", 4).
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::support {

inline Message as_message(Message message) { return message; }

template <class Value>
Message as_message(const Value& value) {
  return {.text = concat(value)};
}

[[nodiscard]] Message fill_in(std::string_view code, std::string_view english, std::vector<Message> values);

/// Each `{}` takes the next value: text, a whole number, or another Message. `code` is a literal, and
/// stands for one sentence. Words belong in the sentence or in a Message, never in a plain value.
template <class... Values>
[[nodiscard]] Message say(std::string_view code, std::string_view english, const Values&... values) {
  return fill_in(code, english, {as_message(values)...});
}

}  // namespace inarow::support
