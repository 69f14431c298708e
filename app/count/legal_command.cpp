#include "app/batch.hpp"
#include "app/count/commands.hpp"
#include "app/table.hpp"

namespace inarow::app {
namespace {

// Whether it is a position, the game, the reason.
std::vector<Json> judge_board(const Board& board, int connect, const Control& control) {
  const Legality legality = check_position(board, connect, control);
  if (!legality.game) return {"no", Json(), legality.reason};
  return {"yes", legality.game->moves().empty() ? Json() : Json(to_string(*legality.game)), Json()};
}

Status run_legal(Invocation& invocation) {
  const int connect = invocation.connect();
  const Json question = Json::object({{"connect", connect}});
  const std::vector<std::string_view> columns{"board", "legal", "game", "reason"};
  if (invocation.has("--batch")) {
    return run_batch(invocation,
                     {.question = question,
                      .columns = columns,
                      .lines_per_task = 64,
                      .answer = [&](const BatchLine& line, std::vector<Json>& cells) {
                        for (Json& cell : judge_board(parse_board(line.text), connect, line.control))
                          cells.push_back(std::move(cell));
                      }});
  }
  const Board board = parse_board(invocation.read_input());
  std::vector<Json> cells = judge_board(board, connect, invocation.control());
  if (invocation.format() == Format::text) {
    const std::string detail = cells[1].plain() + cells[2].plain();
    invocation.out().line(cells[0].plain(), detail.empty() ? "" : " ", detail);
    return Status::answered;
  }
  cells.emplace(cells.begin(), to_string(board));
  Table table(invocation, question, columns);
  table.row(cells);
  table.finish();
  return Status::answered;
}

}  // namespace

Command legal_command() {
  return {.name = "legal",
          .summary = "Say whether a board is a position of the drop game",
          .description = "Prints yes and a game that reaches the board, or no and the reason.",
          .positionals = {{"FILE", "The board (default: standard input)"}},
          .options = {{"--batch", "", "Answer a board a line"}},
          .examples = {"echo BBB/WBW/WWB | inarow legal --connect 3"},
          .takes_connect = true,
          .run = run_legal};
}

}  // namespace inarow::app
