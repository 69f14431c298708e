// The questions about a whole family of boards: survey and puzzles.
#include "inarow/slide.hpp"
#include "request/call.hpp"
#include "request/questions.hpp"

namespace inarow::request {
namespace {

using support::say;

std::vector<Parameter> with_family(const std::vector<Parameter>& more) {
  std::vector<Parameter> parameters{board_parameter("4x4"),
                                    connect_parameter(),
                                    {.name = "black",
                                     .type = Type::integer,
                                     .value = "N",
                                     .help = "The number of black stones",
                                     .required = true},
                                    {.name = "white",
                                     .type = Type::integer,
                                     .value = "N",
                                     .help = "The number of white stones",
                                     .required = true}};
  parameters.insert(parameters.end(), more.begin(), more.end());
  return parameters;
}

SlideFamily read_family(Call& call) {
  const Arguments& arguments = call.arguments;
  const auto size = arguments.get<Size>("board");
  // A limit of the engine, although the library's callers catch it as an InputError.
  if (size.cells() > max_slide_cells)
    throw LimitError(Limit::size,
                     say("slide_board_too_large", "a sliding board has at most {} cells, but {} has {}",
                         max_slide_cells, to_string(size), size.cells()));
  return {.size = size,
          .connect = call.connect_on(size, true),  // As with gravity: 4, unless that fits no line.
          .black = arguments.get<int>("black"),
          .white = arguments.get<int>("white")};
}

SurveyOptions read_survey_options(const Call& call) {
  SurveyOptions options{.save = call.arguments.find<std::string>("save")};
  const auto most = call.arguments.find<std::uint64_t>("number");
  if (most && !call.arguments.has("hardest")) throw InputError("-n needs --hardest");
  if (most == 0) throw InputError("-n must be at least 1");
  call.reply.expect_rows(most.value_or(0));
  if (call.arguments.has("hardest")) options.hardest = most.value_or(call.front_end.most_rows());
  return options;
}

void write_boards(Reply& reply, const std::vector<Board>& boards, std::size_t distance) {
  reply.table({"board", "distance"});
  for (const Board& board : boards) reply.row({board, distance});
}

void write_hardest_text(Reply& reply, const Survey& result) {
  reply.finish();
  if (result.hardest.empty()) {
    reply.line("\nno board has a solution");
    return;
  }
  reply.line("\nhardest: ", result.hardest_classes, result.hardest_classes == 1 ? " class" : " classes",
             " at distance ", result.boards_by_distance.size() - 1);
  for (const Board& board : result.hardest) reply.line(to_string(board));
}

void write_histogram(Reply& reply, const std::vector<std::uint64_t>& boards) {
  reply.table({"distance", "boards"});
  for (std::size_t distance = 0; distance < boards.size(); ++distance)
    reply.row({distance, BigCount(boards[distance])});
}

void answer_survey(Call& call) {
  Reply& reply = call.reply;
  SurveyOptions options = read_survey_options(call);
  const bool lists_only = options.hardest != 0 && reply.format() == Format::csv;
  std::vector<std::uint64_t> finished;
  options.on_distance = [&](std::uint64_t boards) { finished.push_back(boards); };
  Survey result;
  try {
    result = survey(read_family(call), call.control, options);
  } catch (const Error& error) {
    if (is_stop(error) && !lists_only && !finished.empty()) write_histogram(reply, finished);
    throw;
  }
  if (lists_only) return write_boards(reply, result.hardest, result.boards_by_distance.size() - 1);
  write_histogram(reply, result.boards_by_distance);
  if (result.unsolvable != 0) reply.row({"none", BigCount(result.unsolvable)});
  if (options.hardest == 0) return;
  if (reply.is_text()) {
    write_hardest_text(reply, result);
  } else {
    reply.set("hardest_classes", BigCount(result.hardest_classes));
    reply.set("hardest", result.hardest);
  }
}

void explain_shortfall(Call& call, const PuzzleQuestion& question, const Puzzles& puzzles) {
  const Message boards =
      say("boards_at_distance", "{} at distance {}{}, not {}",
          puzzles.boards.size() == 1 ? say("one_board", "1 board")
                                     : say("boards", "{} boards", puzzles.boards.size()),
          question.distance,
          question.unique ? say("with_one_solution", " with one shortest solution") : Message(),
          question.puzzles);
  const Message why =
      puzzles.stopped ? puzzles.stopped->message() : say("search_gave_up", "the search gave up");
  const Message too_few =
      puzzles.uniform ? say("too_few_exist", "too few exist: the family has {}", boards)
                      : say("too_few_found", "too few were found: {} with {}; more may exist", why, boards);
  call.reply.finish();
  // A list that a limit has cut short must not pass for all that can be found.
  if (puzzles.stopped) throw LimitError(puzzles.stopped->limit(), too_few);
  call.note(too_few);
  call.status = puzzles.uniform ? Status::bad_input : Status::limit;
}

void write_puzzles(Reply& reply, const PuzzleQuestion& question, const Puzzles& puzzles) {
  if (reply.is_text()) {
    for (const Board& board : puzzles.boards) reply.line(to_string(board));
  } else {
    write_boards(reply, puzzles.boards, static_cast<std::size_t>(question.distance));
    reply.set("uniform", puzzles.uniform);
  }
}

void answer_puzzles(Call& call) {
  const PuzzleQuestion question{.family = read_family(call),
                                .distance = call.arguments.get<int>("distance"),
                                .puzzles = call.arguments.get<std::uint64_t>("number"),
                                .seed = call.arguments.get<std::uint64_t>("seed"),
                                .unique = call.arguments.has("unique")};
  call.reply.expect_rows(question.puzzles);
  try {
    const Puzzles puzzles = make_puzzles(question, call.control);
    write_puzzles(call.reply, question, puzzles);
    if (puzzles.boards.size() != question.puzzles) explain_shortfall(call, question, puzzles);
  } catch (const InterruptedPuzzles& interrupted) {
    write_puzzles(call.reply, question, interrupted.found());
    call.reply.finish();
    throw;
  }
}

}  // namespace

Question survey_question() {
  return {.name = "survey",
          .summary = "Solve every sliding board of a family",
          .description = "Prints how many boards lie at each distance, and how many have no solution.",
          .parameters = with_family(
              {{.name = "hardest",
                .help = "List the farthest boards, one for each symmetry class",
                .recorded = false},
               {.name = "number",
                .type = Type::natural,
                .value = "N",
                .help = "List at most this many of them",
                .alias = "n",
                .recorded = false},
               {"save", Type::path, "FILE", "Keep every distance in a table, for shortest --table"}}),
          .examples = {"inarow survey --board 4x4 --black 7 --white 7 --hardest",
                       "inarow survey --board 5x5 --connect 5 --black 12 --white 11 --save 5x5.table"},
          .answer = answer_survey};
}

Question puzzles_question() {
  return {
      .name = "puzzles",
      .summary = "Make sliding boards of an exact distance",
      .description =
          "Prints distinct boards, one a line: drawn uniformly from a family of up to 500,000,000 boards, "
          "and searched for in a larger one.\n"
          "It exits with status 2 if too few exist and 3 if too few were found, after printing those it has.",
      .parameters = with_family({{.name = "distance",
                                  .type = Type::integer,
                                  .value = "N",
                                  .help = "The moves each puzzle takes",
                                  .required = true},
                                 {.name = "number",
                                  .type = Type::natural,
                                  .value = "N",
                                  .help = "How many puzzles",
                                  .fallback = "1",
                                  .alias = "n"},
                                 seed_parameter(),
                                 {.name = "unique",
                                  .help = "Only boards with exactly one shortest solution",
                                  .fallback = "false"}}),
      .examples = {"inarow puzzles --board 4x4 --black 7 --white 7 --distance 6 -n 20 --seed 1"},
      .answer = answer_puzzles};
}

}  // namespace inarow::request
