// Answers the input a line at a time: on all cores, in order, and as soon as each answer is known.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/file.hpp"
#include "notation/text.hpp"
#include "request/call.hpp"

namespace inarow::request {

/// What reading a position adds to its row.
struct LineFacts {
  std::optional<Rules> rules{};  ///< JSON records them.
  std::string echo{};            ///< Holds an echo that is no part of the line.
  /// The moves without their spaces, to echo where the answer after them would pass for more moves.
  std::string packed{};
};

struct BatchLine {
  std::string_view text;  ///< Decoded, without its line end.
  unsigned worker;        ///< Below `batch_workers`. No two calls at once have the same.
  /// The time limit is for this line. Lines answered side by side get one thread and a share of the
  /// memory each, and one that runs out of memory is tried again alone, with all of it.
  const Control& control;
  std::size_t number;
  std::string_view& echo;       ///< What is shown of the line. `answer` may shorten it.
  std::vector<Message>& notes;  ///< Shown with the line's number, if it is answered.
  bool side_by_side;            ///< Other lines may be being answered.
  LineFacts& facts;
};

/// Thrown by the answer to a line that is `side_by_side`, to be asked again when no other is.
class AnswerAlone : public std::exception {};

struct Batch {
  /// For CSV and JSON. The first holds the line itself, and `answer` fills the others.
  Columns columns{};
  bool echo_line = false;          ///< Text starts with the line itself, as CSV does.
  bool echo_column = true;         ///< Otherwise `answer` fills every column.
  bool keep_blank_lines = false;   ///< Otherwise they get no answer.
  bool parallel = true;            ///< Otherwise a line at a time, with all threads and memory.
  std::size_t lines_per_task = 1;  ///< Raise it when a line takes microseconds.
  int most_notes = 1;              ///< Of each kind.
  /// Optional. Sees each run of lines before they are answered, and may take out those that need no answer.
  std::function<void(std::vector<text::Line>&)> prepare{};
  /// Pushes a value for each column but the first. Text joins them by spaces, leaving out nulls.
  /// InputError makes the line `error`, and LimitError `unknown`.
  std::function<void(const BatchLine&, Cells& cells)> answer{};
  /// The lines keep their work in one table. So each may use all the memory, and the last of a run can be
  /// stopped, to go on with all threads. In JSON the first line is answered alone, and may change the head.
  bool shares_table = false;
  /// Set by PositionLines. It turns the lines into positions, and has the columns of --keep.
  text::PositionFile* file = nullptr;
};

[[nodiscard]] unsigned batch_workers(const Call& call);

/// Answers the lines of the call's input, and sets its status.
void run_batch(Call& call, const Batch& batch);

}  // namespace inarow::request
