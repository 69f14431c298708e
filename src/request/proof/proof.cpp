#include "inarow/proof.hpp"

#include <string>

#include "request/input/position.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"

namespace inarow::request {
namespace {

/// In text, as checker/verify.cpp words it.
void state_proved(Reply& reply, const Proved& proved) {
  const Game& game = proved.game;
  const auto [size, connect, gravity] = game.rules();
  if (reply.is_text()) {
    reply.line(to_string(proved.outcome), proved.outcome == Outcome::draw ? "" : " wins");
    reply.line("Rules: ", to_string(size), ", ", connect, " in a row, ", gravity ? "with" : "without",
               " gravity");
    reply.line("Position: ", to_string(game.board()), ", ", side_name(game.to_move()), " to move");
  } else {
    reply.table({"outcome", "board", "connect", "gravity", "position", "to_move", "bytes", "positions"});
    reply.row({proved.outcome, size, connect, gravity, to_string(game.board()), game.to_move(),
               BigCount(proved.bytes), BigCount(proved.positions)});
  }
}

void answer_prove(Call& call) {
  if (call.arguments.has("no-gravity")) call.arguments.refuse_beside("--no-gravity", {"zero-based"});
  const auto file = call.arguments.get<std::string>("out");
  if (file == "-") throw InputError("--out must name a file, since a proof is not text");
  state_proved(call.reply, prove_to_file(read_position(call).game, file, call.control));
}

void answer_verify(Call& call) {
  state_proved(call.reply, verify_file(call.arguments.get<std::string>("file"), call.control));
}

}  // namespace

Question prove_question() {
  return {
      .name = "prove",
      .summary = "Write a proof of who wins a position",
      .description =
          "Solves the position, and writes the winner's strategy to a file, or for a draw both sides'. It "
          "checks the proof first, and prints what verify would.",
      .parameters = with_reading({{"position", Type::game, "FILE", "The position"},
                                  {.name = "out",
                                   .type = Type::path,
                                   .value = "PROOF",
                                   .help = "The file to write; only an earlier proof is replaced",
                                   .required = true},
                                  board_parameter(),
                                  connect_parameter(),
                                  no_gravity_parameter()}),
      .examples = {"inarow prove --board 5x4 33 --out 33.proof"},
      .local = true,
      .answer = answer_prove};
}

Question verify_question() {
  return {.name = "verify",
          .summary = "Check a proof of who wins, without the solver",
          .description =
              "Plays the proof's strategy against every reply. Prints who wins, and then the rules and the "
              "position that were proved. The status is 1 for a proof that fails, and 2 for a file that is "
              "damaged or is no proof.",
          .parameters = {{.name = "file",
                          .type = Type::path,
                          .value = "PROOF",
                          .help = "The file that prove wrote",
                          .required = true,
                          .positional = true}},
          .examples = {"inarow verify 33.proof"},
          .local = true,
          .answer = answer_verify};
}

}  // namespace inarow::request
