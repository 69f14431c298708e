#include "request/count/conditions.hpp"

#include "notation/grid.hpp"
#include "request/input/position.hpp"

namespace inarow::request {

std::vector<Parameter> with_conditions(const std::vector<Parameter>& more) {
  std::vector<Parameter> parameters{
      board_parameter(),
      connect_parameter(),
      no_gravity_parameter(),
      {"first-column", Type::integer, "N", "Only games that start in this column", "", 1},
      {.name = "outcome",
       .type = Type::choice,
       .value = "WHICH",
       .help = "Only positions with this outcome",
       .words = {"black", "white", "draw", "ongoing"}},
      {"last-row", Type::integer, "N", "Only games whose last stone is in this row (1 is the bottom)", "", 1},
      {"last-column", Type::integer, "N", "Only games whose last stone is in this column", "", 1},
      {"stones", Type::integer, "N", "Only positions with this many stones"},
      {"pattern", Type::text, "BOARD", "Only boards like this one, where ? is any cell; it sets the size"},
      {.name = "up-to-mirror", .help = "Take a board and its mirror image as one"},
      {.name = "up-to-symmetry", .help = "Take a board and all its turned and mirrored images as one"}};
  parameters.insert(parameters.end(), more.begin(), more.end());
  return parameters;
}

CountQuestion read_conditions(Call& call) {
  const Arguments& arguments = call.arguments;
  const std::optional<SizeRange> range = arguments.size_range("board");
  CountQuestion question{.size = range ? range->largest() : arguments.get<Size>("board"),
                         .connect = arguments.get<int>("connect")};
  if (const auto pattern = arguments.find<std::string>("pattern")) {
    try {
      question.pattern =
          text::read_pattern(*pattern, arguments.has("board") ? std::optional(question.size) : std::nullopt);
    } catch (const InputError& error) {
      throw ParameterError(arguments.parameter("pattern"), error.message(), ": ");
    }
    if (!arguments.has("board")) question.size = question.pattern->board.size();
    call.reply.question().update({{"board", question.size}, {"pattern", to_string(*question.pattern)}});
  }
  question.first_column = arguments.find_up_to("first-column", question.size.width);
  question.outcome = arguments.choice<Outcome>("outcome");
  question.last_row = arguments.find_up_to("last-row", question.size.height);
  question.last_column = arguments.find_up_to("last-column", question.size.width);
  question.stones = arguments.find_up_to("stones", question.size.cells());
  question.up_to_mirror = arguments.has("up-to-mirror");
  question.gravity = !arguments.is_given("no-gravity");
  question.up_to_symmetry = arguments.is_given("up-to-symmetry");
  if (!question.gravity) arguments.refuse_beside("--no-gravity", {"zero-based", "no-book"});
  return question;
}

}  // namespace inarow::request
