#include "contest/process/toolchain.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "contest/files.hpp"
#include "contest/process/java.hpp"
#include "contest/process/precompiled.hpp"
#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

using support::concat;

constexpr unsigned slow_language_time_factor = 5;

// Those of Luogu. Old code needs an old one: it calls gets, or has names such as `next` and `data` that
// the library has since taken.
constexpr auto cpp_standards = std::to_array<Standard>({{"C++17", "-std=gnu++17"},
                                                        {"C++14", "-std=gnu++14"},
                                                        {"C++20", "-std=gnu++2a"},
                                                        {"C++11", "-std=gnu++11"},
                                                        {"C++98", "-std=gnu++98"},
                                                        {"C++23", "-std=gnu++2b"}});
// Luogu's, then those of other judges.
constexpr auto c_standards =
    std::to_array<Standard>({{"C99", "-std=c99"}, {"C11", "-std=gnu11"}, {"C23", "-std=gnu2x"}});

// Checks the syntax, and names the real interpreter: a version manager's shim takes 0.1 s a start.
constexpr std::string_view python_probe = R"(
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.write(sys.executable or '')
)";

}  // namespace

SourceKind kind_of_source(const std::filesystem::path& source) {
  const auto is = [extension = source.extension().string()](std::initializer_list<std::string_view> known) {
    return std::ranges::find(known, extension) != known.end();
  };
  if (is({".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"})) return SourceKind::cpp;
  if (is({".c"})) return SourceKind::c;
  if (is({".pas", ".pp", ".PAS"})) return SourceKind::pascal;
  if (is({".py", ".py3", ".PY"})) return SourceKind::python;
  return is({".java"}) ? SourceKind::java : SourceKind::unknown;
}

Builder::Builder(const std::filesystem::path& source, PrecompiledLibrary* library, support::Work& work,
                 RunLimits limits)
    // A relative name could pass for an option of the compiler.
    : source_(source.is_absolute() ? source : "." / source.lexically_normal()),
      library_(library),
      limits_(limits),
      kind_(kind_of_source(source)),
      work_(&work) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(source, error)) {
    throw InputError(concat(shown(source), ": ", error ? error.message() : "not a file"));
  }
}

Build Builder::build() {
  if (kind_ == SourceKind::cpp) return first_standard(cpp_standards);
  if (kind_ == SourceKind::c) return first_standard(c_standards);
  if (kind_ == SourceKind::python) return python();
  if (kind_ == SourceKind::java) return java();
  if (kind_ == SourceKind::pascal) {
    const std::string binary = fresh_binary();
    return compile({tool({"fpc"}, "Pascal"), "-O2", "-dONLINE_JUDGE", "-l-", "-v0ew",
                    "-FE" + scratch_.path().string(), "-o" + binary, source_},
                   {binary});
  }
  if (find_executable(source_)) return {.command = {source_}};
  throw InputError(concat(shown(source_), ": the extension is not one of .cpp, .c, .pas, .py and .java; ",
                          "build the program yourself and give its command after --"));
}

Build Builder::build_as(Standard standard) { return native(standard, {"-O2", "-Wall", "-Wno-sign-compare"}); }

Build Builder::build_draft(Standard standard) { return native(standard, {"-w", "-Wfatal-errors"}); }

Build Builder::build_sanitized(Standard standard) {
  return native(standard, {"-g", "-w", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"});
}

std::string Builder::tool(std::initializer_list<std::string_view> names, std::string_view language) const {
  for (const std::string_view name : names) {
    if (auto path = find_executable(std::string(name))) return *path;
  }
  throw InputError(concat(shown(source_), ": ", language, " needs ", *names.begin(),
                          ", which is not on PATH; install it, or give a built program after --"));
}

std::string Builder::fresh_binary() { return scratch_.path() / concat("solution", ++binaries_); }

Program Builder::program_of(std::vector<std::string> compiler) const {
  return {std::move(compiler), limits_, {"TMPDIR=" + scratch_.path().string()}};
}

Build Builder::compile(std::vector<std::string> compiler, std::vector<std::string> command) {
  work_->stage("compiling");
  const auto reply = run_once(program_of(std::move(compiler)), "\n", *work_);
  if (reply->ending == Ending::time_limit) {
    throw LimitError(Limit::time, concat(shown(source_), ": the compiler took ",
                                         describe_ending(*reply, limits_).english));
  }
  output_ = output_of(*reply);
  stopped_ = reply->ending != Ending::exited;
  Build result{.messages = concat(error_of(*reply), kind_ == SourceKind::python ? "" : output_)};
  if (ended_well(*reply)) result.command = std::move(command);
  if (stopped_) result.messages += "\nthe compiler was stopped: " + describe_ending(*reply, limits_).english;
  return result;
}

// Contest code tests ONLINE_JUDGE to skip freopen, and may use the names that GNU's dialects define.
Build Builder::native(Standard standard, std::initializer_list<std::string_view> flags) {
  const bool cpp = kind_ == SourceKind::cpp;
  const std::string binary = fresh_binary();
  std::vector<std::string> compiler{
      cpp ? tool({"g++", "clang++", "c++"}, "C++") : tool({"gcc", "clang", "cc"}, "C"),
      std::string(standard.flag), "-DONLINE_JUDGE", "-Ulinux", "-Uunix"};
  compiler.insert(compiler.end(), flags.begin(), flags.end());
  if (library_ != nullptr && compiler.front().ends_with("/g++") &&
      read_whole(source_).find("<bits/stdc++.h>") != std::string::npos) {
    const std::filesystem::path folder = library_->folder_for(program_of(compiler), *work_);
    if (!folder.empty()) compiler.insert(compiler.end(), {"-isystem", folder.string()});
  }
  compiler.insert(compiler.end(), {"-o", binary, "-x", cpp ? "c++" : "c", source_, "-lm"});
  Build result = compile(std::move(compiler), {binary});
  result.standard = standard;
  return result;
}

Build Builder::first_standard(std::span<const Standard> standards) {
  Build first = build_as(standards.front());
  untried_ = standards.subspan(1);
  if (!first.command.empty()) return first;
  while (!untried_.empty() && !stopped_) {
    Build other = build_as(untried_.front());
    untried_ = untried_.subspan(1);
    if (!other.command.empty()) return other;
  }
  // Only the start of the messages is kept, and warnings would crowd the errors out of it. In any
  // language, a warning ends with its flag.
  return !stopped_ && first.messages.find("[-W") != std::string::npos ? native(first.standard, {"-O2", "-w"})
                                                                      : first;
}

Build Builder::python() {
  const std::string interpreter = tool({"python3", "pypy3", "python"}, "Python");
  Build result =
      compile({interpreter, "-c", std::string(python_probe), source_}, {interpreter, "-B", source_});
  if (!result.command.empty()) result.command.front() = find_executable(output_).value_or(interpreter);
  result.time_factor = slow_language_time_factor;
  return result;
}

Build Builder::java() {
  const std::string compiler = tool({"javac"}, "Java");
  const std::filesystem::path& folder = scratch_.path();
  std::string code = read_whole(source_);
  if (code.starts_with("\xEF\xBB\xBF")) code.erase(0, 3);  // javac refuses a byte-order mark
  const std::string type = public_java_type(code);
  const std::filesystem::path copy = folder / (type + ".java");
  write_small(copy, code);
  // The first heap is by default a share of the machine's memory, where mere garbage can pass the limit.
  Build result = compile({compiler, "-encoding", "UTF-8", "-d", folder, copy},
                         {tool({"java"}, "Java"), "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms64m",
                          "-Xss64m", "-DONLINE_JUDGE=true", "-cp", folder});
  if (result.command.empty()) return result;
  result.command.push_back(java_main_class(folder, type));
  result.class_not_main = type != "Main" || result.command.back() != "Main";
  result.time_factor = slow_language_time_factor;
  result.memory_factor = 4;
  return result;
}

}  // namespace inarow::contest
