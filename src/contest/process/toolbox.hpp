// The compilers and interpreters of one check, and how far its programs are shut in.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "contest/process/runner.hpp"
#include "inarow/contest.hpp"

namespace inarow::contest {

/// For any number of threads. The programs that it gives have no limits yet.
class Toolbox {
 public:
  /// `sources` stay out of sight even where they lie among the system's files. Throws InputError if the
  /// question asks for isolation, and the system has none.
  Toolbox(const CheckQuestion& question, const Paths& sources, support::Work& work);

  [[nodiscard]] Isolation isolation() const { return isolation_; }
  /// Whether ONLINE_JUDGE is defined. Contests that use files do not, and their code opens them only then.
  [[nodiscard]] bool is_online_judge() const { return files_.empty(); }

  /// The tool of that name on PATH, which sees the system's files and its own. Throws InputError if it
  /// does not work so.
  [[nodiscard]] std::optional<Program> find(std::string_view name, support::Work& work);
  /// It sees the system's files and nothing else.
  [[nodiscard]] Program confined(std::vector<std::string> command) const;
  /// It sees all of the user's files, and its arguments name the same ones from any folder.
  [[nodiscard]] Program of_command(std::vector<std::string> command) const;

 private:
  [[nodiscard]] Program installed_at(const std::filesystem::path& path) const;
  [[nodiscard]] Program python_behind(const std::string& shim, support::Work& work) const;

  Isolation isolation_;
  std::string files_;
  Paths hidden_;
  Paths system_;
  std::mutex mutex_;
  std::map<std::string, Program> found_;
};

}  // namespace inarow::contest
