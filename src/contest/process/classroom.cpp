// Checks many programs on one suite, a program a thread.
#include <algorithm>
#include <atomic>
#include <utility>

#include "contest/files.hpp"
#include "contest/process/check.hpp"
#include "contest/process/precompiled.hpp"
#include "contest/process/toolchain.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

namespace fs = std::filesystem;

// Archives made on a Mac hold a hidden twin of each file.
std::vector<fs::path> visible_files_below(const fs::path& folder, support::Work& work) {
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator();
       ++entry) {
    work.poll();
    std::error_code unreadable;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(unreadable)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

// Gives `report` a row for each program, and returns their files.
std::vector<fs::path> enrol(std::span<const fs::path> paths, ClassReport& report, support::Work& work) {
  std::vector<fs::path> sources;
  for (const fs::path& path : paths) {
    if (std::error_code missing; !fs::is_directory(path, missing)) {
      sources.push_back(path);
      report.programs.push_back({path.string()});
      continue;
    }
    const std::size_t before = sources.size();
    for (const fs::path& file : visible_files_below(path, work)) {
      if (kind_of_source(file) == SourceKind::unknown) {
        report.skipped.push_back(file);
        continue;
      }
      sources.push_back(file);
      report.programs.push_back({(paths.size() == 1 ? file.lexically_relative(path) : file).string()});
    }
    if (sources.size() == before)
      throw InputError(shown(path) + ": no .cpp, .c, .pas, .py or .java file is in it");
  }
  return sources;
}

void grade(const CheckQuestion& question, const Suite& suite, support::Work& whole, const Control& share,
           ProgramResult& result) {
  try {
    whole.poll();
    support::Work work(share);
    result.report = check_program(question, suite, work);
    result.stopped = false;
  } catch (const Interrupted&) {
    throw;
  } catch (const Error& error) {
    result.error = error.what();
    result.stopped = dynamic_cast<const LimitError*>(&error) != nullptr;
    if (const auto* cut = dynamic_cast<const UnfinishedCheck*>(&error)) result.report = cut->report();
  }
}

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
  std::vector<std::filesystem::path> sources;
  try {
    sources = contest::enrol(paths, report, work);
  } catch (const std::filesystem::filesystem_error& error) {
    contest::refuse_path(error.path1().empty() ? paths.front() : error.path1(), "read", error.code().value());
  }
  contest::PrecompiledLibrary library(sources.size());
  contest::Suite suite(question, control);
  suite.library = &library;
  const std::uint64_t case_memory = question.case_memory_bytes.value_or(suite.rules.memory_bytes());
  const std::size_t at_once = std::clamp<std::uint64_t>(
      work.memory_free() / case_memory, 1, std::min<std::size_t>(work.threads(), sources.size()));
  // Each program's work polls that of the class, which keeps the deadline and reports the progress.
  const Control share{.threads = static_cast<unsigned>(work.threads() / at_once),
                      .memory_bytes = work.memory_free() / at_once,
                      .stop = control.stop,
                      .on_progress = [&](const Progress& /*progress*/) { work.poll(); }};
  for (ProgramResult& program : report.programs) program.stopped = true;
  std::atomic<std::size_t> next = 0;
  try {
    work.stage("checking programs", sources.size());
    work.parallel_for(at_once, 1, [&](std::size_t /*begin*/, std::size_t /*end*/, unsigned /*worker*/) {
      CheckQuestion one = question;
      for (std::size_t index = next++; index < sources.size(); index = next++) {
        one.source = sources[index];
        contest::grade(one, suite, work, share, report.programs[index]);
        work.advance();
      }
    });
  } catch (const LimitError& error) {
    for (ProgramResult& program : report.programs) {
      if (program.stopped && program.error.empty()) program.error = error.what();
    }
  }
  report.shared = contest::shared_mistakes(report.programs, question.strict);
  return report;
}

}  // namespace inarow
