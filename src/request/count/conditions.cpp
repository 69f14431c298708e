#include "request/count/conditions.hpp"

#include "notation/grid.hpp"
#include "request/input/position.hpp"

namespace inarow::request {
namespace {

void require_one_default_connect(const SizeRange& range, const Rules& largest) {
  for (int width = range.width.least; width <= range.width.most; ++width) {
    for (int height = range.height.least; height <= range.height.most; ++height) {
      const int connect = default_connect({width, height}, largest.gravity);
      if (connect == largest.connect) continue;
      throw InputError(support::say(
          "connect_varies",
          "a line is of {} on {} but of {} on {}: say with --connect which holds for the whole range",
          connect, to_string(Size{width, height}), largest.connect, to_string(largest.size)));
    }
  }
}

}  // namespace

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

CountQuestion read_conditions(Call& call, UnsaidConnect unsaid) {
  const Arguments& arguments = call.arguments;
  const std::optional<SizeRange> range = arguments.size_range("board");
  CountQuestion question{.size = range ? range->largest() : arguments.get<Size>("board"),
                         .connect = arguments.get<int>("connect"),
                         .gravity = !arguments.is_given("no-gravity")};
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
  if (!arguments.has("connect") && (unsaid == UnsaidConnect::by_size || !question.gravity)) {
    question.connect = call.connect_on(question.size, question.gravity);
    if (range) require_one_default_connect(*range, question.rules());
  }
  question.first_column = arguments.find_up_to("first-column", question.size.width);
  question.outcome = arguments.choice<Outcome>("outcome");
  question.last_row = arguments.find_up_to("last-row", question.size.height);
  question.last_column = arguments.find_up_to("last-column", question.size.width);
  question.stones = arguments.find_up_to("stones", question.size.cells());
  question.up_to_mirror = arguments.has("up-to-mirror");
  question.up_to_symmetry = arguments.is_given("up-to-symmetry");
  if (!question.gravity) arguments.refuse_beside("--no-gravity", {"zero-based"});
  return question;
}

}  // namespace inarow::request
