// The two contest problems: their answers, a checker for solutions, and test sets. See docs/contest.md.
// Every function throws InputError for bad input, LimitError and Interrupted.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/control.hpp"
#include "inarow/errors.hpp"

namespace inarow {

enum class Problem : std::uint8_t { connect3, slide4 };

/// The same problem on another board. What is not set is as in the original, except that the stones
/// of Slide4 fill all but two cells, with Black taking an odd one.
struct ProblemVariant {
  std::optional<Size> size{};
  std::optional<int> connect{};
  std::optional<int> black{};  ///< Slide4 only, like `white`.
  std::optional<int> white{};
};

enum class Language : std::uint8_t { english, chinese };

struct JudgeAnswer {
  std::string output{};                 ///< Exactly what the judge expects, with its line end.
  std::vector<std::string> warnings{};  ///< How the input departs from the statement.
};

/// Answers the judge's input, as people type it (see docs/input.md).
[[nodiscard]] JudgeAnswer answer_problem(Problem problem, std::string_view input,
                                         const ProblemVariant& variant = {}, const Control& control = {});

enum class Verdict : std::uint8_t {
  accepted,
  wrong_answer,
  time_limit,
  memory_limit,
  run_time_error,
  output_limit,
  compile_error
};

/// What the statement of Slide4 leaves open.
enum class OpenPoint : std::uint8_t { starting_line, passing };

/// What kept a program from the caller's files, processes and network.
enum class Isolation : std::uint8_t { none, namespaces, landlock };

/// Give either `command` or `source`. Each case runs in an empty folder, and can write nowhere else. A source
/// and its compiler can read the system's files and that source; a command can read the caller's files too.
struct CheckQuestion {
  Problem problem = Problem::slide4;
  std::vector<std::string> command{};  ///< A program, looked up on PATH, and its arguments.
  /// C++, C, Pascal, Python or Java, told apart by the extension.
  std::optional<std::filesystem::path> source{};
  /// Slide4 boards to run after the compact suite. Connect3 always runs every input.
  std::uint64_t sample = 1024;
  std::uint64_t seed = 0;
  bool all = false;     ///< Run every possible input.
  bool strict = false;  ///< A difference on an open point is a fault, not a warning.
  /// For each case. Unless set, the judge's limits, with an allowance for Python and Java source.
  std::optional<std::chrono::milliseconds> case_time{};
  std::optional<std::uint64_t> case_memory_bytes{};
  /// One that the model solution cannot pass within the judge's limits throws LimitError.
  ProblemVariant variant{};
  /// Run without isolation, with the caller's rights. Otherwise a system that has none throws InputError.
  bool trust = false;
  std::string files{};  ///< NAME, if the program reads NAME.in and writes NAME.out.
  /// Gives each program a score, on the test set that `export_tests` makes of so many cases.
  std::optional<std::uint64_t> marked_cases{};
  /// Where results are kept. No source can read there, wherever that is, and no pupil is looked for there.
  std::vector<std::filesystem::path> secrets{};
};

/// A case on which the program did not give the right answer.
struct FailedCase {
  std::string name{};  ///< Unique to the input, and fit for a file name.
  std::string input{};
  std::string expected{};
  Verdict verdict = Verdict::wrong_answer;
  std::string detail{};        ///< How the run ended, unless it ended well: "exit status 3".
  std::string output{};        ///< The first bytes of standard output, raw.
  std::string error_output{};  ///< The first bytes of standard error, raw.
  /// Set when an open point of the statement accounts for the difference, and no mistake does.
  std::optional<OpenPoint> open_point{};
  std::string detail_zh{};  ///< Here and below, `_zh` is the same in Chinese.
};

struct Mistake {
  std::string id{};  ///< Stable, such as "no-columns".
  std::string description{};
  std::string cure{};  ///< One sentence.
  std::string description_zh{};
  std::string cure_zh{};
};

/// Mistakes that, made together, give the program's own answers.
struct Explanation {
  std::vector<Mistake> mistakes{};
  /// Every case run, less any limits reached and starting lines that the mistakes do not account for.
  /// 0 for a cause that other runs showed, such as a solution to the other problem.
  std::uint64_t cases_matched = 0;
};

/// Where the sanitizers stopped a program that had crashed.
struct CrashSite {
  std::string input{};
  std::string finding{};   ///< The sanitizer's own words, raw.
  std::uint64_t line = 0;  ///< In the source, from 1. 0 when the sanitizer names none.
  std::string code{};      ///< That line, raw.
};

/// What to warn the author of. Most are why a judge may fail a program that passes here.
enum class Caution : std::uint8_t {
  over_judge_time,    ///< It needed the allowance for Python and Java.
  over_judge_memory,  ///< The same.
  class_not_main,     ///< The Java class that has `main` is not called Main.
  standard_matters,   ///< Under another standard of the language it gave other answers.
  leading_space,      ///< White space comes before the answer.
  optimize_pragma,    ///< The source has `#pragma GCC optimize`.
  breaks_on_crlf,     ///< It fails when the lines of its input end as on Windows.
  not_utf8            ///< Why a Java or Python source did not compile.
};

struct CheckReport {
  Verdict verdict = Verdict::accepted;  ///< That of the first of `faults`, if there is one.
  std::string compiler_output{};        ///< Raw. Kept for a compile error only.
  std::uint64_t cases_run = 0;
  std::uint64_t cases_planned = 0;  ///< More than were run if the program kept reaching limits.
  std::uint64_t possible_inputs = 0;
  std::vector<FailedCase> faults{};    ///< Simplest first.
  std::vector<FailedCase> warnings{};  ///< Simplest first. Empty when strict.
  /// Alternatives with equally few mistakes. Empty when no model fits, or too few cases ran to tell.
  std::vector<Explanation> explanations{};
  std::chrono::milliseconds case_time{0};  ///< The limits that applied.
  std::uint64_t case_memory_bytes = 0;
  std::chrono::milliseconds slowest{0};       ///< The most processor time that a case took.
  std::uint64_t cases_leaving_processes = 0;  ///< Those processes have been ended.
  /// When nothing fits exactly: the mistakes that come nearest, if they account for enough.
  std::optional<Explanation> nearest{};
  std::string standard{};           ///< "C++17", "C99". Empty for other languages.
  std::string compiler_warnings{};  ///< Raw.
  std::optional<CrashSite> crash{};
  std::vector<Caution> cautions{};
  Isolation isolation = Isolation::none;
  /// The percentage of the marked cases that passed, rounded down. Set only when all of them have run.
  std::optional<unsigned> score{};
};

/// The LimitError that `check_solution` throws once cases have begun to run.
class UnfinishedCheck : public LimitError {
 public:
  UnfinishedCheck(const LimitError& cause, CheckReport report)
      : LimitError(cause), report_(std::make_shared<const CheckReport>(std::move(report))) {}

  /// What was found until then. Its verdict speaks only of the cases that ran.
  [[nodiscard]] const CheckReport& report() const noexcept { return *report_; }

 private:
  std::shared_ptr<const CheckReport> report_;
};

/// Throws InputError unless this library can run programs, which needs Linux and INAROW_CHECKER. So do
/// `check_solution` and `check_class`.
void require_checker();

/// Runs the program, one process a case, as many at once as there are threads. Nothing that it
/// starts outlives the call. Forks a helper for each thread.
[[nodiscard]] CheckReport check_solution(const CheckQuestion& question, const Control& control = {});

struct ProgramResult {
  std::string name{};  ///< The path as given, or the path below a folder that was given alone.
  CheckReport report{};
  /// Why there is no verdict: the file cannot be read or run here, or the whole check was cut short.
  std::string error{};
  bool stopped = false;  ///< It was cut short. `report` has what was found until then.
};

struct SharedMistake {
  Mistake mistake{};
  std::vector<std::size_t> programs{};  ///< Two or more places in `ClassReport::programs`.
};

struct Pupil {
  std::string name{};                   ///< That of the folder, or of the file less its extension.
  std::vector<std::size_t> programs{};  ///< Places in `ClassReport::programs`. There may be none.
};

struct ClassReport {
  std::vector<ProgramResult> programs{};
  std::vector<SharedMistake> shared{};           ///< Commonest first.
  std::vector<std::filesystem::path> skipped{};  ///< Files in no known language, or for another problem.
  std::vector<Pupil> pupils{};
};

/// The Interrupted that `check_class` throws once programs have begun to run.
class InterruptedClass : public Interrupted {
 public:
  explicit InterruptedClass(ClassReport report)
      : report_(std::make_shared<const ClassReport>(std::move(report))) {}

  /// The programs that were not finished are marked as stopped.
  [[nodiscard]] const ClassReport& report() const noexcept { return *report_; }

 private:
  std::shared_ptr<const ClassReport> report_;
};

/// Checks a class on the same cases, several programs at once. Each file or folder in a class's folder is
/// a pupil's. Only isolation keeps one program from another's files and results: with `trust`, nothing does.
/// `command` and `source` are not used.
[[nodiscard]] ClassReport check_class(const CheckQuestion& question,
                                      std::span<const std::filesystem::path> paths,
                                      const Control& control = {});

/// The mistakes to tell the author of: those of the first explanation, or else of the nearest.
[[nodiscard]] std::vector<Mistake> likely_mistakes(const CheckReport& report);

/// Writes NAME.in and the right answer as NAME.out for each case. Throws StorageError.
void save_cases(std::span<const FailedCase> cases, const std::filesystem::path& folder,
                const Control& control = {});

enum class JudgeFormat : std::uint8_t {
  kattis,  ///< A problem package in the legacy format, which DOMjudge also reads.
  luogu,   ///< One flat zip.
  oj       ///< A folder for online-judge-tools.
};

struct ExportQuestion {
  Problem problem = Problem::slide4;
  JudgeFormat format = JudgeFormat::oj;
  std::filesystem::path path{};
  /// Slide4 boards in all, the compact suite among them. Connect3 always has every input.
  std::uint64_t cases = 100;
  std::uint64_t seed = 0;    ///< The same seed gives the same bytes.
  bool strict = false;       ///< Include boards whose answer depends on an open point.
  bool force = false;        ///< Replace an earlier export. Files of other names are never removed.
  ProblemVariant variant{};  ///< As in CheckQuestion.
  Language language = Language::english;  ///< Of the statement.
  std::string files{};                    ///< NAME, if the statement is to ask for NAME.in and NAME.out.
};

struct Exported {
  std::vector<std::filesystem::path> files{};
  std::vector<std::string> warnings{};  ///< What the judge's tools may object to.
};

/// Throws StorageError, before it writes anything, if `path` is in use and `force` is not set.
Exported export_tests(const ExportQuestion& question, const Control& control = {});

[[nodiscard]] std::string_view to_string(Problem problem) noexcept;
/// "wrong answer", "run-time error".
[[nodiscard]] std::string_view to_string(Verdict verdict) noexcept;
[[nodiscard]] std::string_view to_string(OpenPoint point) noexcept;
[[nodiscard]] std::string_view to_string(Isolation isolation) noexcept;
[[nodiscard]] std::string_view to_string(Caution caution) noexcept;

}  // namespace inarow
