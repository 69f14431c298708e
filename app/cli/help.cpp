#include "app/cli/help.hpp"

#include <algorithm>

#include "inarow/control.hpp"
#include "notation/text.hpp"
#include "request/question/arguments.hpp"
#include "support/text/concat.hpp"

namespace inarow::cli {
namespace {

using request::Parameter;
using request::Question;
using request::Type;
using support::append;
using support::concat;

constexpr std::string_view tagline = "exact answers about k-in-a-row games";
constexpr std::size_t help_width = 80;
constexpr std::size_t help_indent = 26;

struct Entry {
  std::string term;
  std::string meaning;
};

std::vector<Entry> exit_statuses() {
  return {{"0", "Answered"},
          {"1", "A check found a fault"},
          {"2", "Bad input or usage, or a file that cannot be read or written"},
          {"3", "A limit on memory, time or size was reached"},
          {"130", "Interrupted by Ctrl-C. The program ends by the signal that stopped it"}};
}

// The help, with the words that the value may be and its default.
std::string meaning_of(const Parameter& parameter) {
  std::string meaning(parameter.help);
  if (parameter.words.size() > 1) append(meaning, ": ", request::either_of(parameter.words));
  if (parameter.type == Type::choices) meaning += ", or several joined by commas";
  if (parameter.type != Type::flag && !parameter.fallback.empty())
    append(meaning, " (default: ", parameter.fallback, ')');
  return meaning;
}

std::vector<Entry> argument_entries(const std::vector<Parameter>& parameters) {
  std::vector<Entry> entries;
  for (const Parameter& parameter : parameters) {
    Entry entry{parameter.label(), meaning_of(parameter)};
    if (!parameter.alias.empty()) entry.term = concat('-', parameter.alias, ", ", entry.term);
    if (parameter.is_option() && !parameter.value.empty()) append(entry.term, ' ', parameter.value);
    if (parameter.is_input()) {
      append(entry.meaning, parameter.type == Type::file ? "" : ", or a file that holds it",
             " (default: standard input)");
    }
    entries.push_back(entry);
  }
  return entries;
}

std::string usage_of(std::string_view program, const Question& question) {
  std::string options;
  std::string others;
  for (const Parameter& parameter : question.parameters) {
    if (parameter.is_option()) {
      if (parameter.required) append(options, ' ', parameter.label(), ' ', parameter.value);
    } else {
      others += parameter.required ? concat(' ', parameter.value) : concat(" [", parameter.value, ']');
    }
  }
  return concat(program, ' ', question.name, options, " [OPTIONS]", others);
}

// Continues `line`, and starts each further line with `indent` spaces.
std::string wrapped(std::string line, std::string_view words, std::size_t indent) {
  std::string result;
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(word.size() + 1, words.size()));
    if (line.size() > indent && line.size() + 1 + word.size() > help_width) {
      append(result, line, '\n');
      line.assign(indent, ' ');
    }
    if (line.size() > indent) line += ' ';
    line += word;
  }
  return concat(result, line, '\n');
}

std::string help_section(std::string_view title, const std::vector<Entry>& entries) {
  std::size_t indent = 0;
  for (const Entry& entry : entries) indent = std::max(indent, std::min(entry.term.size() + 4, help_indent));
  std::string section = concat('\n', title, ":\n");
  for (const auto& [term, meaning] : entries) {
    std::string line = "  " + term;
    if (line.size() + 2 > indent) {
      append(section, line, '\n');
      line.clear();
    }
    line.resize(indent, ' ');
    section += wrapped(line, meaning, indent);
  }
  return section;
}

std::string roff_line(std::string_view text) {
  std::string line = "\\&";
  for (const char c : text) {
    if (c == '-' || c == '\\') line += '\\';
    line += c == '\\' ? 'e' : c;
  }
  return line += '\n';
}

std::string roff_entries(const std::vector<Entry>& entries) {
  std::string roff;
  for (const auto& [term, meaning] : entries) append(roff, ".TP\n.B\n", roff_line(term), roff_line(meaning));
  return roff;
}

std::string roff_command(std::string_view program, const Question& question) {
  std::string roff =
      concat(".SS\n", roff_line(usage_of(program, question)), roff_line(concat(question.summary, '.')));
  for (const text::Line& paragraph : text::split_lines(question.description)) {
    append(roff, ".PP\n", roff_line(paragraph.text));
  }
  roff += roff_entries(argument_entries(question.parameters));
  if (question.examples.empty()) return roff;
  roff += ".PP\n.EX\n";
  for (const std::string_view example : question.examples) roff += roff_line(example);
  return roff + ".EE\n";
}

std::string type_in_api(const Parameter& parameter) {
  if (parameter.type == Type::flag) return "`true` or `false`";
  if (parameter.is_input()) return "text";
  const bool is_bounded = parameter.most != Parameter{}.most;
  return is_bounded ? concat(parameter.least, " to ", parameter.most) : concat('`', parameter.value, '`');
}

std::string markdown_table(const std::vector<Parameter>& parameters) {
  std::string table = "\n| parameter | value | meaning |\n|---|---|---|\n";
  for (const Parameter& parameter : parameters) {
    if (parameter.is_local()) continue;
    append(table, "| `", parameter.name, parameter.alias.empty() ? "" : "`, `", parameter.alias, "` | ",
           type_in_api(parameter), " | ", meaning_of(parameter), parameter.required ? " (required)" : "",
           " |\n");
  }
  return table;
}

}  // namespace

std::string program_help(std::string_view program, const std::vector<Question>& questions) {
  std::vector<Entry> entries;
  entries.reserve(questions.size());
  for (const Question& question : questions)
    entries.push_back({std::string(question.name), std::string(question.summary)});
  return concat(program, ": ", tagline, "\n\nUsage: ", program, " COMMAND [OPTIONS]\n       ", program,
                " COMMAND --help\n       ", program, " --version\n", help_section("Commands", entries),
                help_section("Exit status", exit_statuses()));
}

std::string command_help(std::string_view program, const Question& question) {
  std::string help =
      concat("Usage: ", usage_of(program, question), "\n\n", wrapped("", concat(question.summary, '.'), 0));
  for (const text::Line& paragraph : text::split_lines(question.description)) {
    append(help, '\n', wrapped("", paragraph.text, 0));
  }
  help += help_section("Arguments", argument_entries(all_parameters(question)));
  if (!question.examples.empty()) help += "\nExamples:\n";
  for (const std::string_view example : question.examples) append(help, "  ", example, '\n');
  return help;
}

std::string man_page(std::string_view program, const std::vector<Question>& questions) {
  std::string roff =
      concat(".TH ", program, " 1 \"\" \"inarow ", version(), "\" \"User Commands\"\n.SH NAME\n", program,
             " \\- ", tagline, "\n.SH SYNOPSIS\n.nf\n");
  for (const Question& question : questions) roff += roff_line(usage_of(program, question));
  roff +=
      ".fi\n.SH DESCRIPTION\n"
      "A board is W columns by H rows, written WxH, and a line is K or more stones of one colour in a row,\n"
      "a column or a diagonal. Rows and columns count from 1, and row 1 is the bottom row.\n"
      "A board on one line is its rows, top first, joined by /, with B for black, W for white and O for "
      "empty.\n"
      ".PP\n"
      "Results go to standard output, and nothing else does.\n"
      "A FILE that is \\- or left out is standard input.\n"
      ".SH COMMANDS\n";
  for (const Question& question : questions) roff += roff_command(program, question);
  return concat(roff, ".SH OPTIONS OF EVERY COMMAND\n",
                roff_entries(argument_entries(request::common_parameters())), ".SH EXIT STATUS\n",
                roff_entries(exit_statuses()));
}

std::string api_reference(const std::vector<Question>& questions) {
  std::string page = concat(
      "# API reference\n\n`inarow --api-reference` writes this page. [The JSON API](api.md) says how to "
      "ask.\n\n## Every route\n",
      markdown_table(request::common_parameters()));
  for (const Question& question : questions) {
    if (!question.local)
      append(page, "\n## `/api/v1/", question.name, "`\n\n", question.summary, ".\n",
             markdown_table(question.parameters));
  }
  return page;
}

}  // namespace inarow::cli
