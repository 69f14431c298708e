// sample and list: positions, a line each.
#include "request/count/conditions.hpp"
#include "request/input/position.hpp"
#include "request/questions.hpp"

namespace inarow::request {
namespace {

Parameter game_parameter() {
  return {.name = "game", .help = "Also give moves that reach each board", .recorded = false};
}

std::function<void(const Position&)> position_writer(Call& call, const CountQuestion& question,
                                                     bool with_game) {
  Reply& reply = call.reply;
  if (!reply.is_text()) reply.table(with_game ? Columns{"board", "game"} : Columns{"board"});
  return [&reply, rules = question.rules(), with_game,
          zero_based = call.arguments.has("zero-based")](const Position& position) {
    const std::string game = write_moves(position.moves, rules, zero_based);
    if (reply.is_text()) {
      reply.line(to_string(position.board), game.empty() ? "" : " ", game);
    } else {
      Cells cells(1, position.board);
      if (with_game) cells.emplace_back(game);
      reply.row(cells);
    }
  };
}

void answer_sample(Call& call) {
  const CountQuestion question = read_conditions(call, UnsaidConnect::by_size);
  const SampleOptions options{.samples = call.arguments.get<std::uint64_t>("samples"),
                              .seed = call.arguments.get<std::uint64_t>("seed"),
                              .with_games = call.arguments.has("game")};
  call.reply.question()["samples"] = options.samples;
  call.reply.expect_rows(options.samples);
  sample_positions(question, options, position_writer(call, question, options.with_games), call.control);
}

void answer_list(Call& call) {
  const CountQuestion question = read_conditions(call, UnsaidConnect::by_size);
  const ListOptions options{
      .most = std::min(call.arguments.get<std::uint64_t>("most"), call.front_end.most_rows()),
      .with_games = call.arguments.has("game")};
  list_positions(question, options, position_writer(call, question, options.with_games), call.control);
}

}  // namespace

Question sample_question() {
  return {
      .name = "sample",
      .summary = "Draw uniformly random positions",
      .description = "Takes the conditions of count. The draws are independent, so a board may come twice.",
      .parameters = with_conditions({{.name = "samples",
                                      .type = Type::natural,
                                      .value = "N",
                                      .help = "How many",
                                      .fallback = "1",
                                      .alias = "n"},
                                     seed_parameter(),
                                     game_parameter(),
                                     zero_based_parameter()}),
      .examples = {"inarow sample --board 7x6 -n 100 --seed 1", "inarow sample --outcome draw --game",
                   "inarow sample --stones 30 --outcome ongoing -n 1000"},
      .answer = answer_sample};
}

Question list_question() {
  return {.name = "list",
          .summary = "List every position behind a count",
          .description = "Takes the conditions of count, and prints the boards in alphabetical order.",
          .parameters = with_conditions({{.name = "most",
                                          .type = Type::natural,
                                          .value = "N",
                                          .help = "Refuse a longer list",
                                          .fallback = "1000000",
                                          .recorded = false},
                                         game_parameter(),
                                         zero_based_parameter()}),
          .examples = {"inarow list --board 4x4 --connect 3 --first-column 2 --outcome white --last-row 2 "
                       "--last-column 3"},
          .answer = answer_list};
}

}  // namespace inarow::request
