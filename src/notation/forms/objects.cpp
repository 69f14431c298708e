// JSON objects, known by their members.
#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <utility>

#include "notation/forms/forms.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;
using Object = nlohmann::json;

// As Python prints a dict.
void respell_python(std::string& text) {
  std::ranges::replace(text, '\'', '"');
  for (const auto& [python, json] :
       {std::pair("True", "true"), std::pair("False", "false"), std::pair("None", "null")}) {
    const std::string_view word = json;
    for (std::size_t at = 0; (at = text.find(python, at)) != std::string::npos;)
      text.replace(at, word.size(), word);
  }
}

Object parse_object(std::string_view plain, std::string_view part) {
  constexpr int deepest =
      8;  // A replay's cells lie at depth 6. What is deeper is dropped, since dump() recurses.
  std::string text(part);
  if (text.find('"') == std::string::npos) respell_python(text);
  try {
    return Object::parse(text,
                         [](int depth, Object::parse_event_t, const Object&) { return depth < deepest; });
  } catch (const Object::parse_error& error) {
    const std::string_view rest = part.substr(std::min(part.size(), error.byte - 1));
    if (rest.starts_with('{'))
      throw fault_at(plain, rest,
                     say("after_board", "leftover text after the board; --batch reads a board a line"));
    throw fault_at(plain, rest, say("broken_json", "the JSON object is broken at {}", name_character(rest)));
  } catch (const Object::out_of_range&) {
    throw fault_at(plain, part, say("json_number", "the JSON object holds a number that is too large"));
  }
}

// Null if there is none.
const Object& member_of(const Object& object, const char* name) {
  static const Object none;
  const auto found = object.find(name);
  return found == object.end() ? none : *found;
}

std::optional<int> number_of(const Object& object, const char* name) {
  const Object& value = member_of(object, name);
  if (value.is_null()) return std::nullopt;
  if (value.is_number_integer() && value >= 1 && value <= max_side) return value.get<int>();
  throw InputError(
      say("member_number", "the member \"{}\" must be a whole number from 1 to {}", name, max_side));
}

// The member "board" of our own JSON may be a size.
std::optional<Size> size_in(const Object& object) {
  const Object& board = member_of(object, "board");
  return board.is_string() ? size_spelled(board.get_ref<const std::string&>()) : std::nullopt;
}

void add_fields(const Object& object, Fields& fields) {
  if (!object.is_object()) return;
  for (const auto& [name, value] : object.items()) {
    if (!is_field(name)) continue;
    if (value.is_array() && value.size() == 2)
      fields.push_back({name, value[0].dump() + 'x' + value[1].dump()});
    if (!value.is_primitive() || value.is_null()) continue;
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (text.ends_with(".0")) text.resize(text.size() - 2);
    fields.push_back({name, std::move(text)});
  }
}

// The first of `names` that holds text or a list.
bool take_member(Statement& statement, const Object& object, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const Object& value = member_of(object, name);
    if ((!value.is_string() && !value.is_array()) || (std::string_view(name) == "board" && size_in(object)))
      continue;
    std::string storage;
    statement.text =
        value.is_string() ? std::string(decode(value.get_ref<const std::string&>(), storage)) : value.dump();
    statement.is_board = std::string_view(name) == "board";
    statement.source = say("member", "the member \"{}\"", name);
    return true;
  }
  return false;
}

// Kaggle's ConnectX, by connectx.py in kaggle-environments.
void state_connectx(Statement& statement, const Object& configuration) {
  statement.source = say("connectx", "the ConnectX game");
  const Size size{number_of(configuration, "columns").value_or(Size{}.width),
                  number_of(configuration, "rows").value_or(Size{}.height)};
  statement.state_rules(size, number_of(configuration, "inarow"), true);
}

// The first agent's observation holds the board of each step. The moves are read from those, since an action
// may be one that the environment refused.
void read_replay(Statement& statement, const Object& steps) {
  const Size size = *statement.options.size;
  const auto cells = static_cast<std::size_t>(size.cells());
  Object before(cells, 0);
  int stones = 0;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    const Object& agents = steps[step];
    const Object& board = member_of(
        member_of(agents.is_array() && !agents.empty() ? agents[0] : agents, "observation"), "board");
    if (board == before) continue;
    if (board.is_array() && board.size() == cells) {
      const auto cell = std::mismatch(before.begin(), before.end(), board.begin()).first;
      const int index = static_cast<int>(cell - before.begin());
      if (*cell == 0) *cell = (stones++ % 2) + 1;
      statement.text +=
          write_move({size.height - (index / size.width), (index % size.width) + 1}, {.gravity = false}) +
          ',';
    }
    if (board != before)
      throw InputError(say("replay_step", "step {} of the replay does not follow from the one before", step));
  }
  statement.state_moves();
}

void state_question(Statement& statement, const Object& question) {
  statement.source = say("own_answer", "the answer");
  statement.state_rules(size_in(question), number_of(question, "connect"),
                        member_of(question, "no_gravity") != true);
  statement.options.zero_based = member_of(question, "zero_based") == true;
  statement.options.one_based = !statement.options.zero_based;
}

// Our own JSON, as docs/commands.md describes it.
void read_document(Statement& statement, const Object& document, Wanted wanted) {
  const Object& rows = member_of(document, "rows");
  const bool is_review = member_of(document, "moves").is_string();
  if (!is_review && rows.is_array() && rows.size() > 1)
    throw InputError(say("several_rows", "the table has several rows; --batch reads them all"));
  const Object& row = is_review || !rows.is_array() || rows.empty() ? document : rows[0];
  const Object& question = member_of(document, "question");
  state_question(statement, question);
  const bool found = wanted == Wanted::moves ? take_member(statement, row, {"moves", "board", "position"})
                                             : take_member(statement, row, {"board", "position"});
  if (!found && !take_member(statement, question, {"board"}))
    throw InputError(say("answer_no_position", "this answer holds no position"));
}

}  // namespace

std::optional<Statement> read_object(std::string_view plain, const ReadOptions& options, Wanted wanted) {
  std::string_view part = trim(plain);
  if (!part.starts_with('{') || part.find(':') == std::string_view::npos) return std::nullopt;
  // A score may follow, or the comma between the rows of a list.
  if (const std::size_t end = part.rfind('}');
      end != std::string_view::npos &&
      part.find_first_not_of("-0123456789, \t", end + 1) == std::string_view::npos) {
    part = part.substr(0, end + 1);
  }
  const Object object = parse_object(plain, part);
  Statement statement{"", options};
  if (object.contains("command") && object.contains("question")) {
    read_document(statement, object, wanted);
    return statement;
  }
  const Object& configuration = member_of(object, "configuration");
  if (configuration.contains("inarow")) {
    state_connectx(statement, configuration);
    if (const Object& steps = member_of(object, "steps"); steps.is_array()) {
      read_replay(statement, steps);
      return statement;
    }
  }
  // ConnectFourState::ToStruct in OpenSpiel, and connect_four_proxy.py in Kaggle's Game Arena.
  if (options.gravity && object.contains("current_player") && object.contains("is_terminal") &&
      object.contains("winner")) {
    statement.options.bottom_row_first = true;
    if (options.to_move.empty() && options.first_player.empty()) statement.options.first_player = "x";
  }
  // A row of our own JSON states the size and K in which it differs from its question.
  if (const std::optional<Size> size = size_in(object))
    statement.state_rules(size, std::nullopt, options.gravity);
  add_fields(object, statement.fields);
  for (const char* name : {"configuration", "config", "settings", "rules", "params", "options", "game"})
    add_fields(member_of(object, name), statement.fields);
  state_fields(statement.fields, statement.options);
  const Object& observation = member_of(object, "observation");
  if (take_member(statement, observation.contains("board") ? observation : object,
                  {"board", "moves", "position"})) {
    return statement;
  }
  throw fault_at(plain, part, say("no_member", "the object has no member \"board\""));
}

std::optional<ReadOptions> read_document_head(std::string_view line, const ReadOptions& options) {
  line = trim(line);
  if (!line.starts_with("{\"version\"") || !line.ends_with('[')) return std::nullopt;
  const std::string whole = std::string(line) + "]}";
  const Object document = parse_object(whole, whole);
  Statement statement{"", options};
  state_question(statement, member_of(document, "question"));
  return statement.options;
}

}  // namespace inarow::text
