// A file of positions, a line or a row each. A layout belongs to the file: all the lines that have arrived
// are looked at before any is read, so that a header, or one line that can be read in only one way, settles
// the rest.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "inarow/notation.hpp"
#include "notation/read/signs.hpp"
#include "notation/table/columns.hpp"
#include "notation/table/other_rows.hpp"
#include "notation/text.hpp"

namespace inarow::text {

struct Examination;

/// Whether it starts as the lines do that a chat puts round a text.
[[nodiscard]] inline bool is_fence(std::string_view line) { return line.starts_with("```"); }

struct FileOptions {
  std::string keep{};                ///< Columns to carry along: "id,winner" or "all".
  std::vector<std::string> cells{};  ///< Other columns that the table must have.
  Wanted wanted = Wanted::board;     ///< Of a row that has both.
  /// Boards that are no positions are expected, so they show nothing about the others.
  bool judging = false;
  bool any_stones = false;  ///< As in the sliding puzzle, where no line shows anything about another.
};

/// What goes with a line that is a row of a table, or that cannot be answered.
struct FileRow {
  std::size_t line = 0;
  std::string text{};
  std::optional<Message> fault{};
  std::optional<Size> size{};
  std::optional<int> connect{};
  Fields fields{};
  Record kept{};
  Record cells{};  ///< Those of FileOptions.
};

class PositionFile {
 public:
  PositionFile(ReadOptions options, FileOptions file_options);

  /// Takes the next lines, decoded as written, or none at the end. Leaves the plain text of the position on
  /// each that needs an answer. Those and their rows last until the next call. Throws InputError for a table
  /// that cannot be read at all.
  void take(std::vector<Line>& lines, bool keep_blank_lines);

  /// Examines one of those lines. It may be called on several threads at once.
  [[nodiscard]] Examination examine(Line line, const Control& control, bool with_hint = true) const;

  /// Null for a line that has none.
  [[nodiscard]] const FileRow* row(std::size_t line) const;
  [[nodiscard]] const ReadOptions& options() const noexcept { return options_; }
  /// With what the row states.
  [[nodiscard]] ReadOptions options_of(const FileRow& row) const;
  [[nodiscard]] const Signs& signs() const noexcept { return signs_; }
  [[nodiscard]] bool is_table() const noexcept { return header_.has_value(); }
  [[nodiscard]] const Record& kept_names() const noexcept { return kept_names_; }
  /// The header of the column of positions, once it is chosen.
  [[nodiscard]] std::string_view position_name() const;
  /// The column that was taken, and any title that was passed over. Each is given once.
  [[nodiscard]] std::vector<Message> take_notes() { return std::exchange(notes_, {}); }

 private:
  void begin(std::vector<Line>& lines);
  void take_rows(std::vector<Line>& lines);
  void add_row(std::size_t line, Record& record, std::optional<Message> fault);
  void choose();
  void fill(FileRow bare, const Record& record);
  void check_row(const Record& record, Likelihood total) const;
  void survey(const std::vector<Line>& lines);
  [[nodiscard]] const ReadOptions& options_for(std::string_view line) const;
  [[nodiscard]] Signs signs_of(std::string_view plain) const;

  ReadOptions options_;
  FileOptions file_options_;
  bool begun_ = false;
  bool is_document_ = false;  // Our own JSON.
  ReadOptions row_options_;   // For a row of it that has a K of its own.
  Signs signs_;
  std::deque<FileRow> rows_;        // By line.
  std::deque<std::string> plains_;  // Of lines that were not plain as written.
  std::vector<Message> notes_;

  std::optional<Header> header_;
  std::optional<PositionColumns> columns_;
  std::vector<Record> sample_;  // The first of `rows_`, until the columns are chosen.
  std::vector<std::size_t> kept_columns_;
  std::vector<std::size_t> other_columns_;
  Record kept_names_;
  std::string open_row_;  // Its quoted cell goes on.
  std::size_t open_line_ = 0;
  std::size_t second_header_ = 0;
  bool under_header_ = true;
  Totals totals_;
};

struct OnlyRow {
  std::string text;
  ReadOptions options;
  std::vector<Message> notes;
  Fields fields;
};

/// The position in a table of one row. Nothing if the bytes are no table. Throws InputError for more rows.
[[nodiscard]] std::optional<OnlyRow> read_only_row(std::string_view bytes, const ReadOptions& options);

}  // namespace inarow::text
