// board: any stones, read as `shortest` reads them and written on one line.
#include "inarow/notation.hpp"
#include "request/input/position.hpp"
#include "request/questions.hpp"

namespace inarow::request {
namespace {

void answer_board(Call& call) {
  const auto [board, notes] = read_board(call.input(), read_options(call.arguments));
  show_notes(call, notes);
  Reply& reply = call.reply;
  reply.set("position", board);
  reply.set("board", board.size());
  if (reply.is_text()) reply.line(to_string(board));
  if (reply.format() != Format::csv) return;
  reply.table({"position", "board"});
  reply.row({board, board.size()});
}

}  // namespace

Question board_question() {
  return {.name = "board",
          .summary = "Write a board on one line",
          .description = "Shows how a board is read. Its stones need not be a position of any game.",
          .parameters = with_stone_reading({{"position", Type::board, "FILE", "The board"}}),
          .examples = {"inarow board puzzle.txt"},
          .answer = answer_board};
}

}  // namespace inarow::request
