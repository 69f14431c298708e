// count: its declaration, and which of its options go together.
#include "request/count/count.hpp"

#include <algorithm>
#include <array>

#include "request/count/answers.hpp"
#include "request/count/conditions.hpp"
#include "request/count/values.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"

namespace inarow::request {
namespace {

using support::say;

CountKind kind_asked(const Arguments& arguments, const Counter& counter, const ValueCounter& value_counter) {
  if (arguments.is_given("random-play")) return odds_kind();
  if (arguments.is_given("games")) return games_kind();
  if (is_by_value(arguments)) return count_by_value_kind(value_counter);
  return arguments.is_given("estimate") ? estimate_kind() : positions_kind(counter);
}

void check_bfile(const Arguments& arguments, const std::optional<SizeRange>& range) {
  arguments.refuse_beside("--format bfile", {"by", "random-play"});
  if (range && range->width.varies != range->height.varies) return;
  throw ParameterError(arguments.parameter("format"),
                       say("bfile_range", "bfile needs a range on exactly one side, as in --board 1-20x4"));
}

void answer_count(Call& call, const Counter& counter, const ValueCounter& value_counter) {
  const Arguments& arguments = call.arguments;
  const std::optional<SizeRange> range = arguments.size_range("board");
  if (range) arguments.refuse_beside("--board " + range_text(*range), {"pattern", "estimate", "svg"});
  if (call.reply.format() == Format::bfile) check_bfile(arguments, range);
  CountKind kind = kind_asked(arguments, counter, value_counter);
  kind.heeds.insert(kind.heeds.end(), {"board", "connect"});
  arguments.refuse_all_but(kind.name, kind.heeds);
  if (arguments.has("svg") && !arguments.has("by")) throw InputError("--svg draws a table, so it needs --by");
  support::Work whole(call.control);
  Term term{.call = call,
            .whole = whole,
            .question = read_conditions(call, UnsaidConnect::four_with_gravity),
            .control = call.control,
            .options = {.double_check = arguments.has("double-check"),
                        .checkpoint = arguments.find<std::string>("checkpoint"),
                        .spill_folder = arguments.find<std::string>("spill"),
                        .on_warning = [&](const Message& warning) { call.warn(warning); }}};
  if (const auto& folder = term.options.checkpoint) call.warn_if_unlockable(*folder, "checkpoint");
  if (range) {
    answer_range(*range, term, kind.answer);
  } else {
    kind.answer(term);
  }
}

Question declare_count(const Counter& counter, const ValueCounter& value_counter) {
  return {
      .name = "count",
      .summary = "Count the positions of the drop game",
      .description =
          "A position is a board that some legal game reaches. Conditions may be combined; those on "
          "the first column and the last stone speak of one and the same game.",
      .parameters = with_conditions(
          {{.name = "games", .help = "Count games, which are sequences of moves, instead of positions"},
           {.name = "random-play",
            .help = "Give the exact chance of each outcome when both sides move at random"},
           {.name = "by",
            .type = Type::choices,
            .value = "LIST",
            .help = "Give a table by these",
            .words = {"outcome", "stones", "last-cell", "value"}},
           no_book_parameter(),
           {.name = "double-check", .help = "Count again by a second route, and fail if the two differ"},
           {"checkpoint", Type::path, "DIR", "Save progress there; the same command resumes"},
           {"spill", Type::path, "DIR",
            "Where a table past --memory goes (default: the checkpoint folder, TMPDIR or /var/tmp)"},
           {.name = "estimate",
            .help = "Predict the time and the memory instead of counting",
            .recorded = false},
           {"svg", Type::path, "FILE", "Also draw the table of --by"}}),
      .examples = {"inarow count --board 7x6", "inarow count --board 7x6 --by stones,outcome --format csv",
                   "inarow count --board 4x4 --connect 3 --first-column 2 --outcome white --by last-cell"},
      .answer = [=](Call& call) { answer_count(call, counter, value_counter); }};
}

}  // namespace

Question count_question() {
  Question question = declare_count(count_by, count_values);
  question.summary = "Count positions or games, or give the odds of random play";
  Parameter& board = *std::ranges::find(question.parameters, "board", &Parameter::name);
  board.type = Type::sizes;
  board.help = "The board's columns and rows; either may be a range, as in 1-20x4";
  Parameter& format = question.parameters.emplace_back(format_parameter());
  format.help = "The form of the answer, where bfile is a range's terms for the OEIS";
  format.words.emplace_back("bfile");
  question.examples.insert(question.examples.end(), {"inarow count --games --board 5x4 --by outcome",
                                                     "inarow count --random-play --no-gravity --board 3x3",
                                                     "inarow count --board 1-20x4 --format bfile"});
  return question;
}

Question count_question(const Counter& counter, const ValueCounter& value_counter) {
  constexpr std::array<std::string_view, 5> other_engines{"games", "random-play", "no-gravity",
                                                          "up-to-symmetry", "estimate"};
  Question question = declare_count(counter, value_counter);
  std::erase_if(question.parameters,
                [&](const Parameter& each) { return std::ranges::count(other_engines, each.name) != 0; });
  return question;
}

}  // namespace inarow::request
