// What every area's tests share: running programs, temporary folders and the files in tests/data.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#ifndef SIGKILL
#define SIGKILL 9  // On Windows a test that would send it is skipped.
#endif

namespace inarow::harness {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

struct Result {
  int status =
      0;  ///< The exit status. After SIGINT it is 130, as in a shell, and after another signal minus that.
  std::string out;
  std::string err;
  int signal = 0;  ///< The signal that ended the process, if one did.
};

/// A running program with pipes for its three streams. It is killed if it outlives this object.
class Process {
 public:
  /// `command[0]` is looked up on PATH.
  explicit Process(const std::vector<std::string>& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void write(std::string_view input);
  /// The next line of standard output, without its end. Throws if the output ends first.
  std::string read_line();
  /// Waits until standard error holds `text`. Throws if it ends first.
  void await_error(std::string_view text);
  void signal(int number) const;
  /// Waits for the end, leaving standard input open. `out` is what `read_line` has not taken.
  Result wait();
  /// Closes standard input and waits.
  Result finish();

 private:
  void pump(std::string_view& input);

  pid_t id_ = -1;
  int in_ = -1;
  int out_ = -1;
  int err_ = -1;
  Result result_;
};

Result run_command(const std::vector<std::string>& command, std::string_view input = {});
/// Runs the program that was built: run_inarow({"answer", "connect3"}, "2\n2 3\n").
Result run_inarow(std::vector<std::string> arguments, std::string_view input = {});
/// The command, on a system that fails as `fault` says: see faulty_system.cpp. Not under a sanitizer.
[[nodiscard]] std::vector<std::string> with_fault(const std::string& fault, std::vector<std::string> command);

/// Ends the running test as skipped.
[[noreturn]] void skip_test(const char* reason);

[[nodiscard]] std::string program_path(std::string_view name = "inarow");
/// A path relative to the top of the source tree.
[[nodiscard]] std::filesystem::path source_path(std::string_view name);
/// A path relative to tests/data.
[[nodiscard]] std::filesystem::path data_path(std::string_view name);

[[nodiscard]] std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);
[[nodiscard]] std::vector<std::string> lines_of(std::string_view text);
/// The rows of a CSV file in tests/data, by column name. Lines that start with '#' are comments.
[[nodiscard]] std::vector<std::map<std::string, std::string>> read_csv(std::string_view name);

/// A new folder, removed with all it holds when this object ends.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
  [[nodiscard]] std::string operator/(std::string_view name) const { return (path_ / name).string(); }

 private:
  std::filesystem::path path_;
};

}  // namespace inarow::harness
