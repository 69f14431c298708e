// Joins strings, characters and whole numbers: concat("row ", 3, " is ragged").
#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace inarow::support {

inline void append_one(std::string& text, std::string_view part) { text += part; }

template <std::integral Number>
void append_one(std::string& text, Number part) {
  if constexpr (std::same_as<Number, char>) {
    text += part;
  } else {
    text += std::to_string(part);
  }
}

template <class... Parts>
void append(std::string& text, const Parts&... parts) {
  (append_one(text, parts), ...);
}

template <class... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
  std::string text;
  append(text, parts...);
  return text;
}

/// "1 cell", "3 cells".
template <std::integral Number>
[[nodiscard]] std::string counted(Number count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

}  // namespace inarow::support
