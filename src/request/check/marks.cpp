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

std::filesystem::path with_folder_made(const std::filesystem::path& path) {
  if (path.has_parent_path()) contest::make_folders(path.parent_path());
  return path;
}

// In lower case, with the full-width forms of Chinese keyboards as ASCII.
std::string folded(std::string_view utf8) {
  constexpr char32_t full_width_shift = 0xFEE0;
  std::string plain;
  while (!utf8.empty()) {
    const auto [code, bytes] = text::first_character(utf8);
    const std::string_view character = utf8.substr(0, std::max<std::size_t>(bytes, 1));
    const bool is_wide = code > full_width_shift + ' ' && code <= full_width_shift + '~';
    plain += is_wide ? std::string(1, static_cast<char>(code - full_width_shift)) : std::string(character);
    utf8.remove_prefix(character.size());
  }
  return text::lower_case(text::trim(plain));
}

// A spreadsheet would drop the zeros of 007, round a long student number, and take 3-12 or May 5 for a date.
bool reads_as_value(std::string name) {
  if (name == "true" || name == "false") return true;
  for (const std::string_view word :
       {"january",  "february", "march", "april", "june", "july", "august", "september", "october",
        "november", "december", "jan",   "feb",   "mar",  "apr",  "may",    "jun",       "jul",
        "aug",      "sept",     "sep",   "oct",   "nov",  "dec",  "年",     "月",        "日"}) {
    if (const std::size_t place = name.find(word); place != std::string::npos) name.erase(place, word.size());
  }
  return std::ranges::any_of(name, text::is_digit) && name.front() != 'e' &&
         name.find_first_not_of("0123456789 .,:/+-%$()e") == std::string::npos;
}

std::string name_field(const std::string& name) {
  const std::string shown = text::escaped(name);
  const std::string plain = folded(shown);
  const bool is_formula = plain.find_first_of("=+-@") == 0;
  return csv_field(is_formula || reads_as_value(plain) ? '\'' + shown : shown);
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
