#include "contest/process/roster.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <set>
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

// Plainly a program, but of a kind that cannot be built here: `a.rs`, or Notepad's `a.cpp.txt`.
bool is_foreign_source(const fs::path& file) {
  return has_extension(file, {".cs", ".go", ".hs", ".js", ".kt", ".lua", ".php", ".rb", ".rs", ".scala"}) ||
         (has_extension(file, {".txt"}) && kind_of_source(file.stem()) != SourceKind::unknown);
}

bool is_archive(const fs::path& file) {
  return has_extension(file, {".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2", ".zst"});
}

// Whose file it is: `ann.cpp`, `ann.tar.gz` and `ann.cpp.zip` are Ann's.
fs::path owner_of(fs::path file) {
  if (!is_archive(file)) return file.replace_extension();
  while (is_archive(file) || kind_of_source(file) != SourceKind::unknown) file.replace_extension();
  return file;
}

// What one pupil handed in.
struct HandIn {
  fs::path pupil;  // The folder, or the file less its extension.
  Paths files;
  bool is_folder = false;

  [[nodiscard]] bool is_packed() const { return !is_folder && is_archive(files.front()); }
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
    const auto name_of = [&](const fs::path& path) {
      return base.empty() ? path : path.lexically_relative(base);
    };
    std::map<fs::path, std::vector<std::size_t>> programs_of;
    Paths sources;
    // An archive gives way to what has been unpacked beside it.
    hand_ins_.sort(
        [](const HandIn& one, const HandIn& other) { return !one.is_packed() && other.is_packed(); });
    for (const HandIn& hand_in : hand_ins_) {
      std::vector<std::size_t>& programs = programs_of[name_of(hand_in.pupil)];
      if (hand_in.is_packed() && !programs.empty()) {
        report_->skipped.push_back(hand_in.files.front());
        continue;
      }
      for (const fs::path& file : programs_in(hand_in)) {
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
  enum Fitness : std::uint8_t { unfit, packed, possible, in_its_folder, named_for_it };

  // A program that cannot be built must not be marked as none at all.
  [[nodiscard]] bool is_source(const fs::path& file) const {
    return kind_of_source(file) != SourceKind::unknown ||
           (question_->marked_cases && is_foreign_source(file));
  }

  [[nodiscard]] bool names_this_problem(const fs::path& name) const {
    return text::equal_in_any_case(name.string(), to_string(question_->problem)) ||
           (!name.empty() && text::equal_in_any_case(name.string(), question_->files));
  }

  // Any other folder may well hold this problem, as `src` or the wrapper that an archive leaves.
  [[nodiscard]] bool is_for_another_problem(const fs::path& pupil, const fs::path& below) const {
    const auto names_other =
        [other = question_->problem == Problem::slide4 ? Problem::connect3 : Problem::slide4](
            const fs::path& part) { return text::equal_in_any_case(part.string(), to_string(other)); };
    if (std::ranges::any_of(below, names_other)) return true;
    if (problem_folders_.empty() || !below.has_parent_path()) return false;
    return problem_folders_.contains(*below.begin()) ||
           (below.filename() == below.parent_path().filename() && below.filename() != pupil.filename());
  }

  [[nodiscard]] Fitness fitness(const HandIn& hand_in, const fs::path& file) const {
    if (!hand_in.is_folder) return possible;
    const fs::path below = file.lexically_relative(hand_in.pupil).replace_extension();
    const bool named =
        std::ranges::any_of(below, [&](const fs::path& part) { return names_this_problem(part); });
    if (!named && is_for_another_problem(hand_in.pupil, below)) return unfit;
    if (!is_source(file)) return question_->marked_cases && is_archive(file) ? packed : unfit;
    if (!named) return possible;
    return names_this_problem(file.stem()) ? named_for_it : in_its_folder;
  }

  Paths programs_in(const HandIn& hand_in) {
    Fitness needed = packed;
    for (const fs::path& file : hand_in.files) needed = std::max(needed, fitness(hand_in, file));
    Paths programs;
    for (const fs::path& file : hand_in.files) {
      (fitness(hand_in, file) >= needed ? programs : report_->skipped).push_back(file);
    }
    return programs;
  }

  // An archive can hold a link to a classmate's source, or to a file that the compiler's errors would show.
  static std::string objection_to(const HandIn& hand_in, const fs::path& file) {
    if (is_archive(file))
      return shown(file) + ": it is an archive; unpack it first, or move it away if it is no pupil's";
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
      } else if (is_source(entry) || (question_->marked_cases && is_archive(entry))) {
        hand_ins_.push_back({owner_of(entry), {entry}});
      } else {
        report_->skipped.push_back(entry);
      }
    }
  }

  // In `class/*/slide4/slide4.cpp`, the pupil is the last part that is not the problem.
  void take_file(const fs::path& file) {
    fs::path pupil = is_source(file) || is_archive(file) ? owner_of(file) : file;
    while (names_this_problem(pupil.filename()) && pupil.has_parent_path()) pupil = pupil.parent_path();
    hand_ins_.push_back({pupil, {file}});
  }

  void take_folder(const fs::path& folder) {
    HandIn hand_in{folder.has_filename() ? folder : folder.parent_path(), {}, true};
    add_files_below(hand_in.pupil, hand_in.files);
    std::set<fs::path> folders;
    for (const fs::path& entry : visible_entries(folder)) {
      if (is_folder(entry) && entry.filename() != hand_in.pupil.filename()) folders.insert(entry.filename());
    }
    if (std::ranges::any_of(folders, [&](const fs::path& name) { return names_this_problem(name); })) {
      problem_folders_.merge(folders);
    }
    hand_ins_.push_back(std::move(hand_in));
  }

  const CheckQuestion* question_;
  ClassReport* report_;
  support::Work* work_;
  std::list<HandIn> hand_ins_;
  std::set<fs::path> problem_folders_;  // Those of the pupils who keep a folder a problem.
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
