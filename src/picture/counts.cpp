// A table of counts as panels. The finest breakdown is drawn inside each panel (last cell as a heat
// map, or else stones or outcome as bars), and the others choose the panel.
#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "picture/canvas.hpp"
#include "picture/svg.hpp"
#include "support/text/concat.hpp"

namespace inarow::svg {
namespace {

using support::append;
using support::concat;
using support::counted;

constexpr std::size_t max_exact_digits = 15;
constexpr int page_width = 1100;
constexpr int panel_gap = 32;
constexpr int heading_height = 24;
constexpr int axis_width = 26;
constexpr int bar_pitch = 20;
constexpr int bar_length = 200;
constexpr int bar_label_width = 84;
constexpr Font axis_font{.size = 11, .colour = faint_ink, .anchor = Anchor::middle};

struct Panel {
  std::string heading;
  std::vector<CountRow> rows;
};

std::string_view phrase_of(Outcome outcome) {
  constexpr std::array phrases{"Black wins", "White wins", "Drawn", "Ongoing"};
  return phrases.at(static_cast<std::size_t>(outcome));
}

/// Exact while it fits; the tooltip always is.
std::string figure_of(const BigCount& count) {
  std::string digits = count.to_string();
  if (digits.size() <= max_exact_digits) return digits;
  const std::string rounded = std::to_string((std::stoi(digits.substr(0, 5)) + 5) / 10);
  const std::size_t exponent = digits.size() - 1 + (rounded.size() - 4);
  return concat('~', rounded[0], '.', rounded.substr(1, 3), 'e', exponent);
}

int scaled(const BigCount& count, const BigCount& largest, int full) {
  if (count == BigCount{}) return 0;
  return static_cast<int>((count * static_cast<std::uint64_t>(full) / largest).to_uint64().value_or(0));
}

BigCount largest_of(std::span<const CountRow> rows) {
  return rows.empty() ? BigCount{} : std::ranges::max_element(rows, {}, &CountRow::count)->count;
}

std::string conditions_of(const CountQuestion& question) {
  std::string text;
  const auto add = [&](std::string_view condition) { append(text, text.empty() ? "" : "; ", condition); };
  if (question.outcome) add(phrase_of(*question.outcome));
  if (question.first_column) add(concat("first stone in column ", *question.first_column));
  if (question.last_row) add(concat("last stone in row ", *question.last_row));
  if (question.last_column) add(concat("last stone in column ", *question.last_column));
  if (question.stones) add(counted(*question.stones, "stone"));
  if (question.pattern) add(concat("pattern ", to_string(*question.pattern)));
  if (question.up_to_mirror && !question.up_to_symmetry) add("up to mirroring");
  if (question.up_to_symmetry) add("up to symmetry");
  return text;
}

/// Panels without a position are left out, unless there would be none.
std::vector<Panel> panels_of(const std::vector<CountRow>& rows) {
  std::map<std::pair<Outcome, int>, Panel> groups;
  for (const CountRow& row : rows) {
    const bool by_outcome = row.outcome && (row.last_cell || row.stones);
    const bool by_stones = row.stones && row.last_cell;
    Panel& panel = groups[{by_outcome ? *row.outcome : Outcome{}, by_stones ? *row.stones : 0}];
    panel.heading = concat(by_outcome ? phrase_of(*row.outcome) : "", by_outcome && by_stones ? ", " : "",
                           by_stones ? counted(*row.stones, "stone") : "");
    panel.rows.push_back(row);
  }
  const bool all_zero = largest_of(rows) == BigCount{};
  std::vector<Panel> panels;
  for (auto& [key, panel] : groups) {
    if (all_zero ? panels.empty() : largest_of(panel.rows) != BigCount{}) panels.push_back(std::move(panel));
  }
  return panels;
}

Extent draw_heat_map(Canvas& canvas, Point corner, Size size, const Panel& panel, int figure_width) {
  // One hue from light to dark. The jump after the fourth shade keeps both text colours legible.
  constexpr std::array shades{"#e1f1ef", "#c0e2de", "#99cfca", "#6db7b3", "#1f7f80", "#0b6468", "#06484e"};
  constexpr int first_dark_shade = 4;
  const Extent cell{std::max(44, figure_width + 12), 44};
  const BigCount largest = largest_of(panel.rows);
  for (const CountRow& row : panel.rows) {
    const Cell place = row.last_cell.value_or(Cell{});
    const Point at{corner.x + axis_width + ((place.column - 1) * cell.width),
                   corner.y + ((size.height - place.row) * cell.height)};
    const int shade = std::min<int>(scaled(row.count, largest, shades.size()), shades.size() - 1);
    canvas.box(at, {cell.width - 2, cell.height - 2},
               row.count == BigCount{} ? "#f3f3f1" : shades.at(static_cast<std::size_t>(shade)), 4,
               concat("row ", place.row, ", column ", place.column, ": ", row.count.to_string()));
    canvas.text({at.x + (cell.width / 2) - 1, at.y + 26}, figure_of(row.count),
                {.colour = shade >= first_dark_shade ? paper : ink, .anchor = Anchor::middle});
  }
  for (int row = 1; row <= size.height; ++row) {
    canvas.text({corner.x + 10, corner.y + ((size.height - row) * cell.height) + 25}, concat(row), axis_font);
  }
  const Extent map{axis_width + (size.width * cell.width), size.height * cell.height};
  for (int column = 1; column <= size.width; ++column) {
    canvas.text(
        {corner.x + axis_width + (column * cell.width) - (cell.width / 2), corner.y + map.height + 13},
        concat(column), axis_font);
  }
  return {map.width, map.height + 13};
}

Extent draw_bars(Canvas& canvas, Point corner, const Panel& panel, const BigCount& largest,
                 int figure_width) {
  int y = corner.y;
  for (const CountRow& row : panel.rows) {
    std::string label(row.outcome ? phrase_of(*row.outcome) : "All");
    if (row.stones) label = counted(*row.stones, "stone");
    const int x = corner.x + bar_label_width;
    // A hairline tells a count that is merely small from 0.
    const int length = row.count == BigCount{} ? 0 : std::max(1, scaled(row.count, largest, bar_length));
    canvas.text({x - 8, y + 13}, label, {.colour = faint_ink, .anchor = Anchor::end});
    canvas.box({x, y + 1}, {length, bar_pitch - 4}, accent, 2, concat(label, ": ", row.count.to_string()));
    canvas.text({x + length + 6, y + 13}, figure_of(row.count));
    y += bar_pitch;
  }
  return {bar_label_width + bar_length + 6 + figure_width, y - corner.y};
}

struct Share {
  Outcome value;
  std::uint64_t ValueRow::* count;
  std::string_view fill;
};
constexpr std::array<Share, 3> value_shares{{{Outcome::black, &ValueRow::black, ink},
                                             {Outcome::draw, &ValueRow::draw, "#4f9f9c"},
                                             {Outcome::white, &ValueRow::white, "#dfe3e4"}}};

void draw_shares(Canvas& canvas, Point corner, std::string_view label, std::span<const ValueRow> rows) {
  constexpr int length = 3 * bar_length;
  std::array<BigCount, value_shares.size()> counts;
  for (const ValueRow& row : rows) {
    for (std::size_t i = 0; i < counts.size(); ++i) counts.at(i) += row.*value_shares.at(i).count;
  }
  const BigCount total = counts[0] + counts[1] + counts[2];
  const int x = corner.x + bar_label_width;
  canvas.text({x - 8, corner.y + 13}, label, {.colour = faint_ink, .anchor = Anchor::end});
  BigCount sum;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const int begin = scaled(sum, total, length);
    sum += counts.at(i);
    canvas.box({x + begin, corner.y + 1}, {scaled(sum, total, length) - begin, bar_pitch - 4},
               value_shares.at(i).fill, 0,
               concat(label, ", ", phrase_of(value_shares.at(i).value), ": ", counts.at(i).to_string()));
  }
  canvas.text({x + length + 6, corner.y + 13}, figure_of(total));
}

}  // namespace

std::string draw_values(const CountQuestion& question, const std::vector<ValueRow>& rows, bool by_stones) {
  const std::string title =
      concat("Who wins the positions of ", to_string(question.size), ", ", question.connect, " in a row",
             question.gravity ? "" : ", without gravity");
  const std::string conditions = conditions_of(question);
  const std::string subtitle = concat("Shares under perfect play, and the number of positions",
                                      conditions.empty() ? "" : ": ", conditions);
  Canvas canvas;
  canvas.text({margin, margin + 12}, title, {.size = 15, .bold = true});
  canvas.text({margin, margin + 32}, subtitle, {.colour = faint_ink});
  for (int x = margin + bar_label_width; const Share& share : value_shares) {
    canvas.box({x, margin + 46}, {14, 14}, share.fill, 0);
    canvas.text({x + 20, margin + 58}, phrase_of(share.value));
    x += 120;
  }
  Point corner{margin, margin + 72};
  for (const ValueRow& row : rows) {
    if (!by_stones || (row.black | row.white | row.draw) == 0) continue;
    draw_shares(canvas, corner, counted(row.stones, "stone"), {&row, 1});
    corner.y += bar_pitch;
  }
  draw_shares(canvas, {corner.x, corner.y + (by_stones ? 8 : 0)}, "All", rows);
  return canvas.document(title, subtitle);
}

std::string draw_counts(const CountQuestion& question, const std::vector<CountRow>& rows) {
  const bool by_cell = !rows.empty() && rows.front().last_cell;
  const std::string title =
      concat("Positions of ", to_string(question.size), ", ", question.connect, " in a row",
             question.gravity ? "" : ", without gravity", by_cell ? ", by last cell" : "");
  const std::string conditions = conditions_of(question);
  Canvas canvas;
  Point corner{margin, margin + 30};
  canvas.text({margin, margin + 12}, title, {.size = 15, .bold = true});
  if (!conditions.empty()) {
    canvas.text({margin, corner.y + 2}, conditions, {.colour = faint_ink});
    corner.y += 20;
  }

  const BigCount largest = largest_of(rows);
  std::size_t longest_figure = 0;
  for (const CountRow& row : rows) longest_figure = std::max(longest_figure, figure_of(row.count).size());
  const int figure_width = text_width(longest_figure);
  const std::vector<Panel> panels = panels_of(rows);
  int bottom = corner.y;
  for (const Panel& panel : panels) {
    Point inside = corner;
    if (!panel.heading.empty()) {
      canvas.text({corner.x + axis_width, corner.y + 14}, panel.heading, {.bold = true});
      inside.y += heading_height;
    }
    const Extent used = by_cell ? draw_heat_map(canvas, inside, question.size, panel, figure_width)
                                : draw_bars(canvas, inside, panel, largest, figure_width);
    bottom = inside.y + used.height;
    corner.x += used.width + panel_gap;
    if (corner.x + used.width > page_width) corner = {margin, bottom + panel_gap};
  }
  if (panels.size() > 1) {
    canvas.text({margin, bottom + 28},
                by_cell ? "Each map has its own shading. Empty maps are left out."
                        : "All bars share one scale. Empty panels are left out.",
                {.size = 11, .colour = faint_ink});
  }
  return canvas.document(title, conditions.empty() ? "All positions" : conditions);
}

}  // namespace inarow::svg
