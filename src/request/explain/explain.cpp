#include "inarow/explain.hpp"

#include <cctype>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "request/explain/reasons.hpp"
#include "request/explain/sentences.hpp"
#include "request/input/position.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"

namespace inarow::request {
namespace {

/// The legal move that --move names.
std::optional<Cell> move_asked_about(const Call& call, const Game& game) {
  auto name = call.arguments.find<std::string>("move");
  if (!name || game.outcome() != Outcome::ongoing) return std::nullopt;
  for (char& letter : *name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const std::vector<Cell> moves = game.legal_moves();
  for (const Cell move : moves) {
    if (plain(shown_move(call, move)) == *name) return move;
  }
  throw ParameterError(
      call.arguments.parameter("move"),
      support::say("not_a_move", "must be one of the legal moves: {}", plain(shown_cells(call, moves))));
}

void print_threats(Call& call, const Game& game) {
  const Sentences words(call, game);
  const std::vector<Threat> threats = find_threats(game);
  print_board(call, game);
  call.reply.line(words.say("{} to move.", "轮到{}。", words.side(game.to_move())));
  if (threats.empty()) call.reply.line(words.say("Neither side has a threat.", "双方都没有威胁。"));
  for (const Threat& threat : threats) call.reply.line(words.of(threat));
  call.reply.line();
}

void print_explained_move(Call& call, const Game& game, const MoveExplanation& found) {
  const Sentences words(call, game);
  const std::string name = plain(shown_move(call, found.move));
  call.reply.line(words.say("{}: {}.", "{}：{}。",
                            game.rules().gravity ? words.say("Column {}", "第 {} 列", name) : name,
                            words.value(found.score)));
  print_reasons(call, game, found);
}

void write_threats(Call& call, const Game& game) {
  const Sentences words(call, game);
  Json threats = Json::array();
  for (const Threat& threat : find_threats(game)) {
    const Json parity = threat.cell.row % 2 == 1 ? "odd" : "even";
    threats.push_back({{"player", threat.player},
                       {"row", threat.cell.row},
                       {"column", shown_column(call, threat.cell.column)},
                       {"playable", threat.playable},
                       {"parity", game.rules().gravity ? parity : Json()},
                       {"cut_off", threat.cut_off_by.has_value()},
                       {"explanation", words.of(threat)}});
  }
  call.reply.question()["board"] = game.board().size();
  call.reply.set("threats", threats);
  call.reply.set("moves", shown_moves(call, game));
  call.reply.set("position", game.board());
  call.reply.set("to_move", game.to_move());
}

/// CSV keeps to the first four.
Columns explain_columns(const Call& call) {
  Columns columns = with_reason_columns(call, {"column", "score"});
  columns.insert(columns.end(), {"outcome", "moves_to_end"});
  if (call.reply.format() != Format::json) columns.resize(4);
  return columns;
}

void write_explained_move(Call& call, const Game& game, const MoveExplanation& found) {
  Cells cells = with_reason_cells(call, game, found, {shown_move(call, found.move), found.score});
  cells.emplace_back(outcome_of_score(game, found.score));
  cells.emplace_back(moves_to_end(game, found.score));
  cells.resize(explain_columns(call).size());
  call.reply.row(cells);
}

void answer_explain(Call& call) {
  refuse_options_of_gravity(call.arguments);
  const Reading reading = read_position(call);
  const Game& game = reading.game;
  const std::optional<Cell> only = move_asked_about(call, game);
  Solver& solver = solver_for(call, game.rules());

  // Nothing is written before the solver has taken the position.
  bool has_begun = false;
  const auto begin = [&] {
    if (std::exchange(has_begun, true)) return;
    if (call.reply.is_text()) return print_threats(call, game);
    write_threats(call, game);
    call.reply.set("moves_given", reading.from_moves);
    call.reply.table(explain_columns(call));
  };
  std::size_t finished = 0;
  const auto show = [&](const MoveExplanation& found) {
    begin();
    (call.reply.is_text() ? print_explained_move : write_explained_move)(call, game, found);
    ++finished;
  };
  const std::optional<LimitError> limit = until_limit(call, [&] {
    if (only) return show(explain_move(solver, game, *only, call.control));
    explain_moves(solver, game, show, call.control);
  });
  begin();
  state_basis(call, game.rules(), solver.take_sources(), Sentences(call, game).is_chinese());
  call.reply.flush();
  if (!limit) return;
  call.note(support::say("explain_stopped", "{}; {} of the {} moves are explained", limit->message(),
                         finished, only ? 1 : game.legal_moves().size()));
}

}  // namespace

Question explain_question() {
  return {
      .name = "explain",
      .summary = "Say why each move wins or loses",
      .description =
          "Lists the threats on the board, and for each move its value, its reasons and a line of best play, "
          "cut where the point is plain. Each sentence is checked by the rules or the solver. Where no short "
          "reason is found, it says so and gives the whole line.\n"
          "In a book's openings only one best move gets its whole line. --move gives that of any other.\n"
          "If a limit stops it, it gives the moves that were finished, and the status is 3.",
      .parameters = with_solver(with_reading(
          {{"position", Type::game, "FILE", "The position"},
           board_parameter(),
           connect_parameter(),
           no_gravity_parameter(),
           {"move", Type::text, "MOVE", "Explain only this column, or without gravity this cell"},
           reasons_language_parameter()})),
      .examples = {"inarow explain 4455", "inarow explain 4453 --move 3 --lang zh",
                   "inarow explain --no-gravity --board 3x3 b2,b1"},
      .uses_solver = true,
      .answer = answer_explain};
}

}  // namespace inarow::request
