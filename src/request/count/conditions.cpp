#include "request/count/conditions.hpp"

#include "notation/pattern.hpp"
#include "request/input/advice.hpp"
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

void take_default_connect(Call& call, UnsaidConnect unsaid, CountQuestion& question) {
  if (unsaid == UnsaidConnect::four_with_gravity && question.gravity) return;
  question.connect = call.connect_on(question.size, question.gravity);
  if (const auto range = call.arguments.size_range("board"))
    require_one_default_connect(*range, question.rules());
}

// Calls `read`, and names --pattern in its errors.
template <class Read>
auto in_pattern(const Arguments& arguments, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw ParameterError(arguments.parameter("pattern"), fit_advice(error.message(), arguments), ": ");
  }
}

// It brings its size, and any K that it states.
void take_pattern(Call& call, UnsaidConnect unsaid, CountQuestion& question) {
  const Arguments& arguments = call.arguments;
  const ReadOptions given = read_options(arguments);
  const text::StatedPattern stated =
      in_pattern(arguments, [&] { return text::read_pattern(arguments.get<std::string>("pattern"), given); });
  question.pattern = stated.pattern;
  question.size = stated.pattern.board.size();
  question.connect = stated.options.connect.value_or(question.connect);
  if (!stated.options.connect) take_default_connect(call, unsaid, question);
  in_pattern(arguments, [&] {
    if (stated.options.gravity != question.gravity)
      throw InputError(support::say("pattern_gravity", "the pattern has no gravity; give --no-gravity"));
    text::check_fields(stated.fields, stated.options, question.rules());
  });
  Json& record = call.reply.question();
  record.update({{"board", question.size}, {"connect", question.connect}});
  // Tidied, it would lose its K, and the command that is made of the record would ask another question.
  if (stated.options.connect == given.connect) record["pattern"] = to_string(stated.pattern);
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
  if (arguments.has("pattern")) {
    take_pattern(call, unsaid, question);
  } else if (!arguments.has("connect")) {
    take_default_connect(call, unsaid, question);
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
