// The questions `answer` and `export`.
#include "inarow/contest.hpp"
#include "notation/text.hpp"
#include "request/call.hpp"
#include "request/contest/parameters.hpp"
#include "request/questions.hpp"

namespace inarow::request {
namespace {

void answer_judge(Call& call) {
  const std::string input = call.input();
  const JudgeAnswer answer =
      answer_problem(read_problem(call.arguments), input, read_variant(call.arguments), call.control);
  for (const std::string& warning : answer.warnings) call.warn(warning);
  const std::string_view value = text::trim(answer.output);
  if (call.reply.format() == Format::json) {
    std::string storage;
    call.reply.question()["input"] = text::trim(text::decode(input, storage));
    call.reply.set("answer", value);
  } else {
    call.reply.line(call.reply.is_text() ? "" : "answer\n", value);
  }
}

void answer_export(Call& call) {
  const Arguments& arguments = call.arguments;
  const ExportQuestion question{.problem = read_problem(arguments),
                                .format = arguments.choice<JudgeFormat>("for").value_or(JudgeFormat::oj),
                                .path = arguments.get<std::string>("path"),
                                .cases = arguments.get<std::uint64_t>("cases"),
                                .seed = arguments.get<std::uint64_t>("seed"),
                                .strict = arguments.has("strict"),
                                .force = arguments.has("force"),
                                .variant = read_variant(arguments),
                                .language = read_language(arguments),
                                .files = read_files(arguments)};
  if (question.problem == Problem::connect3 && arguments.has("cases")) {
    call.warn("--cases has no effect on connect3, whose every input is exported");
  }
  const Exported exported = export_tests(question, call.control);
  for (const std::string& warning : exported.warnings) call.warn(warning);
  if (call.reply.is_text()) {
    for (const auto& path : exported.files) call.reply.line(path.string());
  } else {
    call.reply.table({"path"});
    for (const auto& path : exported.files) call.reply.row(Cells(1, path.string()));
  }
}

}  // namespace

Question answer_question() {
  return {
      .name = "answer",
      .summary = "Print what a contest problem's judge expects for its input",
      .description = "Connect3 reads x, then a b. Slide4 reads the rows of B, W and O.",
      .parameters = with_problem({{"input", Type::file, "FILE", "The judge's input"}}),
      .examples = {"echo 2 2 3 | inarow answer connect3", "echo BWBO/WBWB/BWBW/WBWO | inarow answer slide4"},
      .answer = answer_judge};
}

Question export_question() {
  return {
      .name = "export",
      .summary = "Write a contest problem's test set for a judge",
      .description = "Every known mistake fails on the set. The same seed gives the same bytes.",
      .parameters = with_problem({{.name = "path",
                                   .type = Type::path,
                                   .value = "PATH",
                                   .help = "The folder, or for Luogu the zip, to write",
                                   .required = true,
                                   .positional = true},
                                  {.name = "for",
                                   .type = Type::choice,
                                   .value = "JUDGE",
                                   .help = "The judge",
                                   .words = {"kattis", "luogu", "oj"},
                                   .required = true},
                                  {"cases", Type::natural, "N", "Slide4 boards in all", "100"},
                                  seed_parameter("Picks the boards beyond the compact suite"),
                                  {.name = "strict",
                                   .help = "Include boards on which the statement leaves the answer open",
                                   .fallback = "false"},
                                  {.name = "force", .help = "Replace an earlier export", .recorded = false},
                                  files_parameter(),
                                  language_parameter()}),
      .examples = {"inarow export slide4 --for kattis slide4", "inarow export connect3 --for luogu data.zip",
                   "inarow export slide4 --board 5x4 --lang zh --for luogu data.zip"},
      .local = true,
      .answer = answer_export};
}

}  // namespace inarow::request
