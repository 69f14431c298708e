#include "request/question/arguments.hpp"

#include <algorithm>
#include <stdexcept>

#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::request {
namespace {

using support::concat;
using support::say;

[[noreturn]] void refuse_value(const Parameter& parameter, const Message& expected, std::string_view typed) {
  throw ParameterError(parameter, say("bad_value", "must be {}, not '{}'", expected, text::printable(typed)));
}

Message whole_number(int least, auto most) {
  return say("whole_number", "a whole number from {} to {}", least, most);
}

std::optional<int> parse_integer(std::string_view digits, int least, int most) {
  const bool negative = digits.starts_with('-');
  const auto size = parse_unsigned(digits.substr(negative ? 1 : 0));
  if (!size || !std::in_range<int>(*size)) return std::nullopt;
  const int value = negative ? -static_cast<int>(*size) : static_cast<int>(*size);
  return value >= least && value <= most ? std::optional(value) : std::nullopt;
}

std::size_t place_among(const std::vector<std::string_view>& words, std::string_view word,
                        const Parameter& parameter) {
  const auto found = std::ranges::find(words, text::lower_case(text::trim(word)));
  if (found == words.end()) refuse_value(parameter, {either_of(words)}, word);
  return static_cast<std::size_t>(found - words.begin());
}

std::vector<std::size_t> read_choices(const Parameter& parameter, std::string_view list) {
  std::vector<std::size_t> places;
  for (std::size_t start = 0; start <= list.size();) {
    const std::string_view word = list.substr(start, list.find(',', start) - start);
    const std::size_t place = place_among(parameter.words, word, parameter);
    if (std::ranges::count(places, place) != 0) {
      throw ParameterError(parameter, say("word_twice", "names {} twice", parameter.words[place]));
    }
    places.push_back(place);
    start += word.size() + 1;
  }
  return places;
}

std::string shell_word(std::string_view word) {
  const auto is_safe = [](char c) {
    return text::is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           std::string_view("/,.-_").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + '\'';
}

}  // namespace

ParameterError::ParameterError(const Parameter& parameter, const Message& cause, std::string_view joint)
    : InputError(say("parameter", "{}{}{}", parameter.label(), joint, cause)), parameter_(parameter.name) {}

std::string either_of(const std::vector<std::string_view>& words) {
  std::string list;
  for (const std::string_view& word : words) {
    if (!list.empty()) list += &word == &words.back() ? " or " : ", ";
    list += word;
  }
  return list;
}

Arguments::Arguments(const Question& question, const NamedTexts& given) : question_(question.name) {
  for (Parameter& parameter : all_parameters(question))
    entries_.emplace_back().parameter = std::move(parameter);
  for (const auto& [name, typed] : given) {
    const auto found = std::ranges::find_if(entries_, [&wanted = name](const Entry& each) {
      return each.parameter.name == wanted || (!wanted.empty() && each.parameter.alias == wanted);
    });
    if (found == entries_.end())
      throw InputError(say("no_parameter", "{}: no such parameter", text::printable(name)));
    const Parameter& parameter = found->parameter;
    if (found->value && !parameter.repeatable && parameter.type != Type::program) {
      throw ParameterError(parameter, say("given_twice", "is given more than once"));
    }
    found->value = read(parameter, typed);
    if (found->value != Value(false)) found->texts.push_back(typed);
  }
  for (Entry& each : entries_) {
    if (each.value) continue;
    if (each.parameter.required) refuse_missing(each.parameter);
    if (!each.parameter.fallback.empty())
      each.value = read(each.parameter, std::string(each.parameter.fallback));
  }
}

Arguments::Value Arguments::read(const Parameter& parameter, const std::string& typed) {
  // An empty path is most often a shell variable that is not set, and must not pass for the current folder.
  if (parameter.type == Type::path && typed.empty()) {
    throw ParameterError(parameter, {concat("needs a value: ", parameter.value)});
  }
  if (parameter.type >= Type::text) return typed;
  std::string storage;
  const std::string_view word = text::trim(text::decode(typed, storage));
  const auto checked = [&](const auto& value, const Message& expected) {
    if (!value) refuse_value(parameter, expected, typed);
    return *value;
  };
  switch (parameter.type) {
    case Type::integer:
      return checked(parse_integer(word, parameter.least, parameter.most),
                     whole_number(parameter.least, parameter.most));
    case Type::natural:
      return checked(parse_unsigned(word), whole_number(0, UINT64_MAX));
    case Type::bytes:
      return checked(parse_bytes(word), say("a_size", "a size above zero, such as 512M or 4G"));
    case Type::duration:
      return checked(parse_duration(word),
                     say("a_time", "a time above zero, such as 30, 0.5, 500ms, 10m or 2h"));
    case Type::choice:
      return Places{place_among(parameter.words, word, parameter)};
    case Type::choices:
      return read_choices(parameter, word);
    case Type::flag:
      return place_among({"false", "true"}, word, parameter) == 1;
    default:
      break;
  }
  try {
    if (parameter.type == Type::size && word.find('-', 1) == std::string_view::npos) return parse_size(typed);
    const SizeRange range = parse_size_range(typed);
    if (!range.width.varies && !range.height.varies) return range.largest();
    if (parameter.type == Type::size)
      throw InputError(say("one_size", "only 'inarow count' takes a range of sizes"));
    return range;
  } catch (const InputError& error) {
    throw ParameterError(parameter, say("quoted_cause", "'{}': {}", text::printable(typed), error.cause()));
  }
}

void Arguments::refuse_missing(const Parameter& parameter) {
  throw ParameterError(parameter, say("required", "is required"),
                       parameter.is_option() ? concat(' ', parameter.value, ' ') : " ");
}

bool Arguments::declares(std::string_view name) const {
  return std::ranges::any_of(entries_, [&](const Entry& each) { return each.parameter.name == name; });
}

const Arguments::Entry& Arguments::entry(std::string_view name) const {
  for (const Entry& each : entries_) {
    if (each.parameter.name == name) return each;
  }
  throw std::logic_error(concat(question_, " does not declare ", name));
}

const Parameter* Arguments::input() const {
  for (const Entry& each : entries_) {
    if (each.parameter.is_input()) return &each.parameter;
  }
  return nullptr;
}

std::optional<int> Arguments::find_up_to(std::string_view name, int most) const {
  const std::optional<int> value = find<int>(name);
  if (value > most) refuse_value(parameter(name), whole_number(parameter(name).least, most), concat(*value));
  return value;
}

std::optional<SizeRange> Arguments::size_range(std::string_view name) const {
  const std::optional<Value>& value = entry(name).value;
  return value && std::holds_alternative<SizeRange>(*value) ? find<SizeRange>(name) : std::nullopt;
}

void Arguments::refuse_beside(std::string_view other, const std::vector<std::string_view>& names) const {
  for (const std::string_view name : names) {
    if (is_given(name)) throw ParameterError(parameter(name), say("not_with", "does not go with {}", other));
  }
}

void Arguments::refuse_all_but(std::string_view other, const std::vector<std::string_view>& heeded) const {
  const std::vector<Parameter> common = common_parameters();
  for (const Entry& each : entries_) {
    const std::string_view name = each.parameter.name;
    if (std::ranges::count(heeded, name) + std::ranges::count(common, name, &Parameter::name) == 0)
      refuse_beside(other, {name});
  }
}

Json Arguments::Entry::json() const {
  if (const auto* const places = std::get_if<Places>(&*value)) {
    Json words = Json::array();
    for (const std::size_t place : *places) words.push_back(parameter.words[place]);
    return parameter.type == Type::choice ? words.front() : words;
  }
  if (const auto* const number = std::get_if<std::uint64_t>(&*value)) return BigCount(*number);
  if (const auto* const time = std::get_if<std::chrono::milliseconds>(&*value))
    return concat(time->count(), "ms");
  if (const auto* const size = std::get_if<Size>(&*value)) return *size;
  if (const auto* const range = std::get_if<SizeRange>(&*value)) return range_text(*range);
  if (const auto* const number = std::get_if<int>(&*value)) return *number;
  if (const auto* const on = std::get_if<bool>(&*value)) return *on;
  return std::get<std::string>(*value);
}

Json Arguments::record() const {
  Json record = Json::object();
  for (const Entry& each : entries_) {
    const Parameter& parameter = each.parameter;
    if (!each.value || !parameter.recorded || parameter.is_local() || parameter.is_input()) continue;
    if (each.value == Value(false) && parameter.fallback.empty()) continue;
    std::string name(parameter.name);
    std::ranges::replace(name, '-', '_');
    record[name] = each.json();
  }
  return record;
}

std::string Arguments::command_line(const Json& record) const {
  std::string line = concat("inarow ", question_);
  for (const Entry& each : entries_) {
    const Parameter& parameter = each.parameter;
    if (each.texts.empty() || parameter.is_input() || parameter.name == "format") continue;
    const bool is_short = !parameter.alias.empty() && parameter.type != Type::flag;
    if (parameter.is_option())
      support::append(line, ' ', is_short ? concat('-', parameter.alias) : parameter.label());
    if (parameter.type == Type::flag) continue;
    std::string value = plain(each.json());
    if (parameter.type == Type::text) value = record.value(std::string(parameter.name), value);
    if (parameter.type == Type::choices) std::ranges::replace(value, ' ', ',');
    support::append(line, ' ', shell_word(value));
  }
  const Parameter* const source = input();
  if (source == nullptr) return line;
  std::string typed = find<std::string>(source->name).value_or("");
  if (!is_batch() && text::trim(typed).empty()) typed.clear();  // A blank pipe would be refused.
  const bool is_moves = typed.find_first_not_of("0123456789,") == std::string::npos;
  if (source->type == Type::game && is_moves && !is_batch()) return concat(line, ' ', shell_word(typed));
  const bool is_bare = shell_word(typed) == typed && !typed.starts_with('-');
  return concat(is_bare ? "echo " : "printf %s ", shell_word(typed), " | ", line);
}

}  // namespace inarow::request
