// The only file that includes CLI11, which is slow to compile.
#include "app/cli/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::cli {
namespace {

using request::NamedTexts;
using request::Parameter;
using request::Type;
using support::concat;

// Takes what follows "--" off the words, if the question runs a program.
NamedTexts take_program(const std::vector<Parameter>& parameters, std::vector<std::string>& words) {
  NamedTexts given;
  const auto program = std::ranges::find(parameters, Type::program, &Parameter::type);
  const auto dashes = std::ranges::find(words, "--");
  if (program == parameters.end() || dashes == words.end()) return given;
  for (auto word = dashes + 1; word != words.end(); ++word) given.emplace_back(program->name, *word);
  words.erase(dashes, words.end());
  return given;
}

// A position may be several words, as in `solve 4 4 5 3`, and a repeatable parameter takes all that are left.
void add_positionals(const std::vector<Parameter>& parameters, const std::vector<std::string>& words,
                     NamedTexts& given) {
  auto word = words.begin();
  for (const Parameter& parameter : parameters) {
    if (parameter.is_option() || parameter.type == Type::program || word == words.end()) continue;
    given.emplace_back(parameter.name, *word++);
    while (word != words.end() && parameter.repeatable) given.emplace_back(parameter.name, *word++);
    while (word != words.end() && parameter.type > Type::file) given.back().second += ' ' + *word++;
  }
  if (word != words.end()) throw InputError(concat("unexpected argument '", text::printable(*word), '\''));
}

// What is left when the options are taken out.
std::vector<std::string> other_words(const CLI::App& parser) {
  std::vector<std::string> words = parser.remaining();
  const auto dashes = std::ranges::find(words, "--");
  const auto option = std::find_if(words.begin(), dashes, [](const std::string& word) {
    return word.size() > 1 && word[0] == '-' && !text::is_digit(word[1]);
  });
  if (option != dashes) throw InputError(concat("unknown option '", text::printable(*option), '\''));
  if (dashes != words.end()) words.erase(dashes);
  return words;
}

[[noreturn]] void refuse_words(const std::vector<Parameter>& parameters, std::string_view last,
                               const CLI::ParseError& error) {
  for (const Parameter& parameter : parameters) {
    if (parameter.type != Type::flag && (last == parameter.label() || last == concat('-', parameter.alias))) {
      throw InputError(concat(last, " needs a value: ", parameter.value));
    }
  }
  throw InputError(error.what());
}

}  // namespace

std::optional<NamedTexts> parse_words(const std::vector<Parameter>& parameters,
                                      std::vector<std::string> words) {
  NamedTexts given = take_program(parameters, words);
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  parser.allow_windows_style_options(false);
  const CLI::Option* const help = parser.add_flag("--help,-h");
  std::vector<std::pair<const Parameter*, const CLI::Option*>> options;
  for (const Parameter& parameter : parameters) {
    if (!parameter.is_option()) continue;
    const std::string names = concat(parameter.label(), parameter.alias.empty() ? "" : ",-", parameter.alias);
    CLI::Option* const option = parameter.type == Type::flag ? parser.add_flag(names)->disable_flag_override()
                                                             : parser.add_option(names);
    options.emplace_back(&parameter, option->take_all());
  }
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    refuse_words(parameters, words.back(), error);
  }
  add_positionals(parameters, other_words(parser), given);
  if (help->count() != 0) return std::nullopt;
  for (const auto& [parameter, option] : options) {
    if (parameter->type != Type::flag) {
      for (const std::string& value : option->results()) given.emplace_back(parameter->name, value);
    } else if (option->count() != 0) {
      given.emplace_back(parameter->name, "true");
    }
  }
  return given;
}

}  // namespace inarow::cli
