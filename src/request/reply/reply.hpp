// A result: a table, named values, or both. A front end takes it as values, or written in a format.
//
//   text   a header and aligned columns, or whatever the question writes for people
//   csv    a header and a line a row
//   json   {"version", "command", "question", "rows": [{column: cell, ...}, ...], name: value, ...}
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "request/front_end.hpp"
#include "request/reply/json.hpp"
#include "support/text/concat.hpp"

namespace inarow::request {

/// Only `count` offers `bfile`, and writes its lines itself.
enum class Format : std::uint8_t { text, csv, json, bfile };

using Columns = std::vector<std::string_view>;
using Cells = std::vector<Json>;

/// Takes the JSON document as values, in this order, and never from two threads at once.
/// If the question fails before it has anything to give, none of these is called.
class Recipient {
 public:
  virtual ~Recipient() = default;

  /// `head` has "version", "command" and "question". Without a table there are no `columns`.
  virtual void begin(Json head, const Columns& columns) = 0;
  /// An object, as soon as it is known.
  virtual void row(Json row) = 0;
  /// The named values. Those of a reply that was cut short include "partial": true.
  virtual void end(Json members) = 0;
};

/// Rows that were made on any thread, and wait for their turn.
struct Rows {
  std::string text{};
  std::vector<Json> values{};  ///< In place of the text, for a Recipient.
};

/// For one thread at a time, apart from `add_row`.
class Reply {
 public:
  /// With a `recipient`, the format is JSON and nothing is written.
  Reply(FrontEnd& front_end, Format format, Recipient* recipient, std::string_view command, Json question);
  Reply(const Reply&) = delete;
  Reply& operator=(const Reply&) = delete;

  [[nodiscard]] Format format() const noexcept { return format_; }
  [[nodiscard]] bool is_text() const noexcept { return format_ == Format::text; }
  [[nodiscard]] bool has_table() const noexcept { return !columns_.empty(); }
  [[nodiscard]] bool has_rows() const noexcept { return has_row_; }
  /// The arguments, as JSON records them. Until the first row, a question may add what it has worked out.
  [[nodiscard]] Json& question() { return head_["question"]; }
  [[nodiscard]] const Json& question() const { return head_.at("question"); }

  /// Text for people. Takes strings, characters and whole numbers.
  template <class... Parts>
  void write(const Parts&... parts) {
    support::append(buffer_, parts...);
    if (buffer_.size() >= capacity) flush();
  }
  template <class... Parts>
  void line(const Parts&... parts) {
    write(parts..., '\n');
  }

  /// Rows are handed over as they arrive, but in text at the end. Nothing is before the first row.
  void table(const Columns& columns);
  /// Refuses, before the work, so many more rows if the front end could not take them.
  void expect_rows(std::uint64_t rows) const;
  /// One cell for each column.
  void row(const Cells& cells);
  /// A member of the JSON document, which the other formats leave out.
  void set(const std::string& name, Json value) { members_[name] = std::move(value); }

  /// A row of CSV or JSON for `write_rows`. JSON may have other `columns` than the table.
  void add_row(Rows& rows, const Cells& cells, const Columns& columns) const;
  void write_rows(Rows rows);

  /// Hands over the rows so far. In text, later rows may be wider than these.
  void flush_rows();
  /// Ends the table, and flushes. A question calls it only if more text or an error follows.
  void finish();
  void flush();

  /// For `ask`, once the question has returned.
  void close(bool is_partial);
  /// For `ask`, once the question has thrown. What was begun is closed, as partial unless it was finished and
  /// the error is no limit or stop.
  void abandon(bool was_stopped);

 private:
  static constexpr std::size_t capacity = std::size_t{64} << 10U;

  void begin();
  void hold(std::size_t column, std::string_view cell);
  void write_aligned();

  FrontEnd* front_end_;
  Format format_;
  Recipient* recipient_;
  Json head_;
  Json members_ = Json::object();
  std::vector<std::string> column_names_;
  Columns columns_;  // Views of those.
  std::string buffer_;
  std::string held_;  // For text: each cell followed by a NUL. A table may have millions of rows.
  std::vector<std::size_t> widths_;
  std::uint64_t rows_ = 0;
  bool has_begun_ = false;
  bool has_row_ = false;
  bool is_finished_ = false;
};

}  // namespace inarow::request
