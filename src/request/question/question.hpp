// A question, declared once. The command line, the API, --help, the man page and the API's reference
// all come from its declaration.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::request {

/// Beside each type is what `Arguments::get` gives for it.
enum class Type : std::uint8_t {
  flag,      ///< bool
  integer,   ///< int, from `least` to `most`
  natural,   ///< std::uint64_t, a string in JSON
  bytes,     ///< std::uint64_t: "512M", "1.5GiB"
  duration,  ///< std::chrono::milliseconds: "0.5", "500ms", "10m"
  size,      ///< Size: "7x6"
  sizes,     ///< As `size`, or a range: "1-20x4". See `Arguments::size_range`.
  choice,    ///< One of `words`. See `Arguments::choice`.
  choices,   ///< Several of `words`: "stones,outcome". See `Arguments::choices`.
  text,      ///< std::string
  path,      ///< std::string. The API refuses it.
  program,   ///< The words after "--". The API refuses it.
  // The question reads the last three through `Call::input`. The API takes the text itself, and the
  // command line a last argument, or else standard input.
  file,   ///< The argument names a file.
  board,  ///< It names a file, or if there is none, it is the position.
  game,   ///< As `board`, but digits are always moves. For the API, none is the empty board.
};

struct Parameter {
  std::string_view name;  ///< As the API spells it. The command line puts "--" before it.
  Type type = Type::flag;
  std::string_view value{};  ///< Stands for the value in the help: "N".
  std::string_view help{};
  std::string_view fallback{};  ///< The default, as it would be typed.
  int least = 0;
  int most = std::numeric_limits<int>::max();
  std::vector<std::string_view> words{};
  std::string_view alias{};  ///< One letter: "n".
  bool required = false;
  bool repeatable = false;  ///< See `Arguments::texts`.
  bool positional = false;  ///< On the command line, it has no name.
  /// Whether the `question` of a JSON reply holds it, when it is given or has a default.
  bool recorded = true;

  [[nodiscard]] bool is_input() const noexcept { return type >= Type::file; }
  [[nodiscard]] bool is_local() const noexcept { return type == Type::path || type == Type::program; }
  [[nodiscard]] bool is_option() const noexcept {
    return !positional && !is_input() && type != Type::program;
  }
  /// As the command line shows it: "--seed", "FILE".
  [[nodiscard]] std::string label() const {
    return is_option() ? "--" + std::string(name) : std::string(value);
  }
};

struct Call;

struct Question {
  std::string_view name;
  std::string_view summary;        ///< One line without a full stop.
  std::string_view description{};  ///< Paragraphs, separated by "\n".
  std::vector<Parameter> parameters{};
  std::vector<std::string_view> examples{};  ///< Whole command lines.
  bool local = false;                        ///< It writes files or runs programs, so it is not in the API.
  bool uses_solver = false;                  ///< It may keep `Session::solver` for the next question.
  /// Calls the library, and writes the result to `Call::reply`. The library's errors pass.
  std::function<void(Call&)> answer{};
};

/// Every question, in the order of the help.
[[nodiscard]] std::vector<Question> questions();

[[nodiscard]] Parameter board_parameter(std::string_view fallback = "7x6");
[[nodiscard]] Parameter connect_parameter();
[[nodiscard]] Parameter seed_parameter(std::string_view help = "The same seed gives the same boards");
[[nodiscard]] Parameter batch_parameter(std::string_view help);
[[nodiscard]] Parameter format_parameter();

/// What every question takes: format, threads, memory, time-limit and progress.
[[nodiscard]] std::vector<Parameter> common_parameters();
/// Its own, and then the common ones that it does not declare itself.
[[nodiscard]] std::vector<Parameter> all_parameters(const Question& question);

}  // namespace inarow::request
