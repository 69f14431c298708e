#include "request/reply/reply.hpp"

#include <algorithm>
#include <utility>

#include "inarow/control.hpp"
#include "support/text/message.hpp"

namespace inarow::request {

Reply::Reply(FrontEnd& front_end, Format format, std::string_view command, Json question)
    : front_end_(&front_end),
      format_(format),
      head_({{"version", version()}, {"command", command}, {"question", std::move(question)}}) {}

void Reply::table(Columns columns) {
  columns_ = std::move(columns);
  widths_.assign(columns_.size(), 0);
  for (std::size_t i = 0; is_text() && i < columns_.size(); ++i) hold(i, columns_[i]);
}

void Reply::expect_rows(std::uint64_t rows) const {
  if (rows <= front_end_->most_rows() - rows_) return;
  throw LimitError(Limit::size,
                   support::say("too_many_rows", "the reply would have {} rows or more, and may have {}",
                                rows_ + rows, front_end_->most_rows()));
}

void Reply::row(const Cells& cells) {
  expect_rows(1);
  ++rows_;
  if (is_text()) {
    for (std::size_t i = 0; i < columns_.size(); ++i) hold(i, i < cells.size() ? plain(cells[i]) : "");
  } else {
    write_rows(format_row(cells, columns_));
  }
}

// A JSON row starts with the comma that parts it from the one before, which the first row drops.
std::string Reply::format_row(const Cells& cells, const Columns& columns) const {
  std::string row;
  if (format_ == Format::json) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      support::append(row, i == 0 ? ",\n  {\"" : ", \"", columns.at(i), "\": ", one_line(cells[i]));
    }
    return row += '}';
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i < cells.size()) row += csv_field(cells[i]);
    row += i + 1 == columns.size() ? '\n' : ',';
  }
  return row;
}

void Reply::write_rows(std::string_view rows) {
  const bool needs_head = !std::exchange(has_head_, true);
  if (needs_head && format_ == Format::csv) write(format_row({columns_.begin(), columns_.end()}, columns_));
  if (needs_head && format_ == Format::json) {
    const std::string head = one_line(head_);
    write(head.substr(0, head.size() - 1), ", \"rows\": [");
  }
  if (format_ == Format::json && !rows.empty() && !has_row_) {
    has_row_ = true;  // Only once, so that a batch's threads may read it afterwards.
    rows.remove_prefix(1);
  }
  write(rows);
}

void Reply::flush_rows() {
  write_aligned();
  flush();
}

void Reply::finish() {
  if (!columns_.empty()) {
    write_rows("");
    write_aligned();
    if (format_ == Format::json) line("\n]", members_.empty() ? "" : ", ", one_line(members_).substr(1));
  } else if (format_ == Format::json && !members_.empty()) {
    head_.update(members_);
    line(one_line(head_));
  }
  columns_.clear();
  members_.clear();
  flush();
}

void Reply::flush() {
  if (!buffer_.empty()) front_end_->write(std::exchange(buffer_, {}));
}

void Reply::hold(std::size_t column, std::string_view cell) {
  widths_.at(column) = std::max(widths_.at(column), cell.size());
  held_.append(cell).push_back('\0');
}

void Reply::write_aligned() {
  for (std::string_view rest = held_; !rest.empty();) {
    std::string text;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const std::string_view cell = rest.substr(0, rest.find('\0'));
      rest.remove_prefix(cell.size() + 1);
      text.append(widths_[i] - cell.size() + (i == 0 ? 0 : 2), ' ').append(cell);
    }
    line(text.substr(0, text.find_last_not_of(' ') + 1));
  }
  held_.clear();
}

}  // namespace inarow::request
