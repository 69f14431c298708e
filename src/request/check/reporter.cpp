// The account of one program.
#include "request/check/reporter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "contest/problems/slide4_boards.hpp"
#include "notation/text.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

using support::concat;

constexpr std::size_t shown_output_bytes = 200;
constexpr std::size_t shown_explanations = 4;
constexpr std::size_t drawn_failures = 20;

Block code_block(std::string_view bytes, std::size_t most_lines) {
  Block block{BlockKind::code};
  for (const text::Line& line : text::split_lines(bytes)) {
    support::append(block.text, line.number > most_lines ? "..." : text::escaped(line.text), '\n');
    if (line.number > most_lines) break;
  }
  return block;
}

}  // namespace

std::string one_line_input(Problem problem, std::string_view input) {
  std::string line(text::trim(input));
  std::ranges::replace(line, '\n', problem == Problem::slide4 ? '/' : ' ');
  return line;
}

// The check may have used up its time or been stopped, and drawing takes next to none.
Reporter::Reporter(const contest::ProblemRules& rules, Language language, Control control)
    : rules_(rules), chinese_(language == Language::chinese), control_(std::move(control)) {
  control_.time_limit.reset();
  control_.stop = {};
}

std::string Reporter::counted(std::uint64_t count, std::string_view noun) const {
  return chinese_ ? std::to_string(count) : support::counted(count, noun);
}

std::string Reporter::name_of(Verdict verdict) const {
  constexpr std::array names{"通过",       "答案错误", "超出时间限制", "超出内存限制",
                             "运行时错误", "输出超限", "编译错误"};
  return tell(to_string(verdict), names.at(static_cast<std::size_t>(verdict)));
}

std::string Reporter::verdict_of(const ProgramResult& program) const {
  if (program.error.empty() || !program.report.faults.empty()) return name_of(program.report.verdict);
  return program.stopped ? tell("unknown", "未测完") : tell("error", "无法评测");
}

Document Reporter::account(const ProgramResult& program) const {
  const CheckReport& report = program.report;
  const bool warns = report.faults.empty() && (!report.warnings.empty() || !report.cautions.empty());
  Document out{
      {BlockKind::title,
       tell("{}: {}{}", "{}：{}{}", program.name.empty() ? to_string(rules_) : text::escaped(program.name),
            verdict_of(program), warns ? tell(", with warnings", "，但有警告") : "")}};
  if (report.verdict == Verdict::compile_error) {
    if (!report.standard.empty()) {
      out.push_back(
          {BlockKind::line, tell("It compiles under none of the standards tried. As {}:",
                                 "在试过的各个语言标准下都无法编译。按 {} 编译的信息：", report.standard)});
    }
    out.push_back(code_block(report.compiler_output, 40));
    for (const Caution caution : report.cautions)
      out.push_back({BlockKind::paragraph, caution_text(caution, report)});
    return out;
  }
  if (report.cases_planned == 0) {
    out.push_back(code_block(program.error, 4));
    return out;
  }
  add_summary(out, program);
  if (!report.faults.empty()) {
    out.push_back({BlockKind::paragraph, tell("Simplest failing input:", "最简单的出错输入：")});
    add_failure(out, report.faults.front());
    add_explanations(out, report);
  }
  if (report.crash) add_crash(out, *report.crash);
  add_open_point(out, report, OpenPoint::starting_line);
  add_open_point(out, report, OpenPoint::passing);
  if (report.faults.empty() && !report.explanations.empty()) add_explanations(out, report);
  for (const Caution caution : report.cautions)
    out.push_back({BlockKind::paragraph, caution_text(caution, report)});
  if (!text::trim(report.compiler_warnings).empty()) {
    out.push_back({BlockKind::paragraph, tell("The compiler's warnings:", "编译器的警告：")});
    out.push_back(code_block(report.compiler_warnings, 24));
  }
  return out;
}

Section Reporter::section(const ProgramResult& program) const {
  const std::vector<FailedCase>& faults = program.report.faults;
  const std::size_t drawn = std::min(faults.size(), drawn_failures);
  Section section{account(program), program.error.empty() && program.report.verdict == Verdict::accepted,
                  tell("More failing inputs ({} in all)", "更多出错的输入（共 {} 个）", faults.size())};
  for (std::size_t index = 1; index < drawn; ++index) {
    section.more.push_back({BlockKind::title, tell("Failing input {}", "第 {} 个出错的输入", index + 1)});
    add_failure(section.more, faults[index]);
  }
  if (drawn == faults.size()) return section;
  section.more.push_back(
      {BlockKind::paragraph, tell("The other {}, with the right answer and the program's:",
                                  "其余 {} 个输入、正确答案和程序的输出：", faults.size() - drawn)});
  Block& rest = section.more.emplace_back(Block{BlockKind::code});
  for (const FailedCase& failure : std::span(faults).subspan(drawn)) {
    support::append(rest.text, one_line_input(rules_.problem, failure.input), "  ",
                    text::trim(failure.expected), "  ", actual(failure), '\n');
  }
  return section;
}

std::string Reporter::tally(const CheckReport& report) const {
  std::string line =
      tell("Ran {} of the {} possible: {} right", "运行了 {} 个测试点（可能的输入共 {} 个）：{} 个正确",
           counted(report.cases_run, "case"), report.possible_inputs,
           report.cases_run - report.faults.size() - report.warnings.size());
  if (!report.warnings.empty())
    line += tell(", {} open to argument", "，{} 个有争议", report.warnings.size());
  std::string kinds;
  for (const Verdict verdict : {Verdict::wrong_answer, Verdict::run_time_error, Verdict::time_limit,
                                Verdict::memory_limit, Verdict::output_limit}) {
    const auto count = std::ranges::count(report.faults, verdict, &FailedCase::verdict);
    if (count == 0) continue;
    support::append(kinds, kinds.empty() ? "" : tell(", ", "，"),
                    tell("{}: {}", "{} {} 个", name_of(verdict), count));
  }
  if (!kinds.empty()) line += tell(", {} failed ({})", "，{} 个未通过（{}）", report.faults.size(), kinds);
  return line + tell(".", "。");
}

void Reporter::add_summary(Document& out, const ProgramResult& program) const {
  const CheckReport& report = program.report;
  const auto add = [&](std::string line) { out.push_back({BlockKind::line, std::move(line)}); };
  const std::uint64_t skipped = report.cases_planned - report.cases_run;
  add(tally(report));
  if (program.stopped) {
    add(tell("The check as a whole reached its limit, with {} still to run.",
             "整个检查达到了时间或内存上限，还有 {} 个测试点没有运行。", counted(skipped, "case")));
  } else if (skipped > 0) {
    add(tell("Skipped {}, because the program kept reaching a limit.",
             "程序多次超限，因此跳过了 {} 个测试点。", skipped));
  } else if (report.faults.empty() && report.cases_run < report.possible_inputs) {
    add(!rules_.slides() || contest::can_survey(rules_)
            ? tell("The other inputs are untested; --all runs them.",
                   "其余输入没有测试；加上 --all 可以全部运行。")
            : tell("The other inputs are untested, and too many to run; a larger --sample runs more.",
                   "其余输入没有测试，且多得无法全部运行；加大 --sample 可以多运行一些。"));
  }
  add(tell("Each case had {} ms and {}. The slowest used {} ms of processor time.",
           "每个测试点限时 {} ms，内存限制 {}。最慢的一个用了 {} ms 的处理器时间。", report.case_time.count(),
           support::describe_bytes(report.case_memory_bytes), report.slowest.count()));
  if (!report.standard.empty()) add(tell("Compiled as {}.", "按 {} 编译。", report.standard));
  if (report.verdict == Verdict::time_limit || report.verdict == Verdict::memory_limit) {
    add(tell("--case-time and --case-memory change those limits.",
             "可以用 --case-time 和 --case-memory 修改限制。"));
  }
  if (report.cases_leaving_processes == 0) return;
  add(tell("The program left processes behind in {}. They were ended.",
           "程序在 {} 个测试点中留下了未结束的进程，已将它们终止。",
           counted(report.cases_leaving_processes, "case")));
}

// A number stands bare, and anything else in quotes.
std::string Reporter::actual(const FailedCase& failure) const {
  std::string output(text::trim(failure.output));
  if (failure.output.empty()) {
    output = tell("nothing", "没有输出");
  } else if (output.empty() || output.size() >= 20 || !std::ranges::all_of(output, text::is_digit)) {
    output = concat('"', text::escaped(failure.output.substr(0, shown_output_bytes)), '"',
                    failure.output.size() > shown_output_bytes ? "..." : "");
  }
  if (failure.detail.empty()) return output;
  return tell("{}, then {}: {}", "{}，随后{}：{}", output, name_of(failure.verdict),
              pick(failure.detail, failure.detail_zh));
}

void Reporter::add_failure(Document& out, const FailedCase& failure) const {
  out.push_back({BlockKind::input, failure.input});
  if (rules_.slides()) out.back().frames.push_back({parse_board(failure.input)});
  out.push_back({BlockKind::line, tell("Expected: {}", "正确答案：{}", text::trim(failure.expected))});
  out.push_back({BlockKind::line, tell("Actual:   {}", "实际输出：{}", actual(failure))});
  if (!failure.error_output.empty()) {
    out.push_back({BlockKind::line, tell("Standard error:", "标准错误输出：")});
    out.push_back(code_block(failure.error_output, 12));
  }
  if (rules_.slides()) {
    add_slides(out, parse_board(failure.input));
  } else if (text::trim(failure.expected) != "0") {
    add_game(out, failure.input);
  }
}

void Reporter::add_slides(Document& out, Board board) const {
  const auto solution = shortest({.board = board, .connect = rules_.connect}, control_);
  if (!solution) return;
  out.push_back({BlockKind::paragraph,
                 solution->moves.empty()
                     ? tell("The board starts with a line:", "初始棋盘上已经连成一线：")
                     : tell("The right moves (row 1 is the bottom):", "正确的走法（最下面是第 1 行）：")});
  std::vector<Frame> frames;
  for (const Slide& move : solution->moves) {
    board = after_slide(board, move);
    std::string way = move.from.column < move.to.column ? tell("right", "右") : tell("left", "左");
    if (move.from.row != move.to.row)
      way = move.from.row < move.to.row ? tell("up", "上") : tell("down", "下");
    frames.push_back(
        {board,
         tell("{}. {} slides {} from row {}, column {}", "{}. {}向{}移，起点是第 {} 行第 {} 列",
              frames.size() + 1, move.colour == Colour::black ? tell("black", "黑子") : tell("white", "白子"),
              way, move.from.row, move.from.column),
         {},
         move});
  }
  if (frames.empty()) frames.push_back({board});
  frames.back().marked = solution->line;
  out.push_back({.kind = BlockKind::moves, .frames = std::move(frames)});
}

void Reporter::add_game(Document& out, std::string_view input) const {
  const auto show = [&](const Position& position) {
    DropGame game(rules_.size, rules_.connect);
    std::vector<Cell> last;
    for (const Cell cell : position.moves) last = {game.play(cell.column)};
    out.push_back({BlockKind::paragraph,
                   tell("One board that counts, after stones in columns {}, with the last one marked:",
                        "一个应当计入的棋盘（依次落子的列是 {}，最后一子已标出）：", to_string(game))});
    out.push_back({.kind = BlockKind::board, .frames = {{game.board(), "", last}}});
  };
  sample_positions(contest::read_connect3(rules_, input), {.with_games = true}, show, control_);
}

void Reporter::add_crash(Document& out, const CrashSite& crash) const {
  out.push_back({BlockKind::paragraph,
                 tell("Run again on {} under the sanitizers: {}", "用 sanitizer 重新运行 {}，发现：{}",
                      one_line_input(rules_.problem, crash.input), text::escaped(crash.finding))});
  if (crash.line == 0) return;
  out.push_back(
      {BlockKind::code, tell("line {}: {}", "第 {} 行：{}", crash.line, text::printable(crash.code, 200))});
}

void Reporter::add_mistakes(Document& out, const Explanation& explanation) const {
  for (const Mistake& mistake : explanation.mistakes) {
    out.push_back({BlockKind::item, pick(mistake.description, mistake.description_zh)});
    out.push_back({BlockKind::cure, tell("Cure: {}", "改法：{}", pick(mistake.cure, mistake.cure_zh))});
  }
}

void Reporter::add_explanations(Document& out, const CheckReport& report) const {
  const std::vector<Explanation>& all = report.explanations;
  if (report.nearest) {
    out.push_back(
        {BlockKind::paragraph,
         tell("No known mistake fits exactly. The nearest (gives the program's answers on {} of {}):",
              "没有完全吻合的已知错误。最接近的是（与程序的输出一致的测试点有 {} 个，共 {} 个）：",
              report.nearest->cases_matched, counted(report.cases_run, "case"))});
    add_mistakes(out, *report.nearest);
  } else if (all.empty()) {
    out.push_back({BlockKind::paragraph,
                   report.cases_run < report.cases_planned
                       ? tell("No known mistake can be named from the cases that ran.",
                              "根据已运行的测试点，无法判断是哪种已知错误。")
                       : tell("No known mistake, alone or combined with others, fits these answers.",
                              "这些输出不符合任何已知错误或它们的组合。")});
  }
  const std::string first =
      report.faults.empty() ? tell("Likely cause", "可能的原因") : tell("Likely mistake", "可能的错误");
  if (!all.empty() && all.front().cases_matched == 0) {
    out.push_back({BlockKind::paragraph, tell("The cause:", "原因：")});
    return add_mistakes(out, all.front());
  }
  for (std::size_t index = 0; index < std::min(all.size(), shown_explanations); ++index) {
    out.push_back({index == 0 ? BlockKind::paragraph : BlockKind::line,
                   tell("{} (gives the program's answers on {}):", "{}（在 {} 个测试点上与程序的输出一致）：",
                        index == 0 ? first : tell("Or", "或者"), counted(all[index].cases_matched, "case"))});
    add_mistakes(out, all[index]);
  }
  if (all.size() <= shown_explanations) return;
  out.push_back({BlockKind::line, tell("Or {} more: see --format json.", "另有 {} 种可能，见 --format json。",
                                       all.size() - shown_explanations)});
}

void Reporter::add_open_point(Document& out, const CheckReport& report, OpenPoint point) const {
  const auto first = std::ranges::find(report.warnings, point, &FailedCase::open_point);
  if (first == report.warnings.end()) return;
  const bool lined = point == OpenPoint::starting_line;
  out.push_back(
      {BlockKind::paragraph, tell("Warning: the answers differ on {} of the boards that {}.",
                                  "警告：有 {} 个棋盘的答案不同，这些棋盘{}。",
                                  std::ranges::count(report.warnings, point, &FailedCase::open_point),
                                  lined ? tell("start with a line", "一开始就已连成一线")
                                        : tell("have a shorter solution if a colour with no move passes",
                                               "在无棋可走的一方可以跳过回合时有更短的解"))});
  out.push_back({BlockKind::line,
                 tell("{} --strict makes this a fault.", "{}加上 --strict 则判为错误。",
                      lined ? tell("The statement does not say what such a board gives. Here it gives 0.",
                                   "题面没有说明这时的答案，这里取 0。")
                            : tell("The statement does not say whether it may. Here it may not.",
                                   "题面没有说明能否跳过，这里规定不能。"))});
  out.push_back({BlockKind::code, tell("{}: expected {}, actual {}", "{}：正确答案 {}，实际输出 {}",
                                       one_line_input(rules_.problem, first->input),
                                       text::trim(first->expected), actual(*first))});
}

std::string Reporter::caution_text(Caution caution, const CheckReport& report) const {
  switch (caution) {
    case Caution::over_judge_time:
      return tell(
          "Warning: a case took more than the judge's {} ms. Luogu gives Python and Java no extra time.",
          "警告：有测试点的用时超过了原题的 {} ms。洛谷不为 Python 和 Java 放宽时间限制。",
          rules_.time_limit().count());
    case Caution::over_judge_memory:
      return tell("Warning: a case took more than the judge's {}. Luogu gives Java no extra memory.",
                  "警告：有测试点的内存超过了原题的 {}。洛谷不为 Java 放宽内存限制。",
                  support::describe_bytes(rules_.memory_bytes()));
    case Caution::class_not_main:
      return tell("Warning: Luogu needs the class to be called Main, and in no package.",
                  "警告：洛谷要求类名是 Main，并且不能放在包里。");
    case Caution::leading_space:
      return tell("Warning: white space comes before the answer. Luogu ignores it only at the end of a line.",
                  "警告：答案前面有空格或空行。洛谷只忽略行末的空格和文末的换行。");
    case Caution::optimize_pragma:
      return tell("Warning: Luogu refuses a source that has #pragma GCC optimize. Take it out.",
                  "警告：洛谷不接受含有 #pragma GCC optimize 的程序，请删去。");
    case Caution::breaks_on_crlf:
      return tell(
          "Warning: the program fails when lines end in CRLF, as a judge's data may. Skip all white space, "
          "as scanf(\" %c\") and cin do.",
          "警告：输入的换行符是 CRLF 时程序会出错，而评测数据可能如此。请像 scanf(\" %c\") 或 cin "
          "那样跳过所有空白字符。");
    case Caution::not_utf8:
      return tell(
          "The source is not in UTF-8, which the compiler needs even in comments. Save it as UTF-8. If it is "
          "in GBK, as from Chinese Windows, iconv -f GBK -t UTF-8 converts it; javac -encoding GBK, or a "
          "first "
          "line # coding: gbk in Python, takes it as it is.",
          "源文件不是 UTF-8 编码，即使只在注释里也无法编译。请另存为 UTF-8。如果是中文 Windows 的 GBK 编码，"
          "可以用 iconv -f GBK -t UTF-8 转换；也可以用 javac -encoding GBK 编译，或者在 Python 第一行写 # "
          "coding: gbk。");
    default:
      return tell(
          "Warning: the answers depend on the language standard, and {} does best. Choose it on the judge.",
          "警告：程序的输出与语言标准有关，按 {} 编译的结果最好。提交时请选择这个标准。", report.standard);
  }
}

}  // namespace inarow::request
