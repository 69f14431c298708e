#include "values/forecast.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "support/numbers/random.hpp"

namespace inarow::values {
namespace {

constexpr std::size_t most_profile_samples = 1500;
constexpr int colouring_samples = 6;
// A pile is drawn this much more often with each stone, since the fuller profiles are the costly ones.
constexpr double taller_odds = 1.5;

struct ShapeSizes {
  double halves = 0;
  double states = 0;
  double classes = 0;  // The states that differ in lines that the board has not filled.
};

// The cells of a line whose other colour would change who can make it.
Cells telling_cells(Cells blacks, Cells whites) noexcept {
  if (blacks == 0 || whites == 0) return blacks | whites;
  return (std::has_single_bit(blacks) ? blacks : 0) | (std::has_single_bit(whites) ? whites : 0);
}

// A half with f cells that tell nothing shares its state with about 2^f others.
ShapeSizes sample_shape(const Layout& layout, const Span& span, Cells board, support::Random& random) {
  const Cells filled = board & span.cells;
  const auto share = [](Cells cells) { return static_cast<double>(bit(static_cast<std::size_t>(std::popcount(cells)))) / colouring_samples; };
  ShapeSizes sizes;
  for (int sample = 0; sample < colouring_samples; ++sample) {
    const Cells blacks = random.next() & filled;
    const Cells whites = filled & ~blacks;
    const Lines made = lines_within(span.lines, blacks) | lines_within(span.lines, whites);
    if ((made & ~span.tolerated) != 0) continue;
    Cells for_classes = 0;
    Cells for_states = 0;
    for (const Cells line : span.lines) for_classes |= (line & ~board) != 0 ? telling_cells(line & blacks, line & whites) : 0;
    for (const Cells line : layout.crossing) ((line & ~board) != 0 ? for_classes : for_states) |= telling_cells(line & blacks, line & whites);
    sizes.halves += made == 0 ? share(filled) : 0;
    sizes.states += share(for_classes | for_states);
    sizes.classes += made == 0 ? share(for_classes) : 0;
  }
  return sizes;
}

// Sums over the shapes of a side, or over the profiles that are solved.
struct Sizes {
  ShapeSizes left;
  ShapeSizes right;
  double blocks = 0;
  double states_met = 0;
  double bits_turned = 0;
  double pairs = 0;  // Of a left state and a right half with the right numbers of stones.
  double largest_matrix = 0;
  std::vector<double> layer_bytes;
};

// Returns the cells, and multiplies `rarity` by the inverse of their chance.
Cells draw_shape(const Layout& layout, const Span& span, support::Random& random, double& rarity) {
  const double all_odds = (std::pow(taller_odds, layout.depth + 1) - 1) / (taller_odds - 1);
  Cells cells = 0;
  for (std::size_t pile = span.first; pile < span.first + span.piles; ++pile) {
    double left_over = all_odds * std::ldexp(static_cast<double>(random.next() >> 11U), -53);
    std::size_t height = 0;
    double odds = 1;
    for (; height < layout.depth && left_over >= odds; ++height, odds *= taller_odds) left_over -= odds;
    cells |= (bit(height) - 1) << (pile * layout.depth);
    rarity *= all_odds / odds;
  }
  return cells;
}

double shapes_in(const Layout& layout, std::size_t piles) { return std::pow(layout.depth + 1, piles); }

Sizes sample_sizes(const Layout& layout, std::size_t least_stones) {
  const double samples = std::min<double>(most_profile_samples, 8 + shapes_in(layout, layout.piles) / 8);
  support::Random random(0);
  Sizes sizes{.left = {}, .right = {}, .layer_bytes = std::vector<double>(layout.cells() + 1)};
  for (std::size_t sample = 0; sample < static_cast<std::size_t>(samples); ++sample) {
    double left_rarity = 1 / samples;
    double right_rarity = 1 / samples;
    Cells board = draw_shape(layout, layout.left, random, left_rarity);
    board |= draw_shape(layout, layout.right, random, right_rarity);
    const ShapeSizes left = sample_shape(layout, layout.left, board, random);
    const ShapeSizes right = sample_shape(layout, layout.right, board, random);
    sizes.left.halves += left_rarity * left.halves;
    sizes.left.states += left_rarity * left.states;
    sizes.right.halves += right_rarity * right.halves;
    sizes.right.states += right_rarity * right.states;
    const auto stones = static_cast<std::size_t>(std::popcount(board));
    if (stones < least_stones) continue;
    const double weight = left_rarity * right_rarity * samples * (layout.folds ? 0.6 : 1);
    double moves = 0;
    for (std::size_t pile = 0; pile < layout.piles; ++pile) moves += layout.height(board, pile) < layout.depth ? 1 : 0;
    const double matrix = left.classes * right.classes;
    sizes.blocks += weight * (moves + 1);
    sizes.states_met += weight * (left.states + right.states);
    sizes.bits_turned += weight * matrix * (moves + 1);
    sizes.pairs += weight * left.states * right.halves / std::sqrt(1.6 * static_cast<double>(stones + 1));
    sizes.largest_matrix = std::max(sizes.largest_matrix, matrix);
    sizes.layer_bytes[stones] += weight * ((0.1 * matrix) + (4 * (left.states + right.states)) + 200);
  }
  return sizes;
}

}  // namespace

Forecast forecast(const Task& task, Cut cut) {
  const Layout layout(task.rules, cut);
  const Sizes sizes = sample_sizes(layout, task.least_stones);
  // The constants are fitted to runs of boards from 4x4 to 7x6, with K from 3 to 5.
  const double order_bytes = 17e6 * std::pow(static_cast<double>(layout.piles - 1) / 4, 3.2) * std::pow(static_cast<double>(layout.depth) / 5, 7.5);
  const double shapes = shapes_in(layout, layout.left.piles) + shapes_in(layout, layout.right.piles);
  const double states = sizes.left.states + sizes.right.states;
  const double side_bytes = (1500 * shapes) + (40 * states) + (12 * sizes.left.halves) + (40 * sizes.right.halves);
  const double index_bytes = 60 * shapes_in(layout, layout.piles) / std::sqrt(static_cast<double>(layout.cells() * (layout.depth + 2)));
  return {.seconds = (3.5e-9 * order_bytes) + (3e-7 * (states + sizes.right.halves)) + (1.5e-6 * sizes.blocks) +
                     (1.5e-8 * sizes.states_met) + (7e-11 * sizes.bits_turned) + (1e-10 * sizes.pairs),
          .table_bytes = std::max(order_bytes, (order_bytes / 10) + side_bytes + index_bytes),
          .thread_bytes = 2e5 + (2 * sizes.largest_matrix),
          .layer_bytes = std::ranges::max(sizes.layer_bytes),
          .halves = std::max(sizes.left.halves, sizes.right.halves)};
}

}  // namespace inarow::values
