#include "contest/process/toolchain.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "contest/files.hpp"
#include "contest/process/java.hpp"
#include "contest/process/precompiled.hpp"
#include "inarow/errors.hpp"
#include "notation/text.hpp"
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

constexpr std::string_view python_syntax_check = R"(
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
)";

Program with_arguments(Program program, std::initializer_list<std::string> arguments) {
  program.command.insert(program.command.end(), arguments);
  return program;
}

bool is_utf8(std::string_view bytes) {
  for (std::size_t size = 0; !bytes.empty(); bytes.remove_prefix(size)) {
    size = text::first_character(bytes).bytes;
    if (size == 0) return false;
  }
  return true;
}

bool has_optimize_pragma(std::string_view code) {
  return std::ranges::any_of(text::split_lines(code), [](const text::Line& line) {
    std::string words(line.text);
    std::erase_if(words, text::is_space);
    return words.starts_with("#pragmaGCCoptimize");
  });
}

// The pupil is not to blame for a full disk, and only the compiler's words tell of one.
void require_room(std::string_view messages, const std::filesystem::path& folder) {
  for (const int error : {ENOSPC, EDQUOT}) {
    if (messages.find(": " + std::generic_category().message(error)) != std::string_view::npos) {
      refuse_path(folder, "compile there (TMPDIR chooses the folder)", error);
    }
  }
}

}  // namespace

bool has_extension(const std::filesystem::path& file, std::initializer_list<std::string_view> known) {
  return std::ranges::find(known, text::lower_case(file.extension().string())) != known.end();
}

SourceKind kind_of_source(const std::filesystem::path& source) {
  if (has_extension(source, {".cpp", ".cc", ".cxx", ".c++"}) || source.extension() == ".C")
    return SourceKind::cpp;
  if (has_extension(source, {".c"})) return SourceKind::c;
  if (has_extension(source, {".pas", ".pp"})) return SourceKind::pascal;
  if (has_extension(source, {".py", ".py3"})) return SourceKind::python;
  return has_extension(source, {".java"}) ? SourceKind::java : SourceKind::unknown;
}

Builder::Builder(const std::filesystem::path& source, Toolbox& toolbox, PrecompiledLibrary* library,
                 support::Work& work, RunLimits limits)
    : source_(source),
      toolbox_(&toolbox),
      library_(library),
      limits_(limits),
      kind_(kind_of_source(source)),
      work_(&work) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(source, error)) {
    throw InputError(concat(shown(source), ": ", error ? error.message() : "not a file"));
  }
  if (kind_ != SourceKind::unknown) code_ = read_whole(source);
}

Build Builder::build() {
  if (kind_ == SourceKind::python) return python();
  if (kind_ == SourceKind::java) return java();
  if (kind_ == SourceKind::pascal) return pascal();
  if (kind_ != SourceKind::unknown) {
    copy_as(source_.filename());
    return kind_ == SourceKind::cpp ? first_standard(cpp_standards) : first_standard(c_standards);
  }
  if (const std::filesystem::path file = std::filesystem::canonical(source_); find_executable(file)) {
    Build ready{toolbox_->confined({file})};
    ready.program.readable.push_back(file);
    return ready;
  }
  throw InputError(concat(shown(source_), ": the extension is not one of .cpp, .c, .pas, .py and .java; ",
                          "build the program yourself and give its command after --"));
}

Build Builder::build_as(Standard standard) { return native(standard, {"-O2", "-Wall", "-Wno-sign-compare"}); }

Build Builder::build_draft(Standard standard) { return native(standard, {"-w", "-Wfatal-errors"}); }

Build Builder::build_sanitized(Standard standard) {
  return native(standard, {"-g", "-w", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"});
}

Program Builder::tool(std::initializer_list<std::string_view> names, std::string_view language) const {
  for (const std::string_view name : names) {
    if (auto found = toolbox_->find(name, *work_)) return *found;
  }
  throw InputError(concat(shown(source_), ": ", language, " needs ", *names.begin(),
                          ", which is not on PATH; install it, or give a built program after --"));
}

std::string Builder::fresh_binary() { return scratch_.path() / concat("solution", ++binaries_); }

void Builder::copy_as(const std::filesystem::path& name) {
  copy_ = scratch_.path() / name;
  write_small(copy_, code_);
}

Build Builder::compile(Program compiler, Program program) {
  work_->stage("compiling");
  compiler.limits = limits_;
  compiler.workshop = scratch_.path();
  const auto reply = run_once(compiler, "\n", *work_);
  if (reply->ending == Ending::time_limit) {
    throw LimitError(Limit::time, concat(shown(source_), ": the compiler took ",
                                         describe_ending(*reply, limits_).english));
  }
  stopped_ = reply->ending != Ending::exited;
  Build result{.messages = concat(error_of(*reply), output_of(*reply))};
  if (!ended_well(*reply)) require_room(result.messages, scratch_.path().parent_path());
  for (std::size_t place = 0; (place = result.messages.find(copy_, place)) != std::string::npos;) {
    result.messages.replace(place, copy_.size(), source_.string());
    place += source_.string().size();
  }
  if (ended_well(*reply)) {
    result.program = std::move(program);
    result.program.readable.push_back(scratch_.path());
    // The linker may not have been allowed to.
    std::error_code ignored;
    if (const std::filesystem::path binary = result.program.command.front();
        is_within(binary, scratch_.path())) {
      std::filesystem::permissions(binary, std::filesystem::perms::owner_all, ignored);
      if (std::filesystem::exists(binary, ignored) && !find_executable(binary)) {
        refuse_path(scratch_.path().parent_path(), "run programs there (TMPDIR chooses the folder)", EACCES);
      }
    }
  }
  if (stopped_) result.messages += "\nthe compiler was stopped: " + describe_ending(*reply, limits_).english;
  return result;
}

// Contest code tests ONLINE_JUDGE to skip freopen, and may use the names that GNU's dialects define.
Build Builder::native(Standard standard, std::initializer_list<std::string_view> flags) {
  const bool cpp = kind_ == SourceKind::cpp;
  const std::string binary = fresh_binary();
  Program compiler = cpp ? tool({"g++", "clang++", "c++"}, "C++") : tool({"gcc", "clang", "cc"}, "C");
  Program program = compiler;  // it may need the libraries that came with its compiler
  program.command = {binary};
  std::vector<std::string>& words = compiler.command;
  words.insert(words.end(), {std::string(standard.flag), "-Ulinux", "-Uunix"});
  words.insert(words.end(), flags.begin(), flags.end());
  if (toolbox_->is_online_judge()) words.emplace_back("-DONLINE_JUDGE");
  if (library_ != nullptr && words.front().ends_with("g++") && !words.front().ends_with("clang++") &&
      code_.find("<bits/stdc++.h>") != std::string::npos) {
    compiler.limits = limits_;
    if (const std::filesystem::path folder = library_->folder_for(compiler, *work_); !folder.empty()) {
      words.insert(words.end(), {"-isystem", folder.string()});
      compiler.readable.push_back(folder);
    }
  }
  if (toolbox_->isolation() == Isolation::none) {
    words.insert(words.end(), {"-iquote", std::filesystem::absolute(source_).parent_path().string()});
  }
  words.insert(words.end(), {"-o", binary, "-x", cpp ? "c++" : "c", copy_, "-lm"});
  Build result = compile(std::move(compiler), std::move(program));
  if (!result.failed() && has_optimize_pragma(code_)) result.cautions.push_back(Caution::optimize_pragma);
  result.standard = standard;
  return result;
}

Build Builder::first_standard(std::span<const Standard> standards) {
  Build first = build_as(standards.front());
  untried_ = standards.subspan(1);
  if (!first.failed()) return first;
  while (!untried_.empty() && !stopped_) {
    Build other = build_as(untried_.front());
    untried_ = untried_.subspan(1);
    if (!other.failed()) return other;
  }
  // Only the start of the messages is kept, and warnings would crowd the errors out of it. In any
  // language, a warning ends with its flag.
  if (!stopped_ && first.messages.find("[-W") != std::string::npos)
    first = native(first.standard, {"-O2", "-w"});
  if (first.failed()) require_working_compiler(first.standard);
  return first;
}

// A compiler without its headers or its linker would give the whole class 0. No build can follow this.
void Builder::require_working_compiler(Standard standard) {
  library_ = nullptr;
  write_small(copy_, concat("#include ", kind_ == SourceKind::cpp ? "<cstdio>" : "<stdio.h>",
                            "\nint main(void) { return 0; }\n"));
  if (const Build plainest = build_draft(standard); plainest.failed()) {
    throw InputError(concat(shown(source_), ": the compiler cannot build even an empty program: ",
                            text::printable(text::trim(plainest.messages), 300)));
  }
}

// Under its own name, a file such as math.pas or queue.py would be taken for the library's unit or module.
Build Builder::pascal() {
  copy_as("solution.pas");
  const std::string binary = fresh_binary();
  Program compiler = with_arguments(tool({"fpc"}, "Pascal"), {"-O2", "-l-", "-v0ewb", "-o" + binary, copy_});
  if (toolbox_->is_online_judge()) compiler.command.emplace_back("-dONLINE_JUDGE");
  return compile(std::move(compiler), toolbox_->confined({binary}));
}

Build Builder::python() {
  const Program interpreter = tool({"python3", "pypy3", "python"}, "Python");
  copy_as("solution.py");
  Build result = compile(with_arguments(interpreter, {"-S", "-c", std::string(python_syntax_check), copy_}),
                         with_arguments(interpreter, {"-B", copy_}));
  // compile() overlooks bad bytes in a comment, at which the interpreter stops.
  if (!is_utf8(code_) &&
      code_.substr(0, code_.find('\n', code_.find('\n') + 1)).find("coding") == std::string::npos) {
    result = {.messages = result.failed() ? result.messages : "SyntaxError: the source is not UTF-8\n",
              .cautions = {Caution::not_utf8}};
  }
  result.time_factor = slow_language_time_factor;
  return result;
}

Build Builder::java() {
  const Program compiler = tool({"javac"}, "Java");
  const std::string folder = scratch_.path();
  if (code_.starts_with("\xEF\xBB\xBF")) code_.erase(0, 3);  // javac refuses a byte-order mark
  const std::string type = public_java_type(code_);
  copy_as(type + ".java");
  // The java on PATH may be too old for this javac's classes.
  const std::string runtime = std::filesystem::path(compiler.command.front()).replace_filename("java");
  Program program = compiler;
  // The first heap is by default a share of the machine's memory, where mere garbage can pass the limit.
  program.command = {
      runtime, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms64m", "-Xss64m", "-Djava.io.tmpdir=.", "-cp",
      folder};
  if (toolbox_->is_online_judge()) program.command.emplace_back("-DONLINE_JUDGE=true");
  // Any other collector starts a thread for each core.
  Build result = compile(with_arguments(compiler, {"-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-encoding",
                                                   "UTF-8", "-d", folder, copy_}),
                         std::move(program));
  if (!is_utf8(code_) && result.failed()) result.cautions.push_back(Caution::not_utf8);
  if (result.failed()) return result;
  const std::string main = java_main_class(folder, type);
  result.program.command.push_back(main);
  if (type != "Main" || main != "Main") result.cautions.push_back(Caution::class_not_main);
  result.time_factor = slow_language_time_factor;
  result.memory_factor = 4;
  return result;
}

}  // namespace inarow::contest
