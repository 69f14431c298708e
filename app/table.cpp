#include "app/table.hpp"

#include <algorithm>
#include <utility>

namespace inarow::app {

using support::concat;

std::string table_head(Format format, const Json& record, const std::vector<std::string_view>& columns) {
  if (format == Format::json) {
    const std::string_view members = record.plain();
    return concat(members.substr(0, members.size() - 1), ", \"rows\": [");
  }
  return table_row(format, columns, {columns.begin(), columns.end()});
}

std::string table_row(Format format, const std::vector<std::string_view>& columns,
                      const std::vector<Json>& cells) {
  if (format == Format::json) {
    Json row = Json::object();
    for (std::size_t i = 0; i < cells.size(); ++i) row.set(columns.at(i), cells[i]);
    return concat(",\n  ", row.plain());
  }
  std::string line;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i < cells.size()) line += cells[i].csv();
    line += i + 1 == columns.size() ? '\n' : ',';
  }
  return line;
}

std::string table_tail(Format format, const Json& more) {
  if (format != Format::json) return "";
  const std::string_view members = more.plain();
  return concat("\n]", members.size() > 2 ? ", " : "", members.substr(1), '\n');
}

Table::Table(Invocation& invocation, const Json& question, std::vector<std::string_view> columns)
    : invocation_(&invocation), record_(invocation.record(question)), columns_(std::move(columns)) {}

void Table::start() {
  if (std::exchange(started_, true)) return;
  if (invocation_->format() == Format::text) {
    held_rows_.emplace_back(columns_.begin(), columns_.end());
  } else {
    invocation_->out().write(table_head(invocation_->format(), record_, columns_));
  }
}

void Table::row(const std::vector<Json>& cells) {
  const Format format = invocation_->format();
  const bool drop_comma = format == Format::json && !started_;
  start();
  if (format == Format::text) {
    std::vector<std::string>& held = held_rows_.emplace_back();
    for (const Json& cell : cells) held.push_back(cell.plain());
  } else {
    invocation_->out().write(table_row(format, columns_, cells).substr(drop_comma ? 1 : 0));
  }
}

void Table::finish(const Json& more) {
  start();
  write_aligned();
  invocation_->out().write(table_tail(invocation_->format(), more));
}

void Table::write_aligned() {
  std::vector<std::size_t> widths(columns_.size());
  for (const auto& row : held_rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) widths.at(i) = std::max(widths.at(i), row[i].size());
  }
  for (const auto& row : held_rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line.append(widths[i] - row[i].size() + (i == 0 ? 0 : 2), ' ').append(row[i]);
    }
    invocation_->out().line(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

}  // namespace inarow::app
