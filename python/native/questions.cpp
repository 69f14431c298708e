// The declared questions: what they take, and asking one.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "native/positions.hpp"
#include "native/tasks.hpp"
#include "request/call.hpp"
#include "request/input/position.hpp"

namespace inarow::python {
namespace {

using request::Question;
using request::Type;

const std::vector<Question>& declared() {
  // Never destroyed, since a job may still run as the process exits.
  static const auto* const all = new std::vector(request::questions());
  return *all;
}

const Question& question_of(const Task& task) {
  const auto found =
      std::ranges::find(declared(), task.request.at("question").get<std::string>(), &Question::name);
  if (found == declared().end()) throw InputError("no such question");
  return *found;
}

std::string_view kind_of(Type type) {
  constexpr std::array kinds{"flag", "integer", "integer", "bytes",    "duration",
                             "size", "size",    "choice",  "choices",  "text",
                             "path", "program", "file",    "position", "position"};
  static_assert(kinds.size() == static_cast<std::size_t>(Type::game) + 1);
  return kinds.at(static_cast<std::size_t>(type));
}

}  // namespace

request::Arguments Task::arguments() const {
  return {question_of(*this), request.at("arguments").get<request::NamedTexts>()};
}

Json declare(Task& /*task*/) {
  Json questions;
  for (const Question& question : declared()) {
    Json parameters = Json::array();
    for (const request::Parameter& each : all_parameters(question)) {
      parameters.push_back({each.name, kind_of(each.type), each.alias, each.help, each.fallback, each.words,
                            each.required, each.repeatable, each.positional});
    }
    questions[std::string(question.name)] = {{"summary", question.summary}, {"parameters", parameters}};
  }
  return {{"version", version()}, {"questions", questions}};
}

Json check(Task& task) { return task.arguments().record(); }

Json ask(Task& task) {
  const request::Arguments arguments = task.arguments();
  Job& job = task.job;
  const std::string text = task.request.contains("judge")
                               ? as_text(task.data, read_options(arguments), task.request["judge"])
                               : "";
  job.input = task.request.contains("judge") ? text : task.data;
  request::Session session{
      .offered = {.on_warning = [&](std::string_view line) { job.note({std::string(line)}); }}};
  const Control control = job.watch(limits_of(arguments));
  const auto format = arguments.choice<request::Format>("format").value_or(request::Format::json);
  if (task.request.contains("as_text"))
    return request::ask(question_of(task), arguments, format, control, job, session);
  return request::ask(question_of(task), arguments, job, control, job, session);
}

}  // namespace inarow::python
