#include "contest/process/roster.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "contest/files.hpp"
#include "contest/process/toolchain.hpp"
#include "notation/text.hpp"

namespace inarow::contest {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code missing;
  return fs::is_directory(path, missing);
}

// What one pupil handed in.
struct HandIn {
  fs::path pupil;  // The folder, or the file less its extension.
  Paths files;
  bool is_folder = false;
};

class Registrar {
 public:
  Registrar(const CheckQuestion& question, ClassReport& report, support::Work& work)
      : question_(&question), report_(&report), work_(&work) {}

  // A folder that is given alone is a class. Among several, as in `class/*`, it is one pupil's if it looks
  // so, or if most of them do.
  void take(std::span<const fs::path> paths) {
    const auto looks_like_pupil = [&](const fs::path& path) {
      return paths.size() > 1 && is_folder(path) && is_one_pupil(path);
    };
    const bool all_pupils =
        2 * std::ranges::count_if(paths, looks_like_pupil) > std::ranges::count_if(paths, is_folder);
    for (const fs::path& path : paths) {
      if (!is_folder(path)) {
        take_file(path);
      } else if (all_pupils || looks_like_pupil(path)) {
        take_folder(path);
      } else {
        take_class(path);
      }
    }
  }

  // Programs are named from `base`, if there is one.
  Paths finish(const fs::path& base) {
    const bool by_problem = std::ranges::any_of(hand_ins_, [&](const HandIn& hand_in) {
      return std::ranges::any_of(hand_in.files,
                                 [&](const fs::path& file) { return fitness(hand_in, file) > loose; });
    });
    const auto name_of = [&](const fs::path& path) {
      return base.empty() ? path : path.lexically_relative(base);
    };
    std::map<fs::path, std::vector<std::size_t>> programs_of;
    Paths sources;
    for (const HandIn& hand_in : hand_ins_) {
      std::vector<std::size_t>& programs = programs_of[name_of(hand_in.pupil)];
      for (const fs::path& file : programs_in(hand_in, by_problem)) {
        programs.push_back(sources.size());
        sources.push_back(file);
        report_->programs.push_back({.name = name_of(file).string(), .error = objection_to(hand_in, file)});
      }
    }
    std::map<fs::path, int> namesakes;
    for (const auto& entry : programs_of) ++namesakes[entry.first.filename()];
    for (auto& [pupil, programs] : programs_of) {
      const fs::path name = namesakes[pupil.filename()] == 1 ? pupil.filename() : pupil;
      report_->pupils.push_back({name.string(), std::move(programs)});
    }
    return sources;
  }

 private:
  // How surely a file in a pupil's folder is the program for this problem.
  enum Fitness : std::uint8_t { unfit, in_some_folder, loose, in_its_folder, named_for_it };

  // A program that cannot be built must not be marked as none at all.
  [[nodiscard]] bool is_source(const fs::path& file) const {
    return kind_of_source(file) != SourceKind::unknown ||
           (question_->marked_cases && is_foreign_source(file));
  }

  [[nodiscard]] bool names_this_problem(const fs::path& name) const {
    return text::equal_in_any_case(name.string(), to_string(question_->problem)) ||
           (!name.empty() && text::equal_in_any_case(name.string(), question_->files));
  }

  [[nodiscard]] Fitness fitness(const HandIn& hand_in, const fs::path& file) const {
    if (!hand_in.is_folder) return loose;
    if (!is_source(file)) return unfit;
    if (names_this_problem(file.stem())) return named_for_it;
    const fs::path below = file.lexically_relative(hand_in.pupil).replace_extension();
    if (std::ranges::any_of(below, [&](const fs::path& part) { return names_this_problem(part); })) {
      return in_its_folder;
    }
    const auto names_other =
        [other = question_->problem == Problem::slide4 ? Problem::connect3 : Problem::slide4](
            const fs::path& part) { return text::equal_in_any_case(part.string(), to_string(other)); };
    if (std::ranges::any_of(below, names_other)) return unfit;
    return below.has_parent_path() ? in_some_folder : loose;
  }

  // Where the class has a folder a problem, a folder of any other name holds another problem.
  Paths programs_in(const HandIn& hand_in, bool by_problem) {
    Fitness needed = by_problem ? loose : in_some_folder;
    for (const fs::path& file : hand_in.files) {
      if (by_problem) needed = std::max(needed, fitness(hand_in, file));
    }
    Paths programs;
    for (const fs::path& file : hand_in.files) {
      (fitness(hand_in, file) >= needed ? programs : report_->skipped).push_back(file);
    }
    return programs;
  }

  // An archive can hold a link to a classmate's source, or to a file that the compiler's errors would show.
  static std::string objection_to(const HandIn& hand_in, const fs::path& file) {
    std::error_code missing;
    const fs::path target = fs::weakly_canonical(file, missing);
    if (!hand_in.is_folder || is_within(target, fs::canonical(hand_in.pupil))) return "";
    return shown(file) + ": it is a link to a file outside the pupil's folder";
  }

  // Archives made on a Mac hold a hidden twin of each file.
  [[nodiscard]] Paths visible_entries(const fs::path& folder) const {
    Paths entries;
    for (const fs::path& entry : fs::directory_iterator(folder)) {
      work_->poll();
      const std::string name = entry.filename().string();
      const auto is_this = [&](const fs::path& secret) {
        std::error_code missing;
        return fs::equivalent(entry, secret, missing);
      };
      if (name.starts_with('.') || name == "__MACOSX" || name == "__pycache__") continue;
      if (std::ranges::none_of(question_->secrets, is_this)) entries.push_back(entry);
    }
    std::ranges::sort(entries);
    return entries;
  }

  void add_files_below(const fs::path& folder, Paths& files) const {
    for (const fs::path& entry : visible_entries(folder)) {
      if (!is_folder(entry)) {
        files.push_back(entry);
      } else if (!fs::is_symlink(entry)) {
        add_files_below(entry, files);
      }
    }
  }

  [[nodiscard]] bool is_one_pupil(const fs::path& folder) const {
    Paths files;
    add_files_below(folder, files);
    return std::ranges::count_if(files, [&](const fs::path& file) { return is_source(file); }) <= 1 ||
           std::ranges::any_of(visible_entries(folder),
                               [&](const fs::path& entry) { return names_this_problem(entry.stem()); });
  }

  void take_class(const fs::path& folder) {
    for (const fs::path& entry : visible_entries(folder)) {
      if (is_folder(entry)) {
        take_folder(entry);
      } else if (is_source(entry)) {
        hand_ins_.push_back({fs::path(entry).replace_extension(), {entry}});
      } else {
        report_->skipped.push_back(entry);
      }
    }
  }

  // In `class/*/slide4/slide4.cpp`, the pupil is the last part that is not the problem.
  void take_file(const fs::path& file) {
    fs::path pupil = is_source(file) ? fs::path(file).replace_extension() : file;
    while (names_this_problem(pupil.filename()) && pupil.has_parent_path()) pupil = pupil.parent_path();
    hand_ins_.push_back({pupil, {file}});
  }

  void take_folder(const fs::path& folder) {
    HandIn hand_in{folder.has_filename() ? folder : folder.parent_path(), {}, true};
    add_files_below(hand_in.pupil, hand_in.files);
    hand_ins_.push_back(std::move(hand_in));
  }

  const CheckQuestion* question_;
  ClassReport* report_;
  support::Work* work_;
  std::vector<HandIn> hand_ins_;
};

}  // namespace

Paths enrol(const CheckQuestion& question, std::span<const fs::path> paths, ClassReport& report,
            support::Work& work) {
  try {
    Registrar registrar(question, report, work);
    registrar.take(paths);
    Paths sources = registrar.finish(paths.size() == 1 && is_folder(paths.front()) ? paths.front() : "");
    if (!sources.empty()) return sources;
  } catch (const fs::filesystem_error& error) {
    refuse_path(error.path1().empty() ? paths.front() : error.path1(), "read", error.code());
  }
  throw InputError(shown(paths.front()) + ": no .cpp, .c, .pas, .py or .java file for " +
                   std::string(to_string(question.problem)) + " is in it");
}

}  // namespace inarow::contest
