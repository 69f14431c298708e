#include "contest/process/toolbox.hpp"

#include <system_error>
#include <utility>

#include "contest/files.hpp"
#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

namespace fs = std::filesystem;
using support::concat;

constexpr RunLimits greeting_limits{std::chrono::seconds(60), std::uint64_t{2} << 30U};
constexpr std::string_view system_programs = "/usr/local/bin:/usr/bin:/bin";

// Names the real interpreter, and the packages of a virtual environment.
constexpr std::string_view python_whereabouts = R"(
import os, sys, sysconfig
print(os.path.realpath(getattr(sys, '_base_executable', sys.executable)))
if sys.prefix != sys.base_prefix: print(os.path.realpath(sysconfig.get_path('purelib')))
)";

fs::path without_links(const fs::path& path) {
  std::error_code unreadable;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, unreadable), unreadable);
  return real.has_filename() ? real : real.parent_path();
}

// A tool may go by the name that it is called by, as clang++ does, so a link beside it keeps that name.
// ccache only stands in for the tool, and could keep nothing.
fs::path real_tool(const fs::path& found) {
  const fs::path real = without_links(found);
  const fs::path named = real.parent_path() / found.filename();
  std::error_code missing;
  return fs::equivalent(named, real, missing) || (real.filename() == "ccache" && fs::exists(named, missing))
             ? named
             : real;
}

// A bare word that happens to name a folder, such as `slide4`, is more likely just a word.
bool names_a_file(const std::string& word) {
  std::error_code missing;
  const bool spelt_as_path = word.find('/') != std::string::npos || word == "." || word == "..";
  return spelt_as_path ? fs::exists(word, missing) : fs::is_regular_file(word, missing);
}

}  // namespace

Toolbox::Toolbox(const CheckQuestion& question, const Paths& sources, support::Work& work)
    : isolation_(question.trust ? Isolation::none : choose_isolation(work)), files_(question.files) {
  std::error_code missing;
  hidden_ = {without_links("."), without_links(fs::temp_directory_path(missing))};
  for (const fs::path& path : question.secrets) hidden_.push_back(without_links(path));
  for (const fs::path& path : sources) {
    hidden_.push_back(without_links(path));
    if (!fs::is_directory(path, missing)) hidden_.push_back(hidden_.back().parent_path());
  }
  system_ = without(system_paths(), hidden_);
}

Program Toolbox::confined(std::vector<std::string> command) const {
  Program program{.command = std::move(command), .isolation = isolation_, .readable = system_};
  if (isolation_ != Isolation::none) program.environment.push_back(concat("PATH=", system_programs));
  if (is_online_judge()) program.environment.emplace_back("ONLINE_JUDGE=luogu");
  return program;
}

Program Toolbox::of_command(std::vector<std::string> command) const {
  command.front() = locate(command.front());
  std::error_code no_folder;
  for (std::string& word : command) {
    const bool of_the_case = word == files_ + ".in" || word == files_ + ".out";
    if (!of_the_case && names_a_file(word)) word = fs::absolute(word, no_folder).string();
  }
  Program program = confined(std::move(command));
  program.readable = {"/"};
  if (isolation_ != Isolation::none) program.environment.front() = "PATH=" + search_path();
  // `java Main` looks in the current folder.
  if (program.command.front().ends_with("/java")) {
    program.environment.push_back("CLASSPATH=" + without_links(".").string());
  }
  return program;
}

Program Toolbox::installed_at(const fs::path& path) const {
  Program tool = confined({path.string()});
  const Paths own = without(installation_of(path), hidden_);
  tool.readable.insert(tool.readable.end(), own.begin(), own.end());
  if (!own.empty() && isolation_ != Isolation::none) {
    tool.environment.front() = concat("PATH=", path.parent_path().string(), ':', system_programs);
  }
  return tool;
}

// A version manager's shim reads the user's settings, and takes 0.1 s a start. So it is asked once, in the
// user's folder and without isolation. No pupil's file is near it.
Program Toolbox::python_behind(const std::string& shim, support::Work& work) const {
  const auto reply = run_once({.command = {shim, "-I", "-c", std::string(python_whereabouts)},
                               .limits = greeting_limits,
                               .workshop = without_links(".")},
                              "\n", work);
  const std::vector<text::Line> lines = text::split_lines(output_of(*reply));
  if (!ended_well(*reply) || lines.empty()) {
    throw InputError(
        concat(shown(shim), " does not work as Python 3: ", text::printable(error_of(*reply), 200)));
  }
  Program python = installed_at(lines.front().text);
  if (lines.size() > 1) {
    for (fs::path& path : without({lines.back().text}, hidden_)) python.readable.push_back(std::move(path));
    python.environment.push_back(concat("PYTHONPATH=", lines.back().text));
  }
  return python;
}

std::optional<Program> Toolbox::find(std::string_view name, support::Work& work) {
  const auto path = find_executable(std::string(name));
  if (!path) return std::nullopt;
  const std::lock_guard lock(mutex_);
  if (const auto known = found_.find(*path); known != found_.end()) return known->second;
  Program tool = name.starts_with("py") ? python_behind(*path, work) : installed_at(real_tool(*path));
  // Or else every pupil would get a compile error for what is the fault of the tool's installation.
  if (isolation_ != Isolation::none && tool.readable != system_) {
    Program greeting = tool;
    greeting.command.emplace_back(name == "fpc"              ? "-iV"
                                  : name.starts_with("java") ? "-version"
                                                             : "--version");
    greeting.limits = greeting_limits;
    if (const auto reply = run_once(greeting, "\n", work); !ended_well(*reply)) {
      throw InputError(concat(shown(*path), " does not work without your other files (",
                              text::printable(text::trim(error_of(*reply)), 200),
                              "); put the real tool first on PATH, or add --trust"));
    }
  }
  return found_[*path] = std::move(tool);
}

}  // namespace inarow::contest
