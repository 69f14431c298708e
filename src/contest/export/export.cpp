// Lays a suite out as a judge wants it, and writes it without harm to what is already there.
#include <algorithm>

#include "contest/export/kattis.hpp"
#include "contest/export/test_set.hpp"
#include "contest/export/zip.hpp"
#include "contest/files.hpp"
#include "inarow/contest.hpp"
#include "inarow/errors.hpp"
#include "notation/text.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {
namespace {

namespace fs = std::filesystem;
using support::concat;

// Luogu wants one run of digits in a name, which rules out the problems' own names.
constexpr std::string_view case_prefix = "case";

std::vector<File> exported_files(const ExportQuestion& question, const TestSet& set, support::Work& work) {
  const bool kattis = question.format == JudgeFormat::kattis;
  std::vector<File> files =
      kattis ? kattis_files(set.edition, question.language, set.caught) : std::vector<File>();
  const std::size_t samples = set.setter->facts().samples.size();
  const std::size_t width = std::max<std::size_t>(std::to_string(set.cases.size()).size(), 3);
  const ProblemRules& rules = set.edition.rules;
  std::string limits;
  for (std::size_t index = 0; index < set.cases.size(); ++index) {
    work.poll();
    const std::string number = std::to_string(index + 1);
    std::string name = concat(case_prefix, std::string(width - number.size(), '0'), number);
    if (kattis) name.insert(0, index < samples ? "data/sample/" : "data/secret/");
    files.push_back({name + ".in", set.setter->input_text(set.cases[index].code)});
    files.push_back({name + (kattis ? ".ans" : ".out"), concat(set.cases[index].right, '\n')});
    support::append(limits, name, ".in:\n  timeLimit: ", rules.time_limit().count(),
                    "\n  memoryLimit: ", rules.memory_bytes() >> 10U, '\n');
  }
  if (question.format == JudgeFormat::luogu) files.push_back({"config.yml", limits});
  return files;
}

// Every file below `folder`, by its relative name, in order.
std::vector<std::string> files_below(const fs::path& folder, support::Work& work) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    work.poll();
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder).generic_string());
  }
  std::ranges::sort(names);
  return names;
}

bool is_case_name(const fs::path& name, JudgeFormat format) {
  const std::string stem = name.stem().string();
  const std::string folder = name.parent_path().generic_string();
  const bool kattis = format == JudgeFormat::kattis;
  return stem.starts_with(case_prefix) && stem.size() >= case_prefix.size() + 3 &&
         std::ranges::all_of(stem.substr(case_prefix.size()), text::is_digit) &&
         (name.extension() == ".in" || name.extension() == (kattis ? ".ans" : ".out")) &&
         (kattis ? folder == "data/sample" || folder == "data/secret" : folder.empty());
}

// Removes what only an earlier export can have written, and warns of everything else.
void tidy_up(const ExportQuestion& question, const std::vector<File>& files, Exported& result,
             support::Work& work) {
  std::vector<std::string> written;
  written.reserve(files.size());
  for (const File& file : files) written.push_back(file.name);
  std::ranges::sort(written);
  std::vector<File> ours;
  for (const Problem problem : {Problem::connect3, Problem::slide4}) {
    const Edition fullest{.rules = rules_of(problem), .strict = true};
    for (File& file : kattis_files(fullest, Language::chinese, wrong_solutions(fullest)))
      ours.push_back(std::move(file));
  }
  std::vector<std::string> foreign;
  for (const std::string& name : files_below(question.path, work)) {
    work.poll();
    if (std::ranges::binary_search(written, name)) continue;
    const bool in_package = std::ranges::find(ours, name, &File::name) != ours.end();
    if (is_case_name(name, question.format) || (in_package && question.format == JudgeFormat::kattis)) {
      fs::remove(question.path / name);
    } else {
      foreign.push_back(name);
    }
  }
  if (foreign.empty()) return;
  result.warnings.push_back(concat(shown(question.path), " still holds ",
                                   support::counted(foreign.size(), "other file"), ", such as ",
                                   shown(foreign.front())));
}

void warn_of_folder_name(const fs::path& folder, Exported& result) {
  const std::string name = fs::canonical(folder).filename().string();
  if (std::ranges::all_of(name, [](char c) { return text::is_digit(c) || (c >= 'a' && c <= 'z'); })) return;
  result.warnings.push_back(
      concat("Kattis takes only a-z and 0-9 in the name of a package; rename '", shown(name), "'"));
}

// Only a Kattis package has room for the statement and the solution. For the other judges they go beside the
// cases, where those differ from the original's: as STEM-statement.md and STEM-solution.cpp.
std::vector<fs::path> texts_beside(const ExportQuestion& question, const fs::path& stem) {
  const bool is_variant = !rules_of(question.problem, question.variant).is_original();
  const bool wanted = !question.files.empty() || (is_variant && question.format == JudgeFormat::luogu);
  if (!wanted || question.format == JudgeFormat::kattis) return {};
  return {fs::path(stem).concat("-statement.md"), fs::path(stem).concat("-solution.cpp")};
}

void require_free(const std::vector<fs::path>& paths, bool force) {
  for (const fs::path& path : paths) {
    if (force || !fs::exists(fs::symlink_status(path))) continue;
    throw StorageError(shown(path) + ": the file exists; --force replaces it");
  }
}

void write_texts(const std::vector<fs::path>& texts, const TestSet& set, Language language,
                 Exported& result) {
  if (texts.empty()) return;
  const Case sample = set.cases.front();
  write_whole(texts[0], statement_markdown(set.edition, language, set.setter->input_text(sample.code),
                                           concat(sample.right, '\n')));
  write_whole(texts[1], solution_source(set.edition));
  result.files.insert(result.files.end(), texts.begin(), texts.end());
}

Exported export_folder(const ExportQuestion& question, support::Work& work) {
  const fs::path& folder = question.path;
  if (fs::exists(folder) && !fs::is_directory(folder)) throw StorageError(shown(folder) + ": not a folder");
  const bool in_use = fs::exists(folder) && !fs::is_empty(folder);
  if (in_use && !question.force) {
    throw StorageError(shown(folder) + ": the folder is not empty; --force writes into it");
  }
  const fs::path name = folder.filename();
  const bool is_named = !name.empty() && name != "." && name != "..";
  const fs::path whole = fs::absolute(folder / "").lexically_normal().parent_path();
  const std::vector<fs::path> texts = texts_beside(question, is_named ? folder : whole);
  require_free(texts, question.force);
  const TestSet set = make_test_set(question, work);
  const std::vector<File> files = exported_files(question, set, work);
  Exported result{.warnings = set.warnings};
  work.stage("writing", files.size());
  for (const File& file : files) {
    work.poll();
    result.files.push_back(folder / file.name);
    write_small(result.files.back(), file.bytes);
    work.advance();
  }
  write_texts(texts, set, question.language, result);
  if (in_use) tidy_up(question, files, result, work);
  if (question.format == JudgeFormat::kattis) warn_of_folder_name(folder, result);
  return result;
}

Exported export_zip(const ExportQuestion& question, support::Work& work) {
  fs::path path = question.path;
  if (!path.has_filename() || fs::is_directory(path)) path /= concat(to_string(question.problem), ".zip");
  const std::vector<fs::path> texts = texts_beside(question, fs::path(path).replace_extension());
  require_free({path}, question.force);
  require_free(texts, question.force);
  const TestSet set = make_test_set(question, work);
  write_whole(path, make_zip(exported_files(question, set, work)));
  Exported result{.files = {path}, .warnings = set.warnings};
  write_texts(texts, set, question.language, result);
  return result;
}

}  // namespace
}  // namespace inarow::contest

namespace inarow {

void save_cases(std::span<const FailedCase> cases, const std::filesystem::path& folder,
                const Control& control) {
  support::Work work(control);
  work.stage("saving cases", cases.size());
  contest::make_folders(folder);
  for (const FailedCase& failure : cases) {
    work.poll();
    contest::write_small(folder / (failure.name + ".in"), failure.input);
    contest::write_small(folder / (failure.name + ".out"), failure.expected);
    work.advance();
  }
}

Exported export_tests(const ExportQuestion& question, const Control& control) {
  if (question.path.empty()) throw InputError("the path to write is empty");
  support::Work work(control);
  try {
    return question.format == JudgeFormat::luogu ? contest::export_zip(question, work)
                                                 : contest::export_folder(question, work);
  } catch (const std::filesystem::filesystem_error& error) {
    throw StorageError(support::concat(contest::shown(error.path1().empty() ? question.path : error.path1()),
                                       ": ", error.code().message()));
  }
}

}  // namespace inarow
