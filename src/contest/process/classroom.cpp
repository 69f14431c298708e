// Checks many programs on one suite, a program a thread.
#include <algorithm>
#include <atomic>
#include <utility>

#include "contest/process/check.hpp"
#include "contest/process/roster.hpp"

namespace inarow::contest {
namespace {

// What all the programs of a class share.
struct Classroom {
  Classroom(const CheckQuestion& asked, const Paths& given, std::size_t programs, support::Work& work)
      : question(asked), toolbox(asked, given, work), library(programs), suite(asked, work) {}

  void grade(const std::filesystem::path& source, const Control& share, ProgramResult& result) {
    CheckQuestion one = question;
    one.source = source;
    try {
      support::Work work(share);
      result.report = check_program(one, suite, toolbox, &library, work);
      result.stopped = false;
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      result.error = error.what();
      result.stopped = dynamic_cast<const LimitError*>(&error) != nullptr;
      if (const auto* cut = dynamic_cast<const UnfinishedCheck*>(&error)) result.report = cut->report();
    }
  }

  void grade_all(const Paths& sources, std::vector<ProgramResult>& results, support::Work& work) {
    const std::uint64_t case_memory = question.case_memory_bytes.value_or(suite.rules.memory_bytes());
    const auto at_once = static_cast<unsigned>(std::clamp<std::uint64_t>(
        work.memory_free() / case_memory, 1, std::min<std::size_t>(work.threads(), sources.size())));
    std::atomic<std::size_t> next = 0;
    work.stage("checking programs", sources.size());
    work.parallel_for(at_once, 1, [&](std::size_t /*begin*/, std::size_t /*end*/, unsigned /*worker*/) {
      for (std::size_t index = next++; index < sources.size(); index = next++) {
        Control share = work.part(at_once);
        share.threads = work.threads() / at_once;
        if (results[index].error.empty()) grade(sources[index], share, results[index]);
        work.advance();
      }
    });
  }

  CheckQuestion question;
  Toolbox toolbox;
  PrecompiledLibrary library;
  Suite suite;
};

std::vector<SharedMistake> shared_mistakes(const std::vector<ProgramResult>& programs, bool strict) {
  std::vector<SharedMistake> shared;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    for (const Mistake& mistake : likely_mistakes(programs[index].report)) {
      if (!strict && (mistake.id == "pass" || mistake.id == "start-untested")) continue;
      const auto known =
          std::ranges::find(shared, mistake.id, [](const SharedMistake& one) { return one.mistake.id; });
      SharedMistake& entry = known == shared.end() ? shared.emplace_back(SharedMistake{mistake}) : *known;
      if (entry.mistake.description.find(mistake.description) == std::string::npos) {
        entry.mistake.description += "; or " + mistake.description;
        entry.mistake.description_zh += "；或者" + mistake.description_zh;
      }
      entry.programs.push_back(index);
    }
  }
  std::erase_if(shared, [](const SharedMistake& one) { return one.programs.size() < 2; });
  std::ranges::sort(shared, {}, [](const SharedMistake& one) {
    return std::pair(-std::ssize(one.programs), one.mistake.id);
  });
  return shared;
}

}  // namespace
}  // namespace inarow::contest

namespace inarow {

ClassReport check_class(const CheckQuestion& question, std::span<const std::filesystem::path> paths,
                        const Control& control) {
  if (paths.empty()) throw InputError("give a folder, or the files to check");
  support::Work work(control);
  ClassReport report;
  const contest::Paths sources = contest::enrol(question, paths, report, work);
  contest::Classroom classroom(question, {paths.begin(), paths.end()}, sources.size(), work);
  for (ProgramResult& program : report.programs) program.stopped = program.error.empty();
  const auto conclude = [&](std::string_view cause_of_stop) {
    for (ProgramResult& program : report.programs) {
      if (program.stopped && program.error.empty()) program.error = cause_of_stop;
    }
    report.shared = contest::shared_mistakes(report.programs, question.strict);
    return std::move(report);
  };
  try {
    classroom.grade_all(sources, report.programs, work);
  } catch (const LimitError& error) {
    return conclude(error.what());
  } catch (const Interrupted& error) {
    throw InterruptedClass(conclude(error.what()));
  }
  return conclude("");
}

}  // namespace inarow
