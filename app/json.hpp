// JSON for writing only: Json::object({{"board", "7x6"}, {"connect", 4}}).set("count", count).
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "inarow/big_count.hpp"

namespace inarow::app {

/// Also the cell of a table. Members keep the order in which they were set.
class Json {
 public:
  /// null
  Json() = default;
  // NOLINTBEGIN(google-explicit-constructor): values convert, so that documents read like JSON
  Json(std::string text) : kind_(Kind::string), text_(std::move(text)) {}
  Json(std::string_view text) : Json(std::string(text)) {}
  Json(const char* text) : Json(std::string(text)) {}
  /// A string, since counts pass 2^53. Wrap a count held in an integer: BigCount(n).
  Json(const BigCount& count) : Json(count.to_string()) {}
  template <std::integral Number>
  Json(Number number) : kind_(Kind::literal) {
    if constexpr (std::same_as<Number, bool>) {
      text_ = number ? "true" : "false";
    } else {
      text_ = std::to_string(number);
    }
  }
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  template <class T>
  Json(const std::vector<T>& items) : Json(array()) {
    for (const T& item : items) push(item);
  }
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});
  [[nodiscard]] static Json array();
  /// Adds a member to an object.
  Json& set(std::string_view key, const Json& value);
  /// Adds an item to an array.
  Json& push(const Json& item);

  /// As JSON, on one line.
  [[nodiscard]] std::string dump() const;
  /// As text: a string without its quotes, and nothing for null.
  [[nodiscard]] const std::string& plain() const noexcept { return text_; }
  /// As a CSV field.
  [[nodiscard]] std::string csv() const;

 private:
  enum class Kind : std::uint8_t { null, literal, string };

  void insert(std::string_view item);

  Kind kind_ = Kind::null;
  std::string text_;
};

}  // namespace inarow::app
