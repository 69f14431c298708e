// legal and referee: whether the rules allow a board or a game, and how it stands.
#include <algorithm>
#include <atomic>
#include <limits>
#include <string>
#include <utility>

#include "notation/text.hpp"
#include "request/input/position.hpp"
#include "request/questions.hpp"

namespace inarow::request {
namespace {

std::vector<Parameter> judging_parameters(Type input) {
  Parameter size = board_parameter("");
  size.help = "The board's columns and rows (default: a drawn board's own, or else 7x6)";
  return with_reading({{"position", input, "FILE", "The board or the moves"},
                       size,
                       connect_parameter(),
                       no_gravity_parameter(),
                       batch_parameter("Answer a board or a game a line")});
}

text::Examination examine_and_note(Call& call, std::string& plain) {
  text::Examination examination = examine_input(call, plain);
  show_notes(call, std::exchange(examination.notes, {}));
  return examination;
}

// Illegal moves reach no board, and stand as they were given.
std::string board_or_text(const text::Examination& found) {
  if (found.board) return to_string(*found.board);
  if (!found.fault) return to_string(found.game->board());
  std::string line(found.text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

// Pushes whether it is a position, the game, and the reason.
void push_legality(const text::Examination& found, bool zero_based, Cells& cells) {
  if (found.open_question && !found.fault) throw InputError(*found.open_question);
  cells.emplace_back(found.fault ? "no" : "yes");
  const bool has_moves = !found.fault && !found.game->moves().empty();
  cells.push_back(has_moves ? Json(write_moves(found.game->moves(), found.game->rules(), zero_based))
                            : Json());
  if (found.fault && found.game) {
    cells.emplace_back(support::concat("move ", found.game->moves().size() + 1, ": ", found.fault->text));
  } else {
    cells.push_back(found.fault ? Json(found.fault->text) : Json());
  }
}

// What a program needs to go on from the position. `cause` is the reason and its hint, with their codes.
void push_details(const text::Examination& found, Cells& cells) {
  std::optional<Message> cause = found.fault;
  if (found.hint) cause = support::say("and_also", "{}; {}", *cause, *found.hint);
  cells.insert(cells.end(), {Json(found.from_moves), Json(found.rules.connect), Json(found.connect_stated),
                             Json(found.rules.gravity), Json(cause)});
}

void answer_legal(Call& call) {
  Batch batch{.columns = {"board", "legal", "game", "reason"}, .lines_per_task = 64};
  const bool is_json = call.reply.format() == Format::json;
  if (is_json)
    batch.columns.insert(batch.columns.end(),
                         {"moves_given", "connect", "connect_stated", "gravity", "cause"});
  const bool zero_based = call.arguments.has("zero-based");
  if (call.arguments.has("batch")) {
    const PositionLines lines(call, batch, {.judging = true});
    // Only the first hint is shown, and each costs a search.
    std::atomic<std::size_t> hinted_line = std::numeric_limits<std::size_t>::max();
    batch.answer = [&](const BatchLine& line, Cells& cells) {
      const text::Examination found = lines.examine(line, is_json || line.number <= hinted_line);
      push_legality(found, zero_based, cells);
      if (is_json) push_details(found, cells);
      if (!call.reply.is_text()) line.echo = line.facts.echo = board_or_text(found);
      if (!found.hint) return;
      line.notes.push_back(*found.hint);
      hinted_line = line.number;
    };
    run_batch(call, batch);
    return;
  }
  std::string input;
  const text::Examination found = examine_and_note(call, input);
  Cells cells(1, board_or_text(found));
  push_legality(found, zero_based, cells);
  if (is_json) push_details(found, cells);
  if (found.hint) call.note(*found.hint);
  if (call.reply.is_text()) {
    const std::string detail = plain(cells[2]) + plain(cells[3]);
    call.reply.line(plain(cells[1]), detail.empty() ? "" : " ", detail);
  } else {
    call.reply.table(batch.columns);
    call.reply.row(cells);
  }
}

// Text has only the first two, and says the rest elsewhere.
void push_ruling(const Ruling& ruling, bool is_text, Cells& cells) {
  cells.emplace_back(ruling.outcome ? to_string(*ruling.outcome) : "illegal");
  cells.emplace_back(ruling.outcome ? ruling.stones : ruling.bad_move);
  if (is_text) return;
  cells.emplace_back(ruling.to_move);
  cells.push_back(ruling.remark ? Json(ruling.remark->text) : Json());
}

std::string ruling_in_words(const Ruling& ruling) {
  using support::concat;
  if (!ruling.outcome) {
    return concat(ruling.bad_move == 0 ? "Not a position" : concat("Move ", ruling.bad_move, " is illegal"),
                  ": ", ruling.remark->text);
  }
  if (ruling.to_move) return ruling.to_move == Colour::black ? "Black is to move" : "White is to move";
  if (ruling.outcome == Outcome::draw) return "The board is full, with no line";
  return concat(ruling.outcome == Outcome::black ? "Black" : "White", " won at move ", ruling.stones);
}

void answer_referee(Call& call) {
  Batch batch{.columns = {"outcome", "stones", "to_move", "note"},
              .echo_column = false,
              .lines_per_task = 256,
              .most_notes = 100};
  const bool is_text = call.reply.is_text();
  if (call.arguments.has("batch")) {
    const PositionLines lines(call, batch, {.judging = true});
    batch.answer = [&](const BatchLine& line, Cells& cells) {
      Ruling ruling = text::to_ruling(lines.examine(line));
      push_ruling(ruling, is_text, cells);
      if (is_text && ruling.remark) line.notes.push_back(std::move(*ruling.remark));
    };
    run_batch(call, batch);
    return;
  }
  std::string input;
  const Ruling ruling = text::to_ruling(examine_and_note(call, input));
  Cells cells;
  push_ruling(ruling, is_text, cells);
  if (!is_text) {
    call.reply.table(batch.columns);
    call.reply.row(cells);
    return;
  }
  if (ruling.outcome && ruling.remark) call.note(*ruling.remark);
  call.reply.line(plain(cells[0]), ' ', plain(cells[1]), '\n', ruling_in_words(ruling), '.');
  call.reply.line("Rules: ", ruling.rules.connect, " in a row",
                  ruling.rules.gravity ? "" : ", without gravity");
}

}  // namespace

Question legal_question() {
  return {.name = "legal",
          .summary = "Say whether some legal game reaches a board",
          .description =
              "Takes a board or moves. Prints yes and a game that reaches the board, or no and the reason.",
          .parameters = judging_parameters(Type::board),
          .examples = {"echo BBB/WBW/WWB | inarow legal --connect 3"},
          .answer = answer_legal};
}

Question referee_question() {
  return {
      .name = "referee",
      .summary = "Say who has won a game, whose turn it is, or which move is illegal",
      .description =
          "Takes moves or a board. Prints black, white, draw or ongoing with the number of stones, or "
          "illegal "
          "with the number of the first bad move, which is 0 for a board. Moves after the end are ignored, "
          "with a note.",
      .parameters = judging_parameters(Type::game),
      .examples = {"inarow referee 1212121", "inarow referee --no-gravity --board 3x3 b2,a1,c3"},
      .answer = answer_referee};
}

}  // namespace inarow::request
