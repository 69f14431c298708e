#include "request/input/position.hpp"

#include <algorithm>

#include "notation/text.hpp"

namespace inarow::request {
namespace {

using support::say;

std::string text_of(const Arguments& arguments, std::string_view name) {
  return arguments.is_given(name) ? arguments.get<std::string>(name) : "";
}

text::FileOptions with_keep(const Call& call, text::FileOptions options) {
  options.keep = text_of(call.arguments, "keep");
  if (!options.keep.empty() && call.reply.is_text())
    throw InputError(say("keep_needs_format", "--keep needs --format csv or json"));
  return options;
}

void add_keep(std::vector<Parameter>& parameters) {
  if (std::ranges::count(parameters, "batch", &Parameter::name) == 0) return;
  parameters.push_back({"keep", Type::text, "NAMES",
                        "In a batch, copy these columns of the table, or all, into CSV and JSON"});
}

}  // namespace

Parameter zero_based_parameter() {
  return {.name = "zero-based", .help = "Count columns from 0, in what is read and what is printed"};
}

Parameter no_gravity_parameter() {
  return {.name = "no-gravity",
          .help = "Put stones on any empty cell, as in tic-tac-toe; a move is a cell, such as b2"};
}

std::vector<Parameter> with_reading(std::vector<Parameter> own) {
  own.insert(own.end(),
             {zero_based_parameter(),
              {.name = "one-based", .help = "Count columns from 1, also in a list in brackets"},
              {.name = "scores",
               .type = Type::choice,
               .value = "WHETHER",
               .help = "Whether a solver's scores follow the moves",
               .words = {"no", "yes"},
               .recorded = false},
              {"first-player", Type::text, "SYMBOL",
               "The symbol on the board that stands for Black, who starts, such as O or R; or any"},
              {"to-move", Type::text, "SYMBOL", "The symbol on the board of the side to move"},
              {.name = "bottom-row-first", .help = "A board starts with its bottom row"},
              {"empty", Type::text, "SYMBOL",
               "What stands for an empty cell; of the other two numbers, the lower starts"},
              {"column", Type::text, "NAME",
               "The column of a table that holds the positions, by header or number"}});
  add_keep(own);
  return own;
}

std::vector<Parameter> with_stone_reading(std::vector<Parameter> own) {
  own.insert(own.begin() + 1,
             {"board", Type::size, "WxH", "The board's size, which cuts a single line of cells into rows"});
  for (Parameter& parameter : with_reading({})) {
    if (text::is_one_of(parameter.name, {"first-player", "bottom-row-first", "empty", "column"}))
      own.push_back(std::move(parameter));
  }
  add_keep(own);
  return own;
}

ReadOptions read_options(const Arguments& arguments) {
  if (arguments.is_given("keep") && !arguments.is_batch())
    throw InputError(say("keep_needs_batch", "--keep needs --batch"));
  return {.size = arguments.has("board") ? arguments.find<Size>("board") : std::nullopt,
          .connect = arguments.is_given("connect") ? arguments.find<int>("connect") : std::nullopt,
          .gravity = !arguments.is_given("no-gravity"),
          .zero_based = arguments.is_given("zero-based"),
          .first_player = text_of(arguments, "first-player"),
          .one_based = arguments.is_given("one-based"),
          .bottom_row_first = arguments.is_given("bottom-row-first"),
          .empty = text_of(arguments, "empty"),
          .to_move = text_of(arguments, "to-move"),
          .scores = arguments.is_given("scores") ? arguments.choice<bool>("scores") : std::nullopt,
          .column = text_of(arguments, "column")};
}

void show_notes(const Call& call, std::span<const Message> notes) {
  for (const Message& note : notes) call.note(note);
}

text::Examination examine_input(Call& call, std::string& plain) {
  const std::string bytes = call.input();
  if (call.arguments.input()->type == Type::board && text::trim(text::decode(bytes, plain)).empty())
    throw InputError(1, 1, say("no_board", "the input is empty; expected a board"));
  text::Examination examination =
      text::examine_whole(bytes, read_options(call.arguments), call.control, plain);
  Json& question = call.reply.question();
  question["board"] = examination.rules.size;
  question["connect"] = examination.rules.connect;
  if (!examination.rules.gravity) question["no_gravity"] = true;
  return examination;
}

Reading read_position(Call& call) {
  std::string plain;
  text::Examination examination = examine_input(call, plain);
  Reading reading = text::to_reading(std::move(examination), plain);
  show_notes(call, reading.notes);
  return reading;
}

PositionLines::PositionLines(const Call& call, Batch& batch, text::FileOptions options)
    : file_(read_options(call.arguments), with_keep(call, std::move(options))) {
  batch.file = &file_;
  batch.prepare = [this](const std::vector<text::Line>& lines) {
    final_blank_line_ = !file_.is_table() && text::trim(lines.back().text).empty() ? lines.back().number : 0;
  };
}

text::Examination PositionLines::examine_line(const BatchLine& line, bool with_hint) const {
  text::Examination examination = file_.examine({line.text, line.number}, line.control, with_hint);
  line.facts.rules = examination.rules;
  line.echo = examination.text;
  if (line.echo.find('\n') != std::string_view::npos) {  // A cell may hold a drawing.
    line.facts.echo =
        examination.board || !examination.game ? line.echo : to_string(examination.game->board());
    line.echo = line.facts.echo;
  }
  if (examination.is_spaced_list && !examination.fault)
    line.facts.packed = write_moves(examination.game->moves(), examination.rules, file_.options().zero_based);
  return examination;
}

text::Examination PositionLines::examine(const BatchLine& line, bool with_hint) const {
  text::Examination examination = examine_line(line, with_hint);
  line.notes = std::exchange(examination.notes, {});
  return examination;
}

Reading PositionLines::read(const BatchLine& line) const {
  text::Examination examination = examine_line(line, true);
  if (file_.is_table()) examination.fault_place = {};
  Reading reading = text::to_reading(std::move(examination), line.text);
  line.notes = reading.notes;
  return reading;
}

void PositionLines::note_final_blank_line(const Call& call) const {
  if (final_blank_line_ == 0) return;
  call.note(
      say("final_blank_line", "line {} is blank, and was answered as the empty board", final_blank_line_));
}

int shown_column(const Call& call, int column) {
  return call.arguments.is_given("zero-based") ? column - 1 : column;
}

Json shown_move(const Call& call, Cell cell) {
  if (call.reply.question().contains("no_gravity")) return write_move(cell, {.gravity = false});
  return shown_column(call, cell.column);
}

Json shown_cells(const Call& call, std::span<const Cell> cells) {
  Json list = Json::array();
  for (const Cell cell : cells) list.push_back(shown_move(call, cell));
  return list;
}

std::string shown_moves(const Call& call, const Game& game) {
  return write_moves(game.moves(), game.rules(), call.arguments.is_given("zero-based"));
}

void push_row_size(Call& call, Size size, bool from_moves, Cells& cells) {
  if (call.reply.format() != Format::json) return;
  Json& stated = call.reply.question()["board"];
  if (!call.reply.has_rows()) stated = size;
  if (!from_moves || Json(size) != stated) cells.emplace_back(size);
}

}  // namespace inarow::request
