// The question `check`, for one program or for a class.
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <utility>

#include "contest/files.hpp"
#include "notation/text.hpp"
#include "request/call.hpp"
#include "request/check/marks.hpp"
#include "request/check/reporter.hpp"
#include "request/check/tables.hpp"
#include "request/contest/parameters.hpp"
#include "request/questions.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

namespace fs = std::filesystem;

// What a check that was cut short may still spend on saving its cases.
constexpr std::chrono::milliseconds last_saving_time{300};

CheckQuestion read_check(const Arguments& arguments) {
  CheckQuestion question{.problem = read_problem(arguments),
                         .command = arguments.texts("program"),
                         .sample = arguments.get<std::uint64_t>("sample"),
                         .seed = arguments.get<std::uint64_t>("seed"),
                         .all = arguments.has("all"),
                         .strict = arguments.has("strict"),
                         .case_time = arguments.find<std::chrono::milliseconds>("case-time"),
                         .case_memory_bytes = arguments.find<std::uint64_t>("case-memory"),
                         .variant = read_variant(arguments),
                         .trust = arguments.has("trust"),
                         .files = read_files(arguments)};
  if (question.command.empty() != arguments.has("source")) {
    throw InputError("check needs either a source file, or -- and a program to run");
  }
  if (question.all && arguments.has("sample")) throw InputError("--all and --sample exclude each other");
  if (arguments.has("marks")) {
    if (!question.command.empty()) throw InputError("--marks needs the pupils' source files, not a command");
    question.marked_cases = arguments.find<std::uint64_t>("cases").value_or(ExportQuestion().cases);
  } else if (arguments.has("cases")) {
    throw InputError("--cases sizes the test set of --marks; --sample says how many boards to run");
  }
  for (const char* output : {"save", "report", "marks"}) {
    if (const auto path = arguments.find<std::string>(output)) question.secrets.emplace_back(*path);
  }
  return question;
}

// A bad place is better known before the run, and a slip such as `--report a.cpp b.cpp` must not destroy
// a.cpp.
void prepare_page(const fs::path& page) {
  std::error_code missing;
  const bool is_page = page.extension() == ".html" || page.extension() == ".htm";
  if (page.empty() || fs::is_directory(page, missing) || (!is_page && fs::exists(page, missing))) {
    throw StorageError(contest::shown(page) +
                       ": --report needs a file to write, and replaces only an .html file");
  }
  if (page.has_parent_path()) contest::make_folders(page.parent_path());
}

// A folder of its own, which stays below the one that was asked for.
fs::path folder_of(const ProgramResult& program) {
  fs::path folder;
  for (const fs::path& part : fs::path(program.name).relative_path()) folder /= part == ".." ? "up" : part;
  return folder.concat(".cases");
}

class Grading {
 public:
  explicit Grading(Call& call)
      : call_(&call),
        question_(read_check(call.arguments)),
        language_(read_language(call.arguments)),
        reporter_(contest::rules_of(question_.problem, question_.variant), language_, call.control),
        folder_(call.arguments.find<std::string>("save")),
        page_(call.arguments.find<std::string>("report")) {
    if (const auto path = call.arguments.find<std::string>("marks")) marks_.emplace(*path);
    if (folder_) contest::make_folders(*folder_);
    if (page_) prepare_page(*page_);
  }

  void check_one(std::optional<fs::path> source) {
    question_.source = std::move(source);
    ProgramResult program;
    try {
      program.report = check_solution(question_, call_->control);
    } catch (const UnfinishedCheck& cut) {
      program = {.report = cut.report(), .error = cut.what(), .stopped = true};
    }
    if (call_->reply.is_text()) {
      call_->reply.write(as_text(reporter_.account(program)));
    } else {
      write_case_table(call_->reply, question_.problem, program);
    }
    if (question_.source) program.name = question_.source->string();
    conclude({program}, {});
  }

  void check_many(const std::vector<fs::path>& paths) {
    try {
      tell_of(check_class(question_, paths, call_->control));
    } catch (const InterruptedClass& cut) {
      tell_of(cut.report());
      throw;
    }
  }

 private:
  void tell_of(const ClassReport& report) {
    if (marks_) marks_->write(report);
    if (!report.skipped.empty()) {
      call_->note({reporter_.tell("skipped {} in no known language or for another problem, such as {}",
                                  "跳过了 {} 个不是本题源程序的文件，例如 {}",
                                  reporter_.counted(report.skipped.size(), "file"),
                                  contest::shown(report.skipped.front()))});
    }
    const Document overview = reporter_.overview(report);
    if (call_->reply.is_text()) {
      call_->reply.write(as_text(overview));
    } else {
      write_class_table(call_->reply, question_.problem, report);
    }
    conclude(report.programs, overview);
    for (const Pupil& pupil : report.pupils) {
      if (!marks_ || programs_to_mark(pupil, report).size() < 2) continue;
      call_->note({reporter_.tell("{} has several programs, and so no score: leave one, or name it {}",
                                  "{} 有多份程序，因此没有分数：请只留下一份，或者把它命名为 {}",
                                  text::escaped(pupil.name), to_string(question_.problem))});
      call_->status = Status::bad_input;
    }
  }

  // Only a class has an overview.
  void conclude(const std::vector<ProgramResult>& programs, const Document& overview) const {
    call_->reply.finish();
    if (page_) {
      std::vector<Section> sections;
      sections.reserve(programs.size());
      for (const ProgramResult& program : programs) sections.push_back(reporter_.section(program));
      contest::write_whole(*page_, as_html(overview, sections, language_));
    }
    if (folder_) save(programs, !overview.empty());
    set_status(programs);
  }

  // The verdicts are out, so the limit on the check no longer holds. One that was cut short must end soon.
  void save(const std::vector<ProgramResult>& programs, bool in_folders) const {
    support::Work work(std::ranges::any_of(programs, &ProgramResult::stopped)
                           ? Control{.time_limit = last_saving_time}
                           : Control{.stop = call_->control.stop});
    std::size_t saved = 0;
    try {
      for (const ProgramResult& program : programs) {
        if (program.report.faults.empty()) continue;
        save_cases(program.report.faults, in_folders ? *folder_ / folder_of(program) : *folder_, work.part());
        saved += program.report.faults.size();
      }
    } catch (const LimitError&) {
      return call_->note(
          {reporter_.tell("there was time to save only some of the failing cases in {}",
                          "时间只够把一部分未通过的测试点保存到 {}", contest::shown(*folder_))});
    }
    if (saved == 0) return;
    call_->note({reporter_.tell("saved {} in {}", "已把 {} 个未通过的测试点保存到 {}",
                                reporter_.counted(saved, "failing case"), contest::shown(*folder_))});
  }

  // As in a batch, an error outranks a limit.
  void set_status(const std::vector<ProgramResult>& programs) const {
    for (const ProgramResult& program : programs) {
      if (program.report.verdict != Verdict::accepted) call_->status = Status::fault;
    }
    if (const auto cut = std::ranges::find_if(programs, &ProgramResult::stopped); cut != programs.end()) {
      if (!call_->control.stop.stop_requested()) call_->note({cut->error});
      call_->status = Status::limit;
    }
    for (const ProgramResult& program : programs) {
      if (program.error.empty() || program.stopped) continue;
      call_->note({program.error});
      call_->status = Status::bad_input;
    }
  }

  Call* call_;
  CheckQuestion question_;
  Language language_;
  Reporter reporter_;
  std::optional<fs::path> folder_;
  std::optional<fs::path> page_;
  std::optional<MarkSheet> marks_;
};

void answer_check(Call& call) {
  require_checker();
  const std::vector<std::string>& names = call.arguments.texts("source");
  const std::vector<fs::path> paths(names.begin(), names.end());
  Grading grading(call);
  std::error_code missing;
  if (paths.size() > 1 || call.arguments.has("marks") ||
      (!paths.empty() && fs::is_directory(paths.front(), missing))) {
    grading.check_many(paths);
  } else {
    grading.check_one(paths.empty() ? std::nullopt : std::optional(paths.front()));
  }
}

}  // namespace

Question check_question() {
  return {
      .name = "check",
      .summary = "Test solutions to a contest problem, and name their likely mistakes",
      .description =
          "Give a source file, or -- and a command. Each case is one process. A fault is shown with "
          "the simplest failing input, and the exit status is 1. A folder, or several files, gives a row "
          "a program and then the mistakes that they share.\n"
          "Programs are isolated: each case runs in an empty folder, can write nowhere else, and has no "
          "network. This needs Linux. --time-limit and --memory limit the whole check, not a case.",
      .parameters = with_problem(
          {{.name = "source",
            .type = Type::path,
            .value = "SOURCE",
            .help = "C++, C, Pascal, Python or Java files, or folders of them",
            .repeatable = true,
            .positional = true},
           {"program", Type::program, "-- PROGRAM ARGS...", "A command to run instead"},
           {.name = "all", .help = "Run every Slide4 board: 411840 in the original"},
           {"sample", Type::natural, "N", "Slide4 boards to run after the compact suite", "1024"},
           seed_parameter("Picks the sample"),
           {.name = "strict", .help = "Make differences on what the statement leaves open faults"},
           {"save", Type::path, "DIR", "Write each failing case as .in and .out"},
           {"report", Type::path, "FILE", "Write one HTML page, with the failing boards drawn"},
           {"marks", Type::path, "FILE.csv", "Write a row a pupil, with a score from 0 to 100"},
           {"cases", Type::natural, "N", "Slide4 boards that the score counts, as for export (default: 100)"},
           files_parameter(),
           {.name = "trust", .help = "Run the programs without isolation, with your own rights"},
           language_parameter(),
           {"case-time", Type::duration, "TIME", "Time for each case (default: the judge's)"},
           {"case-memory", Type::bytes, "SIZE", "Memory for each case (default: the judge's)"}}),
      .examples =
          {"inarow check slide4 solution.cpp", "inarow check connect3 -- python3 solution.py",
           "inarow check slide4 class --files slide4 --marks marks.csv --lang zh --report class.html"},
      .local = true,
      .answer = answer_check};
}

}  // namespace inarow::request
