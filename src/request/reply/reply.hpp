// A result, written in the format that was asked for. It is a table, named values, or both.
//
//   text   a header and aligned columns, or whatever the question writes for people
//   csv    a header and a line a row
//   json   {"version": ..., "command": ..., "question": ..., "rows": [{column: cell, ...}, ...], name: value,
//   ...}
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

/// For one thread at a time, apart from `format_row`.
class Reply {
 public:
  Reply(FrontEnd& front_end, Format format, std::string_view command, Json question);

  [[nodiscard]] Format format() const noexcept { return format_; }
  [[nodiscard]] bool is_text() const noexcept { return format_ == Format::text; }
  [[nodiscard]] bool has_table() const noexcept { return !columns_.empty(); }
  [[nodiscard]] bool has_rows() const noexcept { return has_row_; }
  /// The arguments, as JSON records them. Until the first row, a question may add what it has worked out.
  [[nodiscard]] Json& question() { return head_["question"]; }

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

  /// CSV and JSON are written as rows arrive, and text at the end. Nothing is written before the first row.
  void table(Columns columns);
  /// Refuses, before the work, so many more rows if the front end could not take them.
  void expect_rows(std::uint64_t rows) const;
  /// One cell for each column.
  void row(const Cells& cells);
  /// A member of the JSON document, which the other formats leave out.
  void set(const std::string& name, Json value) { members_[name] = std::move(value); }

  /// A row of CSV or JSON for `write_rows`, made on any thread. JSON may have other `columns`.
  [[nodiscard]] std::string format_row(const Cells& cells, const Columns& columns) const;
  void write_rows(std::string_view rows);

  /// Hands over the rows so far. In text, later rows may be wider than these.
  void flush_rows();
  /// Ends the table and the document, and flushes. A question calls it only if more text or an error follows.
  void finish();
  void flush();

 private:
  static constexpr std::size_t capacity = std::size_t{64} << 10U;

  void hold(std::size_t column, std::string_view cell);
  void write_aligned();

  FrontEnd* front_end_;
  Format format_;
  Json head_;
  Json members_ = Json::object();
  Columns columns_;
  std::string buffer_;
  std::string held_;  // For text: each cell followed by a NUL. A table may have millions of rows.
  std::vector<std::size_t> widths_;
  std::uint64_t rows_ = 0;
  bool has_head_ = false;
  bool has_row_ = false;
};

}  // namespace inarow::request
