#include "request/input/position.hpp"

#include <algorithm>
#include <iterator>

#include "notation/text.hpp"

namespace inarow::request {
namespace {

bool reads_otherwise(std::string_view line, std::string_view read, const ReadOptions& options,
                     const text::BatchForm& form) {
  try {
    return text::transcribe(line, options, form).text != read;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Parameter zero_based_parameter() {
  return {.name = "zero-based", .help = "Count columns from 0, in what is read and what is printed"};
}

Parameter first_player_parameter() {
  return {"first-player", Type::text, "SYMBOL",
          "The symbol on the board that stands for Black, who starts, such as O or R"};
}

Parameter no_gravity_parameter() {
  return {.name = "no-gravity",
          .help = "Put stones on any empty cell, as in tic-tac-toe; a move is a cell, such as b2"};
}

std::vector<Parameter> reading_parameters() { return {zero_based_parameter(), first_player_parameter()}; }

std::vector<Parameter> with_reading(std::vector<Parameter> own) {
  std::ranges::move(reading_parameters(), std::back_inserter(own));
  return own;
}

ReadOptions read_options(const Arguments& arguments) {
  return {
      .size = arguments.has("board") ? arguments.find<Size>("board") : std::nullopt,
      .connect = arguments.get<int>("connect"),
      .gravity = !arguments.is_given("no-gravity"),
      .zero_based = arguments.is_given("zero-based"),
      .first_player = arguments.is_given("first-player") ? arguments.get<std::string>("first-player") : ""};
}

void show_notes(const Call& call, std::span<const Message> notes) {
  for (const Message& note : notes) call.warn(note);
}

Reading read_position(Call& call) {
  Reading reading = inarow::read_position(call.input(), read_options(call.arguments), call.control);
  show_notes(call, reading.notes);
  return reading;
}

PositionLines::PositionLines(const Call& call, Batch& batch) : options_(read_options(call.arguments)) {
  batch.prepare = [this](std::vector<text::Line>& lines) { prepare(lines); };
}

void PositionLines::prepare(std::vector<text::Line>& lines) {
  forms_ = {{0, forms_.back().second}};
  final_blank_line_ = text::trim(lines.back().text).empty() ? lines.back().number : 0;
  text::BatchForm form = forms_.back().second;
  auto kept = lines.begin();
  for (const text::Line& line : lines) {
    const bool is_header = form.learn(line.text, options_);
    if (is_header || form.scored != forms_.back().second.scored) forms_.emplace_back(line.number, form);
    if (!is_header) *kept++ = line;
  }
  lines.erase(kept, lines.end());
}

text::Examination PositionLines::examine_line(const BatchLine& line, bool with_hint) const {
  const auto later =
      std::ranges::partition_point(forms_, [&](const auto& form) { return form.first < line.number; });
  const text::BatchForm& form = std::prev(later)->second;
  text::Examination examination = text::examine(line.text, options_, line.control, form, with_hint);
  const bool scores_follow = later != forms_.end() && later->second.scored != form.scored;
  if (scores_follow && examination.moves_given &&
      reads_otherwise(line.text, examination.text, options_, later->second)) {
    examination.notes.push_back(support::say("scores_later",
                                             "every number was read as a move, though line {} ends in a "
                                             "score; CSV with its header leaves no doubt",
                                             later->first));
  }
  line.echo = examination.text;
  return examination;
}

text::Examination PositionLines::examine(const BatchLine& line, bool with_hint) const {
  text::Examination examination = examine_line(line, with_hint);
  line.notes = std::exchange(examination.notes, {});
  return examination;
}

Reading PositionLines::read(const BatchLine& line) const {
  Reading reading = text::to_reading(examine_line(line, true), line.text);
  line.notes = reading.notes;
  return reading;
}

void PositionLines::note_final_blank_line(const Call& call) const {
  if (final_blank_line_ == 0) return;
  call.note(support::say("final_blank_line", "line {} is blank, and was answered as the empty board",
                         final_blank_line_));
}

int shown_column(const Call& call, int column) {
  return call.arguments.is_given("zero-based") ? column - 1 : column;
}

std::vector<int> shown_columns(const Call& call, std::vector<int> columns) {
  for (int& column : columns) column = shown_column(call, column);
  return columns;
}

Json shown_move(const Call& call, Cell cell) {
  if (call.arguments.is_given("no-gravity")) return write_move(cell, {.gravity = false});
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
