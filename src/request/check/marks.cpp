#include "request/check/marks.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "contest/files.hpp"
#include "notation/text.hpp"
#include "request/check/reporter.hpp"
#include "request/check/tables.hpp"

namespace inarow::request {
namespace {

// Without the byte-order mark, Excel reads the file in the system's own code page.
constexpr std::string_view marks_header = "\xEF\xBB\xBFpupil,score,verdict,mistakes,program\n";

const std::filesystem::path& with_folder_made(const std::filesystem::path& path) {
  if (path.has_parent_path()) contest::make_folders(path.parent_path());
  return path;
}

// A spreadsheet would run =1+1, drop the zeros of 007, round a long student number, and take 3-12 for a date.
std::string name_field(const std::string& name) {
  const std::string shown = text::escaped(name);
  const std::string_view bare = text::trim(shown);
  const bool is_value = (!bare.empty() && !text::is_letter(bare.front()) &&
                         bare.find_first_not_of("0123456789 .,:/+-%$()eE") == std::string_view::npos) ||
                        text::equal_in_any_case(bare, "true") || text::equal_in_any_case(bare, "false");
  return csv_field(is_value || bare.find_first_of("=+-@") == 0 ? '\'' + shown : shown);
}

std::string marks_row(const Pupil& pupil, const ClassReport& report) {
  const std::vector<const ProgramResult*> programs = programs_to_mark(pupil, report);
  std::string names;
  for (const ProgramResult* program : programs)
    support::append(names, names.empty() ? "" : "; ", program->name);
  std::string result = programs.empty() ? "0,no program," : ",several programs,";
  if (programs.size() == 1) {
    const CheckReport& one = programs.front()->report;
    result = support::concat(one.score && !programs.front()->stopped ? std::to_string(*one.score) : "", ',',
                             scripted_verdict(*programs.front()), ',', mistake_ids(one));
  }
  return support::concat(name_field(pupil.name), ',', result, ',', name_field(names), '\n');
}

}  // namespace

std::vector<const ProgramResult*> programs_to_mark(const Pupil& pupil, const ClassReport& report) {
  std::vector<const ProgramResult*> all;
  std::vector<const ProgramResult*> meant;
  for (const std::size_t index : pupil.programs) {
    all.push_back(&report.programs[index]);
    if (mistake_ids(all.back()->report) != "other-problem") meant.push_back(all.back());
  }
  return meant.empty() ? all : meant;
}

MarkSheet::MarkSheet(const std::filesystem::path& path)
    : file_(with_folder_made(path), support::Replaceable{"a sheet of marks", [](std::string_view start) {
                                                           return start.starts_with(marks_header);
                                                         }}) {}

void MarkSheet::write(const ClassReport& report) {
  file_.write(marks_header);
  for (const Pupil& pupil : report.pupils) file_.write(marks_row(pupil, report));
  file_.commit();
}

}  // namespace inarow::request
