// Rows in the format that the user chose.
//
//   text   a header and aligned columns
//   csv    a header and a line a row
//   json   {"version": ..., "command": ..., "question": ..., "rows": [{column: value, ...}, ...]}
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/command.hpp"

namespace inarow::app {

/// CSV and JSON are written as rows arrive, and text at the end. Nothing is written before the first row.
class Table {
 public:
  Table(Invocation& invocation, const Json& question, std::vector<std::string_view> columns);

  /// One cell for each column.
  void row(const std::vector<Json>& cells);
  /// `more` is an object whose members join the JSON document.
  void finish(const Json& more = Json::object());

 private:
  void start();
  void hold(std::size_t column, std::string_view cell);
  void write_aligned();

  Invocation* invocation_;
  Json record_;
  std::vector<std::string_view> columns_;
  // For text: each cell followed by a NUL. A table may have millions of rows.
  std::string held_;
  std::vector<std::size_t> widths_;
  bool started_ = false;
};

/// The pieces of a CSV or JSON table, for writers that make rows on several threads.
[[nodiscard]] std::string table_head(Format format, const Json& record,
                                     const std::vector<std::string_view>& columns);
/// A JSON row starts with the comma that parts it from the one before, which the first row must drop.
[[nodiscard]] std::string table_row(Format format, const std::vector<std::string_view>& columns,
                                    const std::vector<Json>& cells);
[[nodiscard]] std::string table_tail(Format format, const Json& more = Json::object());

}  // namespace inarow::app
