#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inarow/play.hpp"
#include "request/input/position.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"

namespace inarow::request {
namespace {

void answer_move(Call& call) {
  if (call.arguments.has("no-gravity")) call.arguments.refuse_beside("--no-gravity", {"zero-based"});
  const Game game = read_position(call).game;
  Player player({.level = call.arguments.choice<Level>("level").value_or(Level::perfect),
                 .seed = call.arguments.get<std::uint64_t>("seed"),
                 .built_in_book = !call.arguments.has("no-book"),
                 .effort_percent = call.arguments.get<int>("effort")});
  const auto [row, column, proven, score] = player.choose(game, call.control);
  const Json move = shown_move(call, {row, column});
  Reply& reply = call.reply;
  if (reply.is_text()) {
    reply.line(plain(move));
    reply.write(proven ? "Proven best." : "Not proven best.");
    if (score) reply.write(' ', describe_score(game, *score), " (score ", *score, ").");
    reply.line();
  } else {
    reply.question()["board"] = game.board().size();
    reply.table({"moves", "to_move", "column", "proven", "score", "outcome", "moves_to_end"});
    reply.row({shown_moves(call, game), game.to_move(), move, proven, score,
               score ? Json(outcome_of_score(game, *score)) : Json(),
               score ? Json(moves_to_end(game, *score)) : Json()});
  }
  state_basis(call, game.rules(), player.take_sources());
}

}  // namespace

Question move_question() {
  std::vector<std::string_view> levels;
  levels.reserve(all_levels.size());
  for (const Level level : all_levels) levels.push_back(to_string(level));
  return {
      .name = "move",
      .summary = "Choose a move, as a player of some level would",
      .description =
          "Prints the column, and then whether it is proven best, with its score if that is known. It works "
          "on any board. Where a proof is out of reach, the perfect level gives the best that a heuristic "
          "search finds. Without gravity it prints a cell, on boards of up to 64 cells.",
      .parameters = with_reading(
          {{"position", Type::game, "FILE", "The position"},
           board_parameter(),
           connect_parameter(),
           no_gravity_parameter(),
           {.name = "level",
            .type = Type::choice,
            .value = "LEVEL",
            .help = "How well it plays",
            .fallback = "perfect",
            .words = levels},
           seed_parameter("The same seed gives the same move"),
           {"effort", Type::integer, "PERCENT", "Scale the work, which is a second or two at most", "100", 1},
           no_book_parameter()}),
      .examples = {"inarow move 4453", "inarow move --board 9x7 --level hard --seed 1 55"},
      .uses_solver = true,
      .answer = answer_move};
}

}  // namespace inarow::request
