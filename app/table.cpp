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
    : invocation_(&invocation),
      record_(invocation.record(question)),
      columns_(std::move(columns)),
      widths_(columns_.size()) {}

void Table::start() {
  if (std::exchange(started_, true)) return;
  if (invocation_->format() == Format::text) {
    for (std::size_t i = 0; i < columns_.size(); ++i) hold(i, columns_[i]);
  } else {
    invocation_->out().write(table_head(invocation_->format(), record_, columns_));
  }
}

void Table::row(const std::vector<Json>& cells) {
  const Format format = invocation_->format();
  const bool drop_comma = format == Format::json && !started_;
  start();
  if (format == Format::text) {
    for (std::size_t i = 0; i < columns_.size(); ++i)
      hold(i, i < cells.size() ? cells[i].plain() : std::string());
  } else {
    invocation_->out().write(table_row(format, columns_, cells).substr(drop_comma ? 1 : 0));
  }
}

void Table::finish(const Json& more) {
  start();
  write_aligned();
  invocation_->out().write(table_tail(invocation_->format(), more));
}

void Table::hold(std::size_t column, std::string_view cell) {
  widths_.at(column) = std::max(widths_.at(column), cell.size());
  held_.append(cell).push_back('\0');
}

void Table::write_aligned() {
  for (std::string_view rest = held_; !rest.empty();) {
    std::string line;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const std::string_view cell = rest.substr(0, rest.find('\0'));
      rest.remove_prefix(cell.size() + 1);
      line.append(widths_[i] - cell.size() + (i == 0 ? 0 : 2), ' ').append(cell);
    }
    invocation_->out().line(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

}  // namespace inarow::app
