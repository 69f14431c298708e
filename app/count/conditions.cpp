#include "app/count/commands.hpp"
#include "inarow/errors.hpp"
#include "support/concat.hpp"

namespace inarow::app {

std::vector<Option> condition_options(const std::vector<Option>& more) {
  std::vector<Option> options{
      {"--first-column", "N", "Only games that start in this column"},
      {"--outcome", "WHICH", "Only positions that are black, white, draw or ongoing"},
      {"--last-row", "N", "Only games whose last stone is in this row (1 is the bottom)"},
      {"--last-column", "N", "Only games whose last stone is in this column"},
      {"--stones", "N", "Only positions with this many stones"},
      {"--pattern", "BOARD", "Only boards like this one, where ? is any cell; it sets the size"},
      {"--up-to-mirror", "", "Take a board and its mirror image as one"}};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

CountQuestion read_question(const Invocation& invocation) {
  CountQuestion question;
  if (const std::optional<std::string> pattern = invocation.text("--pattern")) {
    try {
      question.pattern = parse_pattern(*pattern);
    } catch (const InputError& error) {
      throw InputError(support::concat("--pattern: ", error.what()));
    }
    question.size = question.pattern->board.size();
  }
  question.size = invocation.board().value_or(question.size);
  question.connect = invocation.connect();
  question.first_column = invocation.integer("--first-column", 1, question.size.width);
  question.last_row = invocation.integer("--last-row", 1, question.size.height);
  question.last_column = invocation.integer("--last-column", 1, question.size.width);
  question.stones = invocation.integer("--stones", 0, question.size.cells());
  if (const auto outcome = invocation.choice("--outcome", {"black", "white", "draw", "ongoing"})) {
    question.outcome = static_cast<Outcome>(*outcome);
  }
  question.up_to_mirror = invocation.has("--up-to-mirror");
  return question;
}

Json describe_question(const CountQuestion& question) {
  Json json = Json::object({{"board", to_string(question.size)}, {"connect", question.connect}});
  if (question.first_column) json.set("first_column", question.first_column);
  if (question.outcome) json.set("outcome", to_string(*question.outcome));
  if (question.last_row) json.set("last_row", question.last_row);
  if (question.last_column) json.set("last_column", question.last_column);
  if (question.stones) json.set("stones", question.stones);
  if (question.pattern) json.set("pattern", to_string(*question.pattern));
  if (question.up_to_mirror) json.set("up_to_mirror", true);
  return json;
}

}  // namespace inarow::app
