// Sets a report as one page.
#include <algorithm>

#include "request/check/document.hpp"
#include "support/text/concat.hpp"

namespace inarow::request {
namespace {

using support::append;
using support::concat;

constexpr std::string_view page_style = R"(
body{font:16px/1.5 system-ui,sans-serif;color:#1d1d1f;background:#fff;max-width:62rem;margin:0 auto;padding:1rem}
h1,h2,p,td{overflow-wrap:anywhere}h1{font-size:1.5rem}h2{font-size:1.2rem;margin:0 0 .4rem}
p{margin:.15rem 0;white-space:pre-wrap}.lead{margin-top:1rem;font-weight:600}
.item{display:list-item;margin-left:1.5rem}.cure{margin-left:1.5rem;color:#176b34}
pre{background:#f4f4f5;padding:.5rem .75rem;margin:.3rem 0;overflow-x:auto;font-size:.85rem}
section{border-left:4px solid #b3261e;margin:2rem 0;padding-left:1rem}section.passed{border-color:#176b34}
summary{margin-top:1rem;cursor:pointer;color:#0b57d0}a{color:#0b57d0}
.scroll{overflow-x:auto}table{border-collapse:collapse;margin-top:1rem;min-width:44rem;width:100%}
th,td{text-align:left;padding:.25rem .6rem;border-bottom:1px solid #ddd}td+td,th{overflow-wrap:normal}
td:nth-child(2),th{white-space:nowrap}td:last-child{font-family:monospace}tr.passed{color:#176b34}
.frames{display:flex;flex-wrap:wrap;gap:.75rem;margin:.4rem 0}figure{margin:0;width:min-content}
figcaption{font-size:.8rem;line-height:1.25;margin-top:.2rem;min-width:7rem}
.board{display:inline-grid;gap:3px;padding:5px;border-radius:8px;background:#e6c690;print-color-adjust:exact}
.board i{width:26px;height:26px;box-sizing:border-box;border-radius:50%;background:#d6b276;
font:bold 18px/26px sans-serif;text-align:center;color:#8c1d18}
.board .b{background:#1d1d1f}.board .w{background:#fff;border:1px solid #1d1d1f}.board .m{outline:3px solid #d93025}
)";

std::string html_text(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    safe += special ? concat("&#", static_cast<int>(c), ';') : std::string(1, c);
  }
  return safe;
}

std::string_view arrow_of(const Slide& move) {
  if (move.from.row != move.to.row) return move.from.row < move.to.row ? "↑" : "↓";
  return move.from.column < move.to.column ? "→" : "←";
}

// An arrow stands in the cell that the stone has left.
std::string figure_of(const Frame& frame) {
  const auto [width, height] = frame.board.size();
  std::string html = concat(R"(<figure><div class="board" role="img" aria-label=")", to_string(frame.board),
                            R"(" style="grid-template-columns:repeat()", width, ",26px)\">");
  for (int row = height; row >= 1; --row) {
    for (int column = 1; column <= width; ++column) {
      const Cell cell{row, column};
      if (const auto stone = frame.board.at(cell)) {
        append(html, "<i class=\"", stone == Colour::black ? 'b' : 'w',
               std::ranges::count(frame.marked, cell) > 0 ? " m" : "", "\"></i>");
      } else {
        append(html, "<i>", frame.move && frame.move->from == cell ? arrow_of(*frame.move) : "", "</i>");
      }
    }
  }
  return concat(html, "</div><figcaption>", html_text(frame.caption), "</figcaption></figure>");
}

std::string table_of(const Block& block, const std::vector<Section>& sections) {
  std::string html = "<div class=\"scroll\"><table><tr>";
  for (const std::string& name : block.rows.front()) append(html, "<th>", html_text(name), "</th>");
  for (std::size_t number = 1; number < block.rows.size(); ++number) {
    const std::vector<std::string>& row = block.rows[number];
    append(html, "</tr>\n<tr", sections.at(number - 1).passed ? " class=\"passed\"" : "", "><td><a href=\"#p",
           number, "\">", html_text(row.front()), "</a></td>");
    for (std::size_t i = 1; i < row.size(); ++i) append(html, "<td>", html_text(row[i]), "</td>");
  }
  return html + "</tr></table></div>";
}

std::string block_as_html(const Block& block, std::string_view heading,
                          const std::vector<Section>& sections) {
  const std::string text = html_text(block.text);
  if (!block.frames.empty()) {
    std::string html = "<div class=\"frames\">";
    for (const Frame& frame : block.frames) html += figure_of(frame);
    return concat(html, text.empty() ? "" : "<pre>" + text + "</pre>", "</div>");
  }
  switch (block.kind) {
    case BlockKind::title:
      return concat('<', heading, '>', text, "</", heading, '>');
    case BlockKind::paragraph:
      return "<p class=\"lead\">" + text + "</p>";
    case BlockKind::item:
      return "<p class=\"item\">" + text + "</p>";
    case BlockKind::cure:
      return "<p class=\"cure\">" + text + "</p>";
    case BlockKind::code:
    case BlockKind::input:
      return "<pre>" + text + "</pre>";
    case BlockKind::table:
      return table_of(block, sections);
    default:
      return "<p>" + text + "</p>";
  }
}

}  // namespace

std::string as_html(const Document& overview, const std::vector<Section>& sections, Language language) {
  const Document& first = overview.empty() ? sections.at(0).account : overview;
  std::string html =
      concat("<!DOCTYPE html>\n<html lang=\"", language == Language::chinese ? "zh-Hans" : "en", R"(">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none';style-src 'unsafe-inline'">
<title>)",
             html_text(first.front().text), "</title>\n<style>", page_style, "</style>\n");
  const auto add = [&](const Document& document, std::string_view heading) {
    for (const Block& block : document) append(html, block_as_html(block, heading, sections), '\n');
  };
  add(overview, "h1");
  std::size_t number = 0;
  for (const Section& section : sections) {
    append(html, "<section id=\"p", ++number, section.passed ? "\" class=\"passed\">\n" : "\">\n");
    add(section.account, overview.empty() ? "h1" : "h2");
    if (!section.more.empty()) {
      append(html, "<details><summary>", html_text(section.more_label), "</summary>\n");
      add(section.more, "h3");
      html += "</details>\n";
    }
    html += "</section>\n";
  }
  return html + "</html>\n";
}

}  // namespace inarow::request
