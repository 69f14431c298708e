#include "request/contest/parameters.hpp"

#include "platform/locale.hpp"

namespace inarow::request {

std::vector<Parameter> with_problem(std::vector<Parameter> own) {
  own.insert(own.begin(), Parameter{.name = "problem",
                                    .type = Type::choice,
                                    .value = "PROBLEM",
                                    .help = "The problem",
                                    .words = {"connect3", "slide4"},
                                    .required = true,
                                    .positional = true});
  own.insert(own.end(),
             {{"board", Type::size, "WxH", "A variant's columns and rows (default: 4x4)"},
              {"connect", Type::integer, "K", "How many stones make its line (default: the problem's)", "", 1,
               max_side},
              {"black", Type::integer, "N", "Slide4's black stones (default: half of all but two cells)"},
              {"white", Type::integer, "N", "Slide4's white stones (default: the other half)"}});
  return own;
}

Parameter language_parameter() {
  return {.name = "lang",
          .type = Type::choice,
          .value = "LANGUAGE",
          .help = "The language of reports and statements (default: the locale's)",
          .words = {"en", "zh"},
          .recorded = false};
}

Parameter files_parameter() {
  return {"files", Type::text, "NAME", "Programs read NAME.in and write NAME.out, as with freopen"};
}

std::string read_files(const Arguments& arguments) {
  const auto name = arguments.find<std::string>("files");
  if (name == "") throw InputError("--files needs the NAME of NAME.in and NAME.out");
  return name.value_or("");
}

Problem read_problem(const Arguments& arguments) {
  return arguments.choice<Problem>("problem").value_or(Problem::slide4);
}

ProblemVariant read_variant(const Arguments& arguments) {
  return {arguments.find<Size>("board"), arguments.find<int>("connect"), arguments.find<int>("black"),
          arguments.find<int>("white")};
}

Language read_language(const Arguments& arguments) {
  return arguments.choice<Language>("lang").value_or(platform::locale_language() == "zh" ? Language::chinese
                                                                                         : Language::english);
}

}  // namespace inarow::request
