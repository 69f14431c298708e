// Sets a report for the terminal.
#include <algorithm>

#include "notation/drawing.hpp"
#include "notation/text.hpp"
#include "request/check/document.hpp"
#include "support/text/concat.hpp"

namespace inarow::request {
namespace {

// Chinese, Japanese and Korean characters, which start at U+2E80, take two columns.
std::size_t columns_taken(std::string_view cell) {
  std::size_t columns = 0;
  while (!cell.empty()) {
    const text::Character next = text::first_character(cell);
    columns += next.code >= 0x2E80 ? 2 : 1;
    cell.remove_prefix(std::max<std::size_t>(next.bytes, 1));
  }
  return columns;
}

std::string aligned(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns_taken(row[i]));
  }
  std::string lines;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      lines.append(row[i]).append(widths[i] - columns_taken(row[i]) + 2, ' ');
    lines.erase(lines.find_last_not_of(' ') + 1).push_back('\n');
  }
  return lines;
}

std::string indented(std::string_view lines) {
  std::string block;
  for (const text::Line& line : text::split_lines(lines)) support::append(block, "    ", line.text, '\n');
  return block;
}

std::string block_as_text(const Block& block) {
  std::string drawing;
  switch (block.kind) {
    case BlockKind::paragraph:
      return '\n' + block.text + '\n';
    case BlockKind::item:
      return "  - " + block.text + '\n';
    case BlockKind::code:
    case BlockKind::cure:
    case BlockKind::input:
      return indented(block.text);
    case BlockKind::moves:
      for (const Frame& frame : block.frames) {
        support::append(drawing, '\n', frame.caption, frame.caption.empty() ? "" : "\n",
                        text::draw(frame.board, frame.marked));
      }
      return drawing;
    case BlockKind::board:
      return indented(text::draw(block.frames.front().board, block.frames.front().marked));
    case BlockKind::table:
      return '\n' + aligned(block.rows);
    default:
      return block.text + '\n';
  }
}

}  // namespace

std::string as_text(const Document& document) {
  std::string lines;
  for (const Block& block : document) lines += block_as_text(block);
  return lines;
}

}  // namespace inarow::request
