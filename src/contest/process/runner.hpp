// Runs one program on many inputs, several at once, each under a warden.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "contest/problems/findings.hpp"
#include "contest/process/isolation/view.hpp"
#include "contest/process/warden.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {

struct Program {
  std::vector<std::string> command{};
  RunLimits limits{};
  /// "NAME=value". An isolated program gets these, a locale and its folder. Any other gets the caller's too.
  std::vector<std::string> environment{};
  Isolation isolation = Isolation::none;
  Paths readable{};  ///< All that it can read, if it is isolated.
  /// Where it runs and leaves its files. Without one, each run has an empty folder.
  std::filesystem::path workshop{};
  std::string files{};  ///< NAME, if it reads NAME.in and writes NAME.out.
};

struct Job {
  std::size_t id = 0;
  std::string input{};  ///< From 1 to `max_input_bytes` bytes.
};

/// Asks `next` for jobs until it has none, and tells `done` of each as it ends. Both run on the
/// calling thread. Throws InputError if the program cannot be started.
void run_jobs(const Program& program, unsigned lanes, support::Work& work,
              const std::function<std::optional<Job>()>& next,
              const std::function<void(std::size_t id, const Reply&)>& done);
[[nodiscard]] std::unique_ptr<Reply> run_once(const Program& program, const std::string& input,
                                              support::Work& work);

/// The strongest that this system allows. Throws InputError, with the cure, if it allows none.
[[nodiscard]] Isolation choose_isolation(support::Work& work);

[[nodiscard]] std::string_view output_of(const Reply& reply);
[[nodiscard]] std::string_view error_of(const Reply& reply);
[[nodiscard]] bool ended_well(const Reply& reply);
/// "exit status 3", "more than 500 ms". Empty for a run that ended well.
[[nodiscard]] Wording describe_ending(const Reply& reply, const RunLimits& limits);

/// The executable file that a shell would run for `name`, by its absolute path.
[[nodiscard]] std::optional<std::string> find_executable(const std::string& name);
/// The same, or else throws InputError with the likely cause.
[[nodiscard]] std::string locate(const std::string& name);
/// The caller's PATH.
[[nodiscard]] std::string search_path();

}  // namespace inarow::contest
