// The declared questions: what they take, and asking one.
#include <algorithm>
#include <string>
#include <vector>

#include "native/binding.hpp"
#include "native/positions.hpp"
#include "request/call.hpp"
#include "support/text/concat.hpp"

namespace inarow::python {
namespace {

using request::Parameter;
using request::Question;
using request::Type;

const std::vector<Question>& declared() {
  // Never destroyed, since a job may still run as the process exits.
  static const auto* const all = new std::vector(request::questions());
  return *all;
}

const Question& question_named(std::string_view name) {
  const auto found = std::ranges::find(declared(), name, &Question::name);
  if (found == declared().end()) throw InputError(support::concat(name, ": no such question"));
  return *found;
}

std::string_view kind_of(const Parameter& parameter) {
  if (parameter.is_input()) return "input";
  switch (parameter.type) {
    case Type::flag:
      return "flag";
    case Type::integer:
    case Type::natural:
      return "integer";
    case Type::bytes:
      return "bytes";
    case Type::duration:
      return "duration";
    case Type::size:
    case Type::sizes:
      return "size";
    case Type::choice:
      return "choice";
    case Type::choices:
      return "choices";
    case Type::path:
      return "path";
    case Type::program:
      return "program";
    default:
      return "text";
  }
}

Job ask(std::string_view name, const Arguments& arguments, const Given& input) {
  return {request::limits_of(arguments),
          [&question = question_named(name), arguments, text = as_text(input, arguments)](
              const Control& control, Channel& channel) {
            channel.offer(text);
            request::Session session{.offered = {.on_warning = [&](std::string_view warning) {
                                       channel.note({std::string(warning)});
                                     }}};
            const auto format = arguments.choice<request::Format>("format").value_or(request::Format::json);
            return static_cast<int>(request::ask(question, arguments, format, control, channel, session));
          }};
}

}  // namespace

void bind_questions(nb::module_& module) {
  nb::class_<Parameter>(module, "Parameter")
      .def_ro("name", &Parameter::name)
      .def_ro("alias", &Parameter::alias)
      .def_ro("help", &Parameter::help)
      .def_ro("fallback", &Parameter::fallback)
      .def_ro("words", &Parameter::words)
      .def_ro("required", &Parameter::required)
      .def_ro("repeatable", &Parameter::repeatable)
      .def_prop_ro("kind", &kind_of);
  module.def("questions", [] {
    std::vector<std::pair<std::string_view, std::vector<Parameter>>> all;
    for (const Question& question : declared()) all.emplace_back(question.name, all_parameters(question));
    return all;
  });
  nb::class_<Arguments>(module, "Arguments")
      .def("__init__", [](Arguments* self, std::string_view name, const request::NamedTexts& given) {
        new (self) Arguments(question_named(name), given);
      });
  module.def("read_size", [](std::string_view text) {
    const Size size = parse_size(text);
    return std::pair(size.width, size.height);
  });
  module.def("ask", &ask);
}

}  // namespace inarow::python
