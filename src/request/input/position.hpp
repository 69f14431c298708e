// Reads the positions of a call, with its options and notes, and writes columns as it counts them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/notation.hpp"
#include "notation/examination.hpp"
#include "request/call.hpp"
#include "request/input/batch.hpp"

namespace inarow::request {

[[nodiscard]] Parameter zero_based_parameter();
[[nodiscard]] Parameter no_gravity_parameter();

/// A question's `own` parameters, and then how positions are written: every flag of docs/input.md but
/// --board, and --keep only beside --batch.
[[nodiscard]] std::vector<Parameter> with_reading(std::vector<Parameter> own);
/// The same for a question about any stones, with --board after its first.
[[nodiscard]] std::vector<Parameter> with_stone_reading(std::vector<Parameter> own);

/// From those of board, connect, no-gravity and the reading parameters that were given.
[[nodiscard]] ReadOptions read_options(const Arguments& arguments);
void show_notes(const Call& call, std::span<const Message> notes);

/// The call's whole input, where a fault of the position is an answer. The result has views into `plain`.
[[nodiscard]] text::Examination examine_input(Call& call, std::string& plain);
/// The call's whole input. Throws InputError unless it is a position. The rules of its game are those to
/// answer by, since a text may state its own, and they are recorded in the reply's question.
[[nodiscard]] Reading read_position(Call& call);

/// Reads the lines of a batch, or the rows of its table.
class PositionLines {
 public:
  /// Takes the batch's `prepare` and `file`. The call's --keep is added to `options`.
  PositionLines(const Call& call, Batch& batch, text::FileOptions options = {});
  PositionLines(const PositionLines&) = delete;
  PositionLines& operator=(const PositionLines&) = delete;

  /// Both may be called side by side. They hand the notes to the batch, and leave any old score out of its
  /// echo.
  [[nodiscard]] Reading read(const BatchLine& line) const;
  [[nodiscard]] text::Examination examine(const BatchLine& line, bool with_hint = true) const;

  [[nodiscard]] const text::PositionFile& file() const noexcept { return file_; }
  /// After the batch.
  void note_final_blank_line(const Call& call) const;

 private:
  [[nodiscard]] text::Examination examine_line(const BatchLine& line, bool with_hint) const;

  text::PositionFile file_;
  std::size_t final_blank_line_ = 0;
};

[[nodiscard]] int shown_column(const Call& call, int column);
/// A column's number, or without gravity, by the flag or by the text that was read, a cell's name.
[[nodiscard]] Json shown_move(const Call& call, Cell cell);
[[nodiscard]] Json shown_cells(const Call& call, std::span<const Cell> cells);
[[nodiscard]] std::string shown_moves(const Call& call, const Game& game);
[[nodiscard]] inline std::string shown_moves(const Call& call, const DropGame& game) {
  return shown_moves(call, game.game());
}

/// In JSON, pushes the size of a row that is a board or is not of the question's size, which is the first
/// row's.
void push_row_size(Call& call, Size size, bool from_moves, Cells& cells);

}  // namespace inarow::request
