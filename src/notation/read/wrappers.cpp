#include "notation/read/wrappers.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "notation/read/tokens.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

constexpr auto nowhere = std::string_view::npos;

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

std::vector<std::string_view> csv_fields(std::string_view line, char divider) {
  std::vector<std::string_view> fields;
  bool quoted = false;
  for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
    if (i < line.size() && line[i] == '"') quoted = !quoted;
    if (i < line.size() && (quoted || line[i] != divider)) continue;
    const std::string_view field = trim(line.substr(start, i - start));
    const bool in_quotes = field.size() >= 2 && field.front() == '"' && field.back() == '"';
    fields.push_back(in_quotes ? field.substr(1, field.size() - 2) : field);
    start = i + 1;
  }
  return fields;
}

}  // namespace

std::optional<std::string_view> position_in_address(std::string_view part) {
  part = trim(part);
  const std::size_t name = part.find("pos=");
  if (name == nowhere || part.find('\n') != nowhere) return std::nullopt;
  if (name > 0 && std::string_view("?&#").find(part[name - 1]) == nowhere) return std::nullopt;
  const std::string_view value = part.substr(name + 4);
  return value.substr(0, value.find_first_of("&# \t"));
}

std::string_view without_code(std::string_view part) {
  const std::string_view code = trim(part);
  const std::size_t open = code.find_first_of("[{");
  const std::size_t close = code.find_last_of("]}");
  if (open == nowhere || close == nowhere || close < open || !is_letter(code[0])) return part;
  const std::string_view before = trim(code.substr(0, open));
  const std::string_view after = code.substr(close + 1);
  const bool named = std::ranges::all_of(
      before, [](char c) { return is_name_character(c) || std::string_view(" .=(").find(c) != nowhere; });
  const bool is_call = before.ends_with('(') && after.ends_with(')') && after.find('\n') == after.rfind('\n');
  const bool is_assignment = before.ends_with('=') && (after.empty() || after == ";");
  return named && (is_call || is_assignment) ? code.substr(open, close + 1 - open) : part;
}

bool is_object(std::string_view part) { return trim(part).starts_with('{') && part.find(':') != nowhere; }

std::optional<std::string> board_in_object(std::string_view plain, std::string_view part) {
  using Json = nlohmann::json;
  if (!is_object(part)) return std::nullopt;
  std::string text(part);
  if (text.find('"') == nowhere) std::ranges::replace(text, '\'', '"');  // As Python prints it.
  Json object;
  try {
    // Rows lie at depth 2. What is much deeper is dropped, since dump() recurses.
    object = Json::parse(text, [](int depth, Json::parse_event_t, const Json&) { return depth < 8; });
  } catch (const Json::parse_error& error) {
    const std::string_view rest = part.substr(std::min(part.size(), error.byte - 1));
    throw fault_at(plain, rest, say("broken_json", "the JSON object is broken at {}", name_character(rest)));
  } catch (const Json::out_of_range&) {
    throw fault_at(plain, part, say("json_number", "the JSON object holds a number that is too large"));
  }
  const auto board = object.find("board");
  if (board == object.end())
    throw fault_at(plain, part, say("no_member", "the object has no member \"board\""));
  return board->is_string() ? board->get<std::string>() : board->dump();
}

std::optional<CsvColumn> read_csv_header(std::string_view line) {
  const auto fits = [](char c) {
    return is_name_character(c) || std::string_view(",;\t\" ").find(c) != nowhere;
  };
  if (line.size() < 4 || is_digit(line[0]) || !std::ranges::all_of(line, fits)) return std::nullopt;
  const std::size_t first = line.find_first_of(",;\t");
  const char divider = first == nowhere ? ',' : line[first];
  const std::vector<std::string_view> names = csv_fields(line, divider);
  // A board comes first, since it also tells its size.
  for (const std::string_view wanted : {"board", "position", "moves", "game"}) {
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return equal_in_any_case(name, wanted); });
    // With a single column there is nothing to divide, and "4,4,5" is one field.
    if (found != names.end())
      return CsvColumn{static_cast<std::size_t>(found - names.begin()), names.size() > 1 ? divider : '\n'};
  }
  return std::nullopt;
}

std::string_view csv_field(std::string_view plain, std::string_view line, CsvColumn column) {
  const std::vector<std::string_view> fields = csv_fields(line, column.divider);
  if (column.index < fields.size()) return fields[column.index];
  throw fault_at(
      plain, end_of(line),
      say("no_field", "this row has no field {}, where the header puts the position", column.index + 1));
}

}  // namespace inarow::text
