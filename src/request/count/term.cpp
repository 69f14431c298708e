#include "request/count/term.hpp"

namespace inarow::request {

void Term::table(Columns columns) {
  if (call.reply.has_table()) return;
  if (arguments().size_range("board")) columns.insert(columns.begin(), {"width", "height"});
  call.reply.table(columns);
}

void Term::row(Cells cells) {
  if (++rows_written % 4096 == 0) whole.poll();  // A table may have millions.
  if (arguments().size_range("board"))
    cells.insert(cells.begin(), {question.size.width, question.size.height});
  call.reply.row(cells);
}

void Term::total(const BigCount& count) {
  Reply& reply = call.reply;
  const std::optional<SizeRange> range = arguments().size_range("board");
  if (range && reply.format() == Format::bfile) {
    reply.line(range->width.varies ? question.size.width : question.size.height, ' ', count.to_string());
  } else if (range || reply.format() == Format::csv) {
    table({"count"});
    row(Cells(1, count));
  } else {
    reply.set("count", count);
    if (reply.is_text()) reply.line(count.to_string());
  }
}

}  // namespace inarow::request
