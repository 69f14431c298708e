#include "request/check/tables.hpp"

#include "notation/text.hpp"
#include "request/check/reporter.hpp"

namespace inarow::request {
namespace {

// JSON has escapes of its own, and CSV has none.
std::string raw_cell(const Reply& reply, const std::string& bytes) {
  return reply.format() == Format::json ? bytes : text::escaped(bytes);
}

Json mistake_json(const Mistake& mistake) {
  return Json::object({{"id", mistake.id}, {"description", mistake.description}, {"cure", mistake.cure}});
}

Json explanation_json(const Explanation& explanation) {
  Json mistakes = Json::array();
  for (const Mistake& mistake : explanation.mistakes) mistakes.push_back(mistake_json(mistake));
  return Json::object({{"mistakes", mistakes}, {"cases_matched", BigCount(explanation.cases_matched)}});
}

// What only some programs have is left out for the others.
Json summary_json(const ProgramResult& program) {
  const CheckReport& report = program.report;
  Json summary = Json::object({{"verdict", scripted_verdict(program)},
                               {"cases_run", BigCount(report.cases_run)},
                               {"cases_planned", BigCount(report.cases_planned)},
                               {"possible_inputs", BigCount(report.possible_inputs)},
                               {"cases_leaving_processes", BigCount(report.cases_leaving_processes)},
                               {"slowest_ms", report.slowest.count()},
                               {"explanations", Json::array()}});
  for (const Explanation& explanation : report.explanations) {
    summary["explanations"].push_back(explanation_json(explanation));
  }
  if (program.error.empty() || report.cases_run > 0) summary["isolation"] = to_string(report.isolation);
  if (report.score) summary["score"] = *report.score;
  if (report.nearest) summary["nearest"] = explanation_json(*report.nearest);
  if (!report.standard.empty()) summary["standard"] = report.standard;
  if (!report.compiler_warnings.empty()) summary["compiler_warnings"] = report.compiler_warnings;
  if (const auto& crash = report.crash) {
    summary["crash"] = Json::object(
        {{"input", crash->input}, {"finding", crash->finding}, {"line", crash->line}, {"code", crash->code}});
  }
  for (const Caution caution : report.cautions) summary["cautions"].push_back(to_string(caution));
  if (!program.error.empty()) summary["error"] = program.error;
  return summary;
}

}  // namespace

std::string_view scripted_verdict(const ProgramResult& program) {
  if (program.error.empty() || !program.report.faults.empty()) return to_string(program.report.verdict);
  return program.stopped ? "unknown" : "error";
}

void write_case_table(Reply& reply, Problem problem, const ProgramResult& program) {
  const CheckReport& report = program.report;
  reply.question()["case_time_ms"] = report.case_time.count();
  reply.question()["case_memory_bytes"] = report.case_memory_bytes;
  reply.table({"severity", "verdict", "input", "expected", "output", "detail", "open_point"});
  for (const auto* list : {&report.faults, &report.warnings}) {
    for (const FailedCase& failure : *list) {
      reply.row({list == &report.faults ? "fault" : "warning", to_string(failure.verdict),
                 one_line_input(problem, failure.input), text::trim(failure.expected),
                 raw_cell(reply, failure.output), failure.detail,
                 failure.open_point ? Json(to_string(*failure.open_point)) : Json()});
    }
  }
  if (report.verdict == Verdict::compile_error) {
    reply.row({"fault", to_string(report.verdict), {}, {}, raw_cell(reply, report.compiler_output), {}, {}});
  }
  const Json summary = summary_json(program);
  for (const auto& member : summary.items()) reply.set(member.key(), member.value());
}

void write_class_table(Reply& reply, Problem problem, const ClassReport& report) {
  Json details = Json::array();
  reply.table({"program", "verdict", "cases", "failed", "mistakes", "input"});
  for (const ProgramResult& program : report.programs) {
    const CheckReport& one = program.report;
    reply.row({text::escaped(program.name), scripted_verdict(program), BigCount(one.cases_run),
               BigCount(one.faults.size()), mistake_ids(one), failing_input(problem, one)});
    details.push_back(summary_json(program));
    if (one.verdict == Verdict::compile_error) details.back()["compiler_output"] = one.compiler_output;
  }
  Json shared = Json::array();
  for (const auto& [mistake, programs] : report.shared) {
    shared.push_back(mistake_json(mistake));
    for (const std::size_t index : programs)
      shared.back()["programs"].push_back(text::escaped(report.programs[index].name));
  }
  reply.set("details", details);
  reply.set("shared", shared);
}

}  // namespace inarow::request
