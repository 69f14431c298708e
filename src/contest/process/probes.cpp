#include "contest/process/probes.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

using support::concat;

constexpr std::size_t most_ways_tried = 6;
constexpr std::size_t crlf_cases = 4;

// The values of `Program::files` to try: each NAME of a "NAME.in" in the texts, the problem's, and none.
std::vector<std::string> ways_to_try(std::initializer_list<std::string_view> texts, Problem problem) {
  std::vector<std::string> ways{"", std::string(to_string(problem))};
  for (const std::string_view text : texts) {
    for (std::size_t end = text.find(".in"); end < text.size(); end = text.find(".in", end + 1)) {
      if (end + 3 < text.size() && is_file_name_letter(text[end + 3])) continue;
      std::size_t start = end;
      while (start > 0 && end - start < longest_file_name && is_file_name_letter(text[start - 1])) --start;
      const std::string name(text.substr(start, end - start));
      if (ways.size() < most_ways_tried && std::ranges::find(ways, name) == ways.end()) ways.push_back(name);
    }
  }
  return ways;
}

// Each has another answer, so that no constant passes.
bool solves(Problem problem, const Program& program, support::Work& work) {
  const auto inputs = problem == Problem::connect3
                          ? std::vector<std::string>{"2\n2 3\n", "3\n4 4\n"}
                          : std::vector<std::string>{"BWBO\nWBWB\nBWBW\nWBWO\n", "OOBB\nBWWB\nWWBB\nBWWW\n"};
  return std::ranges::all_of(inputs, [&](const std::string& input) {
    const auto printed = number_from(program, input, work);
    return printed && concat(*printed, '\n') == answer_problem(problem, input, {}, work.part()).output;
  });
}

Mistake wrong_way(const std::string& used, const std::string& asked) {
  if (used.empty()) {
    return make_mistake(
        "no-files",
        {concat("the program uses standard input and output, not ", asked, ".in and ", asked, ".out"),
         concat("程序使用标准输入输出，而不是 ", asked, ".in 和 ", asked, ".out")});
  }
  return make_mistake(
      asked.empty() ? "uses-files" : "file-name",
      {concat("the program reads ", used, ".in and writes ", used, ".out, which needs --files ", used),
       concat("程序读 ", used, ".in、写 ", used, ".out，需要加上 --files ", used)});
}

// The commonest way to score 0 where files are used: "slide.in", "Slide4.out" or "D:\\slide4.in".
std::optional<Mistake> misspelt_file(std::string_view source, const std::string& files) {
  const auto has = [&](const std::string& part) { return source.find(part) != std::string_view::npos; };
  if (files.empty() || has({'\0'})) return std::nullopt;  // a binary has no quotes to go by
  for (const std::string suffix : {".in", ".out"}) {
    for (const char quote : {'"', '\''}) {
      const std::string right = concat(files, suffix, quote);
      if (!has(suffix + quote) || has(quote + right) || has("./" + right)) continue;
      const std::size_t end = source.find(suffix + quote);
      const std::size_t start = source.rfind(quote, end) + 1;
      if (start == 0 || start == end) continue;  // the name is put together from parts
      const std::string used = text::printable(source.substr(start, end - start), 80) + suffix;
      return make_mistake("file-name", {concat("the program opens ", used, ", not ", files, suffix),
                                        concat("程序打开的是 ", used, "，而不是 ", files, suffix)});
    }
  }
  return std::nullopt;
}

// From "runtime error: index 9 out of bounds", or "AddressSanitizer: heap-buffer-overflow on address 0x60".
std::string_view finding_in(std::string_view report) {
  for (const std::string_view label : {"runtime error: ", "ERROR: AddressSanitizer: "}) {
    const std::size_t start = report.find(label);
    if (start == std::string_view::npos) continue;
    report.remove_prefix(start + label.size());
    return report.substr(0, std::min(report.find('\n'), report.find(" on ")));
  }
  return {};
}

// The innermost frame that is in the source itself.
std::uint64_t line_in(std::string_view report, const std::filesystem::path& source) {
  const std::string label = source.filename().string() + ':';
  for (std::size_t place = report.find(label); place != std::string_view::npos;
       place = report.find(label, place + 1)) {
    const bool whole_name =
        place == 0 || std::string_view("/ \n").find(report[place - 1]) != std::string_view::npos;
    const std::string_view rest = report.substr(place + label.size());
    std::uint64_t line = 0;
    std::from_chars(rest.data(), rest.data() + rest.size(), line);
    if (whole_name && line > 0) return line;
  }
  return 0;
}

}  // namespace

std::optional<Mistake> find_misfit(const Program& program, std::string_view text, const Suite& suite,
                                   const CheckReport& report, support::Work& work) {
  if (2 * report.faults.size() <= report.cases_run) return std::nullopt;
  const FailedCase& first = report.faults.front();
  const Problem other = suite.rules.slides() ? Problem::connect3 : Problem::slide4;
  const auto other_problem = [&] {
    return make_mistake("other-problem",
                        {concat("the program solves ", to_string(other), ", the other problem"),
                         concat("这个程序解的是另一道题 ", to_string(other))});
  };
  if (solves(other, program, work)) return other_problem();
  if (!first.output.empty()) return std::nullopt;
  for (const std::string& way : ways_to_try({first.error_output, text}, suite.rules.problem)) {
    if (way == program.files) continue;
    Program changed = program;
    changed.files = way;
    if (way == to_string(other) && solves(other, changed, work)) return other_problem();
    if (number_from(changed, first.input, work)) return wrong_way(way, program.files);
  }
  return misspelt_file(text, program.files);
}

bool breaks_on_crlf(const Program& program, const Suite& suite, const CheckReport& report,
                    support::Work& work) {
  std::vector<Case> passed(suite.cases.begin(),
                           suite.cases.begin() + static_cast<std::ptrdiff_t>(suite.compact));
  std::erase_if(passed, [&](Case input) {
    return input.right == 0 ||
           std::ranges::count(report.warnings, suite.setter->file_name(input), &FailedCase::name) != 0;
  });
  const std::size_t count = std::min(crlf_cases, passed.size());
  for (std::size_t index = 0; index < count; ++index) {
    const Case input = passed[index * passed.size() / count];
    std::string text;
    for (const char c : suite.setter->input_text(input.code)) text += c == '\n' ? "\r\n" : std::string(1, c);
    if (number_from(program, text, work) != input.right) return true;
  }
  return false;
}

std::optional<CrashSite> locate_crash(Program sanitized, const std::filesystem::path& source,
                                      std::string_view code, const std::string& input, support::Work& work) {
  sanitized.limits.time = 10 * sanitized.limits.time + std::chrono::seconds(5);
  sanitized.limits.memory_bytes = std::min(sanitized.limits.memory_bytes, std::uint64_t{1} << 40U) * 4;
  // Frames without their functions' names, which for templates would fill all that is kept.
  sanitized.environment.insert(
      sanitized.environment.end(),
      {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:stack_trace_format=%S",
       "UBSAN_OPTIONS=print_stacktrace=1:stack_trace_format=%S"});
  const auto reply = run_once(sanitized, input, work);
  CrashSite site{input, std::string(finding_in(error_of(*reply))), line_in(error_of(*reply), source)};
  if (site.finding.empty()) return std::nullopt;
  for (const text::Line& line : text::split_lines(code)) {
    if (line.number == site.line) site.code = text::trim(line.text.substr(0, line.text.find('\r')));
  }
  return site;
}

}  // namespace inarow::contest
