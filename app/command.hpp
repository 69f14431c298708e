// What a command declares, and what it is given when it runs. The help, the parser and the man page
// all come from the declaration.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/json.hpp"
#include "app/output.hpp"
#include "inarow/board.hpp"
#include "inarow/control.hpp"

namespace inarow::app {

/// A command returns one of these. It lets the library's errors pass, and they get their status:
/// CheckError `fault`, InputError and StorageError `bad_input`, LimitError `limit`.
enum class Status : std::uint8_t { answered = 0, fault = 1, bad_input = 2, limit = 3, interrupted = 130 };

enum class Format : std::uint8_t { text, csv, json };

struct Option {
  std::string_view name;   ///< "--seed"
  std::string_view value;  ///< "N", or empty for a flag.
  std::string_view help;
  std::string_view alias{};  ///< "-n"
  bool required = false;
  bool repeatable = false;
};

struct Positional {
  std::string_view name;  ///< "FILE"
  std::string_view help;
  bool required = false;
};

class Invocation;

/// Every command also takes --format, --threads, --memory, --time-limit and --progress.
struct Command {
  std::string_view name;           ///< One word, or two: "book build".
  std::string_view summary;        ///< One line without a full stop.
  std::string_view description{};  ///< Paragraphs, separated by "\n".
  std::vector<Positional> positionals{};
  std::vector<Option> options{};
  std::vector<std::string_view> examples{};  ///< Whole command lines.
  bool takes_board = false;                  ///< --board WxH
  bool takes_connect = false;                ///< --connect K
  bool takes_program = false;                ///< May end in "-- PROGRAM ARGS...".
  bool text_only = false;                    ///< Refuses --format csv and json.
  std::function<Status(Invocation&)> run{};
};

/// A parsed command line. Values are looked up by the declared name: "--seed", "FILE".
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> values;
  std::vector<std::string> program;
};

/// One run of a command. The readers throw InputError for a bad value, naming the option.
class Invocation {
 public:
  Invocation(const Command& command, Arguments arguments, Output& out);

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// Every value of a repeatable option.
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
  [[nodiscard]] std::optional<int> integer(std::string_view name, int least = 0,
                                           int most = std::numeric_limits<int>::max()) const;
  [[nodiscard]] std::optional<std::uint64_t> uint64(std::string_view name) const;
  /// "2", "0.5", "500ms", "10m", "2h".
  [[nodiscard]] std::optional<std::chrono::milliseconds> duration(std::string_view name) const;
  /// "512M", "4G", "1.5GiB".
  [[nodiscard]] std::optional<std::uint64_t> bytes(std::string_view name) const;
  /// The index of the value among `words`.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view name,
                                                  std::initializer_list<std::string_view> words) const;
  /// The indices of a value such as "stones,outcome", in the order given. Refuses a repeated word.
  [[nodiscard]] std::vector<std::size_t> choices(std::string_view name,
                                                 std::initializer_list<std::string_view> words) const;
  /// What follows "--".
  [[nodiscard]] const std::vector<std::string>& program() const noexcept { return arguments_.program; }

  [[nodiscard]] Format format() const noexcept { return format_; }
  [[nodiscard]] std::optional<Size> board() const;
  /// 4 unless given.
  [[nodiscard]] int connect() const;
  /// The limits given, wired to Ctrl-C and the progress bar.
  [[nodiscard]] const Control& control() const noexcept { return control_; }

  /// All the bytes of the file that the argument names, or of standard input if it is "-" or absent.
  [[nodiscard]] std::string read_input(std::string_view name = "FILE") const;
  [[nodiscard]] Output& out() const noexcept { return *out_; }
  /// {"version": ..., "command": ..., "question": question}, to which a command adds its answer.
  [[nodiscard]] Json record(const Json& question) const;

 private:
  const Command* command_;
  Arguments arguments_;
  Output* out_;
  Format format_ = Format::text;
  Control control_;
};

/// "inarow: warning: ..." on standard error.
void warn(std::string_view message);
/// "inarow: ..." on standard error.
void note(std::string_view message);

/// The whole of a program's `main`. If `commands` is one command with an empty name, none is typed.
int run_program(std::string_view program, const std::vector<Command>& commands, int argc,
                const char* const* argv);

}  // namespace inarow::app
