#include "values/layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace inarow::values {
namespace {

std::vector<Cells> every_line(const Rules& rules) {
  constexpr std::array<std::pair<int, int>, 4> directions{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
  const auto [width, height] = rules.size;
  const int reach = rules.connect - 1;
  std::vector<Cells> lines;
  for (int cell = 0; cell < width * height; ++cell) {
    for (const auto& [across, up] : directions) {
      const int last_row = (cell % height) + (up * reach);
      if ((cell / height) + (across * reach) >= width || last_row < 0 || last_row >= height) continue;
      Cells line = 0;
      for (int step = 0; step <= reach; ++step)
        line |= bit(static_cast<std::size_t>(cell + (step * ((across * height) + up))));
      if (lines.empty() || lines.back() != line) lines.push_back(line);
    }
  }
  return lines;
}

Symmetry symmetry_of(Size size, bool flips_columns, bool flips_rows, bool swaps) {
  Symmetry images;
  for (int cell = 0; cell < size.cells(); ++cell) {
    int column = cell / size.height;
    int row = cell % size.height;
    if (flips_columns) column = size.width - 1 - column;
    if (flips_rows) row = size.height - 1 - row;
    if (swaps) std::swap(column, row);
    images.push_back(static_cast<std::size_t>((column * size.height) + row));
  }
  return images;
}

}  // namespace

Cells image_of(Cells cells, const Symmetry& symmetry) noexcept {
  Cells image = 0;
  for (; cells != 0; cells &= cells - 1)
    image |= bit(symmetry[static_cast<std::size_t>(std::countr_zero(cells))]);
  return image;
}

Layout::Layout(const Rules& game, Cut place)
    : rules(game),
      piles(piles_of(game)),
      depth(static_cast<std::size_t>(game.size.cells()) / piles),
      cut(place) {
  const std::size_t right_piles = piles - cut.left_piles - (cut.has_spine ? 1 : 0);
  const auto add_pile = [&](Span& span, std::size_t pile) {
    span.bottoms.push_back(pile * depth);
    span.cells |= (bit(depth) - 1) << (pile * depth);
  };
  for (std::size_t pile = 0; pile < cut.left_piles; ++pile) add_pile(left, pile);
  for (std::size_t pile = 0; pile < right_piles; ++pile) add_pile(right, piles - 1 - pile);
  for (std::size_t pile = 0; pile < piles; ++pile) bottoms |= bit(pile * depth);
  spine_cells = (bit(cells()) - 1) & ~left.cells & ~right.cells;
  folds = cut.left_piles == right_piles;
  for (const Cells line : every_line(game)) {
    const bool is_left = (line & left.cells) != 0;
    const bool is_right = (line & right.cells) != 0;
    if (is_left == is_right) {
      crossing.push_back(line);
    } else {
      (is_left ? left : right).lines.push_back(line);
    }
  }
}

bool Layout::has_room(const Rules& rules) noexcept {
  // A pile of d cells can be filled in fewer than 2^(d + 1) ways.
  return static_cast<std::size_t>(rules.size.cells()) + piles_of(rules) <= 60;
}

std::size_t Layout::piles_of(const Rules& rules) noexcept {
  return static_cast<std::size_t>(rules.gravity ? rules.size.width : rules.size.cells());
}

bool Layout::lines_fit() const noexcept {
  return std::max({left.lines.size(), right.lines.size(), crossing.size() + 1}) <= 64;
}

Cells Layout::playable(Cells filled) const noexcept {
  return ((filled << 1U) | bottoms) & ~filled & (bit(cells()) - 1);
}

std::optional<Spine> Layout::taller(const Spine& spine, std::size_t colour) const {
  const Cells top = playable(spine.cells) & spine_cells;
  if (top == 0 || lines_within(crossing, spine.of(colour) | top) != 0) return std::nullopt;
  return Spine{spine.stones + "bw"[colour], spine.cells | top, spine.blacks | (colour == black ? top : 0)};
}

std::size_t Layout::spines_from(const Spine& spine) const {
  std::size_t count = 1;
  for (const std::size_t colour : {black, white}) {
    if (const std::optional<Spine> next = taller(spine, colour)) count += spines_from(*next);
  }
  return count;
}

bool Layout::has_line(Cells stones) const noexcept {
  return (lines_within(left.lines, stones) | lines_within(right.lines, stones) |
          lines_within(crossing, stones)) != 0;
}

Symmetry Layout::mirror() const { return symmetry_of(rules.size, true, false, false); }

Symmetry Layout::upside_down() const { return symmetry_of(rules.size, false, true, false); }

std::vector<Symmetry> Layout::symmetries() const {
  const unsigned square = rules.size.width == rules.size.height ? 8 : 4;
  std::vector<Symmetry> all;
  for (unsigned kind = 1; kind < (rules.gravity ? 2 : square); ++kind)
    all.push_back(symmetry_of(rules.size, (kind & 1U) != 0, (kind & 2U) != 0, (kind & 4U) != 0));
  return all;
}

Lines lines_within(const std::vector<Cells>& lines, Cells cells) noexcept {
  Lines found = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) found |= static_cast<Lines>((lines[i] & ~cells) == 0) << i;
  return found;
}

Lines lines_one_short(const std::vector<Cells>& lines, Cells filled, Cells playable) noexcept {
  Lines found = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Cells empty = lines[i] & ~filled;
    found |= static_cast<Lines>((empty & (empty - 1)) == 0 && (empty & playable) != 0) << i;
  }
  return found;
}

Lines lines_touching(const std::vector<Cells>& lines, Cells cells) noexcept {
  Lines found = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) found |= static_cast<Lines>((lines[i] & cells) != 0) << i;
  return found;
}

}  // namespace inarow::values
