#include "request/reply/reply.hpp"

#include <algorithm>
#include <utility>

#include "inarow/control.hpp"
#include "support/text/message.hpp"

namespace inarow::request {
namespace {

// It starts with the comma that parts it from the row before, which the first row drops.
void append_json_row(std::string& text, const Cells& cells, const Columns& columns) {
  const auto needs_no_escape = [](char c) { return c == '_' || (c >= 'a' && c <= 'z'); };
  for (std::size_t i = 0; i < cells.size(); ++i) {
    text += i == 0 ? ",\n  {" : ", ";
    if (const std::string_view name = columns.at(i); std::ranges::all_of(name, needs_no_escape)) {
      support::append(text, '"', name, '"');
    } else {
      text += one_line(name);
    }
    support::append(text, ": ", one_line(cells[i]));
  }
  text += '}';
}

void append_csv_row(std::string& text, const Cells& cells, std::size_t columns) {
  for (std::size_t i = 0; i < columns; ++i) {
    if (i < cells.size()) text += csv_field(cells[i]);
    text += i + 1 == columns ? '\n' : ',';
  }
}

}  // namespace

Reply::Reply(FrontEnd& front_end, Format format, Recipient* recipient, std::string_view command,
             Json question)
    : front_end_(&front_end),
      format_(recipient != nullptr ? Format::json : format),
      recipient_(recipient),
      head_({{"version", version()}, {"command", command}, {"question", std::move(question)}}) {}

void Reply::table(const Columns& columns) {
  column_names_ = std::vector<std::string>(columns.begin(), columns.end());
  columns_.assign(column_names_.begin(), column_names_.end());
  widths_.assign(columns_.size(), 0);
  is_finished_ = false;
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
    return;
  }
  Rows one;
  add_row(one, cells, columns_);
  write_rows(std::move(one));
}

void Reply::add_row(Rows& rows, const Cells& cells, const Columns& columns) const {
  if (format_ != Format::json) return append_csv_row(rows.text, cells, columns.size());
  if (recipient_ == nullptr) return append_json_row(rows.text, cells, columns);
  Json& row = rows.values.emplace_back(Json::object());
  for (std::size_t i = 0; i < cells.size(); ++i) row[std::string(columns.at(i))] = cells[i];
}

void Reply::begin() {
  if (has_begun_) return;
  has_begun_ = true;
  if (recipient_ != nullptr) {
    recipient_->begin(head_, columns_);
  } else if (format_ == Format::csv) {
    append_csv_row(buffer_, {columns_.begin(), columns_.end()}, columns_.size());
  } else if (format_ == Format::json) {
    const std::string head = one_line(head_);
    write(head.substr(0, head.size() - 1), has_table() ? ", \"rows\": [" : "");
  }
}

void Reply::write_rows(Rows rows) {
  begin();
  // Set only once, so that a batch's threads may read it afterwards.
  if (format_ == Format::json && !has_row_ && !(rows.text.empty() && rows.values.empty())) {
    has_row_ = true;
    rows.text.erase(0, 1);
  }
  for (Json& row : rows.values) recipient_->row(std::move(row));
  write(rows.text);
}

void Reply::flush_rows() {
  write_aligned();
  flush();
}

void Reply::finish() {
  is_finished_ = true;
  // JSON stays open, since it may yet prove to be partial.
  if (format_ == Format::json) return;
  if (has_table()) begin();
  flush_rows();
  columns_.clear();
}

void Reply::close(bool is_partial) {
  finish();
  if (format_ == Format::json && (has_table() || !members_.empty())) {
    if (is_partial) members_["partial"] = true;
    begin();
    if (recipient_ != nullptr) return recipient_->end(std::move(members_));
    line(has_table() ? "\n]" : "", members_.empty() ? "" : ", ", one_line(members_).substr(1));
  }
  flush();
}

void Reply::abandon(bool was_stopped) {
  if (has_begun_ || is_finished_ || rows_ != 0) close(was_stopped || !is_finished_);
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
