#include "contest/process/check.hpp"

#include <algorithm>
#include <utility>

#include "contest/process/probes.hpp"
#include "contest/process/toolchain.hpp"

namespace inarow::contest {
namespace {

// What the files of a command hold, for the names in them. One that cannot be read has none.
std::string text_of(const std::vector<std::string>& command) {
  std::string text;
  for (const std::string& word : command) {
    try {
      // An interpreter's script comes before the interpreter, since only the first few names are tried.
      if (std::error_code missing; std::filesystem::is_regular_file(word, missing))
        text.insert(0, read_whole(word));
    } catch (const StorageError&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  return text;
}

class Inquest {
 public:
  Inquest(const CheckQuestion& question, const Suite& suite, Toolbox& toolbox, support::Work& work)
      : question_(&question), suite_(&suite), toolbox_(&toolbox), work_(&work) {}

  [[nodiscard]] CheckReport examine_command() const {
    const Build build{toolbox_->of_command(question_->command)};
    CheckReport report = examine_build(build);
    return look_further(report, [&] {
      if (!report.faults.empty()) name_misfit(build, text_of(build.program.command), report);
      warn_of_line_ends(build, report);
    });
  }

  [[nodiscard]] CheckReport examine_source(PrecompiledLibrary* library) const {
    Builder builder(*question_->source, *toolbox_, library, *work_);
    Build build = builder.build();
    CheckReport report = examine_build(build);
    if (build.failed()) return report;
    return look_further(report, [&] {
      if (name_misfit(build, builder.code(), report)) return;
      try_other_standards(builder, build, report);
      find_crash(builder, build, report);
      warn_of_line_ends(build, report);
    });
  }

 private:
  // A limit that is reached now leaves the report as it stands.
  template <class Look>
  static CheckReport look_further(CheckReport& report, const Look& look) {
    try {
      look();
    } catch (const LimitError& cause) {
      throw UnfinishedCheck(cause, std::move(report));
    }
    return std::move(report);
  }

  [[nodiscard]] Program program_of(const Build& build) const {
    const ProblemRules& rules = suite_->rules;
    Program program = build.program;
    program.limits = {question_->case_time.value_or(rules.time_limit() * build.time_factor),
                      question_->case_memory_bytes.value_or(rules.memory_bytes() * build.memory_factor)};
    program.files = question_->files;
    return program;
  }

  [[nodiscard]] CheckReport examine_build(const Build& build) const {
    const Program program = program_of(build);
    if (build.failed()) {
      return {.verdict = Verdict::compile_error,
              .compiler_output = build.messages,
              .possible_inputs = suite_->setter->facts().possible_inputs,
              .case_time = program.limits.time,
              .case_memory_bytes = program.limits.memory_bytes,
              .standard = std::string(build.standard.name),
              .cautions = build.cautions,
              .isolation = toolbox_->isolation(),
              .score = question_->marked_cases ? std::optional(0U) : std::nullopt};
    }
    try {
      return with_build(examine(*suite_, program, *work_), build);
    } catch (const UnfinishedCheck& cut) {
      throw UnfinishedCheck(cut, with_build({cut.report()}, build));
    }
  }

  [[nodiscard]] CheckReport with_build(Examined examined, const Build& build) const {
    CheckReport report = std::move(examined.report);
    report.standard = build.standard.name;
    report.compiler_warnings = build.messages;
    report.isolation = toolbox_->isolation();
    if (build.time_factor > 1 && !question_->case_time && report.slowest > suite_->rules.time_limit()) {
      report.cautions.push_back(Caution::over_judge_time);
    }
    if (build.memory_factor > 1 && !question_->case_memory_bytes &&
        examined.peak_bytes > suite_->rules.memory_bytes()) {
      report.cautions.push_back(Caution::over_judge_memory);
    }
    report.cautions.insert(report.cautions.end(), build.cautions.begin(), build.cautions.end());
    return report;
  }

  bool name_misfit(const Build& build, std::string_view text, CheckReport& report) const {
    const auto misfit = find_misfit(program_of(build), text, *suite_, report, *work_);
    if (!misfit) return false;
    report.explanations = {{.mistakes = {*misfit}}};
    report.nearest.reset();
    return true;
  }

  void try_other_standards(Builder& builder, Build& build, CheckReport& report) const {
    for (const Standard standard : builder.other_standards()) {
      if (report.faults.empty()) return;
      if (fails_alike(builder, standard, report.faults.front())) continue;
      Build other = builder.build_as(standard);
      if (other.failed() || !passes(program_of(other), report.faults.front(), *work_)) continue;
      CheckReport second = examine_build(other);
      if (second.faults.size() >= report.faults.size() && second.cases_run <= report.cases_run) continue;
      report = std::move(second);
      report.cautions.push_back(Caution::standard_matters);
      build = std::move(other);
    }
  }

  // Compiling under every standard is most of the cost of a wrong program. A right one gives no wrong answer
  // when it is not optimised, so a draft that gives the same one rules its standard out.
  [[nodiscard]] bool fails_alike(Builder& builder, Standard standard, const FailedCase& failure) const {
    if (failure.verdict != Verdict::wrong_answer) return false;
    const Build draft = builder.build_draft(standard);
    return !draft.failed() && repeats(program_of(draft), failure, *work_);
  }

  void find_crash(Builder& builder, const Build& build, CheckReport& report) const {
    const auto crashed = std::ranges::find(report.faults, Verdict::run_time_error, &FailedCase::verdict);
    if (build.standard.name.empty() || crashed == report.faults.end()) return;
    const Build sanitized = builder.build_sanitized(build.standard);
    if (sanitized.failed()) return;
    report.crash =
        locate_crash(program_of(sanitized), *question_->source, builder.code(), crashed->input, *work_);
  }

  void warn_of_line_ends(const Build& build, CheckReport& report) const {
    if (report.faults.empty() && breaks_on_crlf(program_of(build), *suite_, report, *work_)) {
      report.cautions.push_back(Caution::breaks_on_crlf);
    }
  }

  const CheckQuestion* question_;
  const Suite* suite_;
  Toolbox* toolbox_;
  support::Work* work_;
};

}  // namespace

CheckReport check_program(const CheckQuestion& question, const Suite& suite, Toolbox& toolbox,
                          PrecompiledLibrary* library, support::Work& work) {
  const Inquest inquest(question, suite, toolbox, work);
  return question.source ? inquest.examine_source(library) : inquest.examine_command();
}

}  // namespace inarow::contest

namespace inarow {

void require_checker() {}

CheckReport check_solution(const CheckQuestion& question, const Control& control) {
  if (question.command.empty() == !question.source) {
    throw InputError("give either a source file or a program to run");
  }
  support::Work work(control);
  contest::Toolbox toolbox(question, question.source ? contest::Paths{*question.source} : contest::Paths(),
                           work);
  return contest::check_program(question, contest::Suite(question, work), toolbox, nullptr, work);
}

}  // namespace inarow
