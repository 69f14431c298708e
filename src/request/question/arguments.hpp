// The values given for a question's parameters, read and checked by their declarations.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/errors.hpp"
#include "request/question/quantity.hpp"
#include "request/question/question.hpp"
#include "request/reply/json.hpp"

namespace inarow::request {

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// The fault of one parameter. Each front end puts its own spelling of the name before the cause.
class ParameterError : public InputError {
 public:
  /// `what()` is the label, `joint` and the cause: "--seed must be ...", "--pattern: line 1, ...".
  ParameterError(const Parameter& parameter, const Message& cause, std::string_view joint = " ");

  [[nodiscard]] std::string_view parameter() const noexcept { return parameter_; }
  [[nodiscard]] Message without_label() const { return message().values.back(); }

 private:
  std::string_view parameter_;
};

/// Asking for a name that is not declared is a bug, and throws std::logic_error.
class Arguments {
 public:
  /// `given` holds declared names or their aliases. Throws InputError for any other, and ParameterError
  /// for a value that is wrong, missing or repeated.
  Arguments(const Question& question, const NamedTexts& given);

  [[nodiscard]] bool declares(std::string_view name) const;
  /// False for a default, and for a flag that is off. This is how to read a flag.
  [[nodiscard]] bool has(std::string_view name) const { return !entry(name).texts.empty(); }
  /// As `has`, for code that serves several questions: false for a name that this one does not declare.
  [[nodiscard]] bool is_given(std::string_view name) const { return declares(name) && has(name); }
  /// What was given, or else the default. `Type` says which T a parameter has.
  template <class T>
  [[nodiscard]] std::optional<T> find(std::string_view name) const {
    const std::optional<Value>& value = entry(name).value;
    return value ? std::optional(std::get<T>(*value)) : std::nullopt;
  }
  /// Throws ParameterError if there is neither.
  template <class T>
  [[nodiscard]] T get(std::string_view name) const {
    if (!entry(name).value) refuse_missing(entry(name).parameter);
    return *find<T>(name);
  }
  /// An integer whose range depends on other values.
  [[nodiscard]] std::optional<int> find_up_to(std::string_view name, int most) const;
  /// Nothing for a single size, which `get` gives.
  [[nodiscard]] std::optional<SizeRange> size_range(std::string_view name) const;
  /// Throws ParameterError if one of `names` is given, since it does not go with `other`: "--by value".
  void refuse_beside(std::string_view other, const std::vector<std::string_view>& names) const;
  /// The same for all but `heeded` and the parameters of every question.
  void refuse_all_but(std::string_view other, const std::vector<std::string_view>& heeded) const;
  /// The places of the given words among the declared ones, as an enumeration in the same order.
  template <class Enum>
  [[nodiscard]] std::vector<Enum> choices(std::string_view name) const {
    std::vector<Enum> chosen;
    for (const std::size_t place : find<Places>(name).value_or(Places{}))
      chosen.push_back(static_cast<Enum>(place));
    return chosen;
  }
  template <class Enum>
  [[nodiscard]] std::optional<Enum> choice(std::string_view name) const {
    const std::vector<Enum> chosen = choices<Enum>(name);
    return chosen.empty() ? std::nullopt : std::optional(chosen.front());
  }
  /// Every value of a repeatable parameter, or the words of a program.
  [[nodiscard]] const std::vector<std::string>& texts(std::string_view name) const {
    return entry(name).texts;
  }
  [[nodiscard]] const Parameter& parameter(std::string_view name) const { return entry(name).parameter; }
  /// The parameter that `Call::input` reads. Null if there is none.
  [[nodiscard]] const Parameter* input() const;
  [[nodiscard]] bool is_batch() const { return is_given("batch"); }

  /// The `question` of a JSON reply.
  [[nodiscard]] Json record() const;
  /// The shell command that gives the same answer, where `input` holds the text itself. A text that the
  /// question has tidied in its `record` is taken from there.
  [[nodiscard]] std::string command_line(const Json& record = Json::object()) const;

 private:
  using Places = std::vector<std::size_t>;
  using Value =
      std::variant<bool, int, std::uint64_t, std::chrono::milliseconds, Size, SizeRange, Places, std::string>;

  struct Entry {
    Parameter parameter;
    std::vector<std::string> texts{};
    std::optional<Value> value{};

    [[nodiscard]] Json json() const;
  };

  [[nodiscard]] const Entry& entry(std::string_view name) const;
  [[nodiscard]] static Value read(const Parameter& parameter, const std::string& typed);
  [[noreturn]] static void refuse_missing(const Parameter& parameter);

  std::string_view question_;
  std::vector<Entry> entries_;
};

/// "black, white or draw"
[[nodiscard]] std::string either_of(const std::vector<std::string_view>& words);

}  // namespace inarow::request
