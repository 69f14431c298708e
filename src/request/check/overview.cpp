// The account of a class.
#include <algorithm>

#include "notation/text.hpp"
#include "request/check/reporter.hpp"

namespace inarow::request {

std::string failing_input(Problem problem, const CheckReport& report) {
  return report.faults.empty() ? "" : one_line_input(problem, report.faults.front().input);
}

std::string mistake_ids(const CheckReport& report) {
  std::string ids;
  for (const Mistake& mistake : likely_mistakes(report))
    support::append(ids, ids.empty() ? "" : "+", mistake.id);
  return ids;
}

Document Reporter::overview(const ClassReport& report) const {
  const auto name = [](const ProgramResult& program) { return text::escaped(program.name); };
  Block table{.kind = BlockKind::table,
              .rows = {{tell("program", "程序"), tell("verdict", "结果"), tell("cases", "测试点"),
                        tell("failed", "未通过"), tell("mistakes", "错误"), tell("input", "出错的输入")}}};
  Document remarks;
  std::size_t accepted = 0;
  for (const ProgramResult& program : report.programs) {
    const CheckReport& one = program.report;
    accepted += program.error.empty() && one.verdict == Verdict::accepted ? 1 : 0;
    table.rows.push_back(
        {name(program), verdict_of(program), std::to_string(one.cases_run), std::to_string(one.faults.size()),
         mistake_ids(one) + (one.nearest && !one.faults.empty() ? tell(" (nearest)", "（最接近）") : ""),
         failing_input(rules_.problem, one)});
    for (const Caution caution : one.cautions) {
      remarks.push_back({remarks.empty() ? BlockKind::paragraph : BlockKind::line,
                         tell("{}: {}", "{}：{}", name(program), caution_text(caution, one))});
    }
  }
  std::string absent;
  for (const Pupil& pupil : report.pupils) {
    if (pupil.programs.empty())
      support::append(absent, absent.empty() ? "" : tell(", ", "、"), text::escaped(pupil.name));
  }
  if (!absent.empty())
    remarks.push_back({BlockKind::paragraph, tell("No program: {}", "没有程序：{}", absent)});
  Document out{
      {BlockKind::title, tell("{}: {}, {} accepted", "{}：共 {} 份程序，{} 份通过", to_string(rules_),
                              counted(report.programs.size(), "program"), accepted)},
      table,
      {BlockKind::paragraph,
       report.shared.empty() ? tell("No two programs share a known mistake.", "没有发现多人共有的已知错误。")
                             : tell("Mistakes that the class shares:", "多人共有的错误：")}};
  for (const auto& [mistake, programs] : report.shared) {
    std::string names;
    for (const std::size_t index : programs) {
      support::append(names, names.empty() ? "" : tell(", ", "、"), name(report.programs[index]));
    }
    out.push_back(
        {BlockKind::item, tell("{}: {} ({} programs: {})", "{}：{}（{} 份程序：{}）", mistake.id,
                               pick(mistake.description, mistake.description_zh), programs.size(), names)});
    out.push_back({BlockKind::cure, tell("Cure: {}", "改法：{}", pick(mistake.cure, mistake.cure_zh))});
  }
  out.insert(out.end(), remarks.begin(), remarks.end());
  return out;
}

}  // namespace inarow::request
