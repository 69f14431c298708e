// Reads a request's parameters, and writes down the question they ask, both as JSON and as the options
// of the command that gives the same answer. A parameter has the name of its option.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/json.hpp"
#include "app/serve/http.hpp"
#include "inarow/board.hpp"
#include "inarow/errors.hpp"

namespace inarow::app::serve {

using Words = std::initializer_list<std::string_view>;

/// Every fault is an InputError that names the parameter. Only what was understood is written down,
/// never the client's own text.
class Query {
 public:
  explicit Query(const NamedTexts& parameters);

  /// Without a `fallback` the parameter is required.
  Size size(std::string_view name, std::optional<Size> fallback = {});
  int integer(std::string_view name, int least, int most, std::optional<int> fallback = {});
  std::optional<int> optional_integer(std::string_view name, int least, int most);
  int connect() { return integer("connect", 1, max_side, 4); }
  std::uint64_t seed();
  bool flag(std::string_view name);
  /// The index of the value among `words`.
  std::optional<std::size_t> choice(std::string_view name, Words words);
  /// The indices of a value such as "stones,outcome".
  std::vector<std::size_t> choices(std::string_view name, Words words);

  /// Reads a parameter with one of the library's readers. The caller writes it down.
  template <class Reader>
  auto read(std::string_view name, Reader reader) -> std::optional<decltype(reader(name))> {
    const auto value = unread_.extract(std::string(name));
    if (!value) return std::nullopt;
    try {
      return reader(value.mapped());
    } catch (const InputError& error) {
      fail(name, error.what());
    }
  }
  /// A board with its stones, which is required. It is no option, but the command's input.
  Board position();

  /// Writes down a value that is no option.
  void record(std::string_view name, const Json& value) { question_.set(name, value); }
  void record_option(std::string_view name, const Json& value);

  /// Refuses a parameter that nothing has read.
  void finish() const;
  [[nodiscard]] const Json& question() const noexcept { return question_; }
  /// Each with a space before it.
  [[nodiscard]] const std::string& options() const noexcept { return options_; }

 private:
  [[noreturn]] static void fail(std::string_view name, std::string_view cause);

  std::map<std::string, std::string> unread_;
  Json question_ = Json::object();
  std::string options_;
};

}  // namespace inarow::app::serve
