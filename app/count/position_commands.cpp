// sample and list: positions, a line each.
#include "app/count/commands.hpp"
#include "app/table.hpp"

namespace inarow::app {
namespace {

constexpr Option game_option{"--game", "", "Also print moves that reach each board"};

// `produce(receive)` hands over the positions.
template <class Produce>
Status write_positions(Invocation& invocation, const Json& question, Produce produce) {
  const bool with_game = invocation.has("--game");
  std::optional<Table> table;
  if (invocation.format() != Format::text) {
    table.emplace(
        invocation, question,
        with_game ? std::vector<std::string_view>{"board", "game"} : std::vector<std::string_view>{"board"});
  }
  produce([&](const Position& position) {
    const std::string board = to_string(position.board);
    std::string game;
    for (const int column : position.game)
      support::append(game, game.empty() || position.board.size().width <= 9 ? "" : ",", column);
    if (table) {
      table->row(with_game ? std::vector<Json>{board, game} : std::vector<Json>{board});
    } else {
      invocation.out().line(board, game.empty() ? "" : " ", game);
    }
  });
  if (table) table->finish();
  return Status::answered;
}

Status run_sample(Invocation& invocation) {
  const CountQuestion question = read_question(invocation);
  const SampleOptions options{.samples = invocation.uint64("--samples").value_or(1),
                              .seed = invocation.uint64("--seed").value_or(0),
                              .with_games = invocation.has("--game")};
  const Json described =
      describe_question(question).set("samples", options.samples).set("seed", BigCount(options.seed));
  return write_positions(invocation, described, [&](const auto& receive) {
    sample_positions(question, options, receive, invocation.control());
  });
}

Status run_list(Invocation& invocation) {
  const CountQuestion question = read_question(invocation);
  const ListOptions options{.most = invocation.uint64("--most").value_or(ListOptions{}.most),
                            .with_games = invocation.has("--game")};
  return write_positions(invocation, describe_question(question), [&](const auto& receive) {
    list_positions(question, options, receive, invocation.control());
  });
}

}  // namespace

Command sample_command() {
  return {
      .name = "sample",
      .summary = "Draw uniformly random positions of the drop game",
      .description = "Takes the conditions of count. The draws are independent, so a board may come twice.",
      .options = condition_options({{"--samples", "N", "How many (default: 1)", "-n"},
                                    {"--seed", "N", "The same seed gives the same boards (default: 0)"},
                                    game_option}),
      .examples = {"inarow sample --board 7x6 -n 100 --seed 1", "inarow sample --outcome draw --game"},
      .takes_board = true,
      .takes_connect = true,
      .run = run_sample};
}

Command list_command() {
  return {
      .name = "list",
      .summary = "List every position behind a count",
      .description = "Takes the conditions of count, and prints the boards in alphabetical order.",
      .options = condition_options({{"--most", "N", "Refuse a longer list (default: 1000000)"}, game_option}),
      .examples = {"inarow list --board 4x4 --connect 3 --first-column 2 --outcome white --last-row 2 "
                   "--last-column 3"},
      .takes_board = true,
      .takes_connect = true,
      .run = run_list};
}

}  // namespace inarow::app
