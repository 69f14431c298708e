#include "picture/canvas.hpp"

#include <algorithm>
#include <array>

#include "picture/svg.hpp"
#include "support/text/concat.hpp"

namespace inarow::svg {
namespace {

using support::append;
using support::concat;

std::string escaped(std::string_view words) {
  std::string text;
  for (const char c : words) {
    if (c == '<') {
      text += "&lt;";
    } else if (c == '&') {
      text += "&amp;";
    } else {
      text += c;
    }
  }
  return text;
}

int sign(int number) { return std::clamp(number, -1, 1); }

}  // namespace

int text_width(std::size_t characters, const Font& font) {
  return static_cast<int>(characters) * font.size * 13 / 20;
}

void Canvas::reach(Point corner) {
  extent_ = {std::max(extent_.width, corner.x), std::max(extent_.height, corner.y)};
}

void Canvas::box(Point corner, Extent extent, std::string_view fill, int rounding, std::string_view tooltip) {
  append(shapes_, "<rect x='", corner.x, "' y='", corner.y, "' width='", extent.width, "' height='",
         extent.height, "' rx='", rounding, "' fill='", fill, "'",
         tooltip.empty() ? "/>\n" : concat("><title>", escaped(tooltip), "</title></rect>\n"));
  reach({corner.x + extent.width, corner.y + extent.height});
}

void Canvas::disc(Point centre, int radius, std::string_view fill, std::string_view outline) {
  append(shapes_, "<circle cx='", centre.x, "' cy='", centre.y, "' r='", radius, "' fill='", fill,
         "' stroke='", outline, "'/>\n");
  reach({centre.x + radius, centre.y + radius});
}

void Canvas::arrow(Point from, Point to) {
  const Point ahead{sign(to.x - from.x), sign(to.y - from.y)};
  const auto corner = [&](Point origin, int forward, int sideways) {
    return concat(origin.x + (ahead.x * forward) + (ahead.y * sideways), ',',
                  origin.y + (ahead.y * forward) + (ahead.x * sideways), ' ');
  };
  append(shapes_, "<polygon points='", corner(from, 0, 3), corner(to, -5, 3), corner(to, -5, 9),
         corner(to, 8, 0), corner(to, -5, -9), corner(to, -5, -3), corner(from, 0, -3), "' fill='", accent,
         "' stroke='", paper, "' stroke-linejoin='round'/>\n");
}

void Canvas::text(Point baseline, std::string_view words, const Font& font) {
  constexpr std::array anchors{"start", "middle", "end"};
  const auto anchor = static_cast<std::size_t>(font.anchor);
  append(shapes_, "<text x='", baseline.x, "' y='", baseline.y, "' font-size='", font.size, "' fill='",
         font.colour, "' text-anchor='", anchors.at(anchor), font.bold ? "' font-weight='bold'>" : "'>",
         escaped(words), "</text>\n");
  const int halves_to_the_right = 2 - static_cast<int>(anchor);
  reach({baseline.x + (text_width(words.size(), font) * halves_to_the_right / 2), baseline.y});
}

std::string Canvas::document(std::string_view title, std::string_view description) const {
  const int width = extent_.width + margin;
  const int height = extent_.height + margin;
  return concat("<svg xmlns='http://www.w3.org/2000/svg' width='", width, "' height='", height,
                "' viewBox='0 0 ", width, ' ', height,
                "' role='img' font-family='Helvetica, Arial, sans-serif'>\n<title>", escaped(title),
                "</title>\n<desc>", escaped(description), "</desc>\n<rect width='", width, "' height='",
                height, "' fill='", paper, "'/>\n", shapes_, "</svg>\n");
}

}  // namespace inarow::svg
