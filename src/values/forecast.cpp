#include "values/forecast.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "support/numbers/random.hpp"

namespace inarow::values {
namespace {

constexpr double most_profile_samples = 1500;
constexpr int colouring_samples = 6;
// A pile is drawn this much more often with each stone, since the fuller profiles are the costly ones.
constexpr double taller_odds = 1.5;

struct ShapeSizes {
  double halves = 0;
  double states = 0;
  double classes = 0;  // The states with no threat that differ in lines that the board has not filled.
};

// The cells of a line whose other colour would change who can make it.
Cells telling_cells(Cells blacks, Cells whites) noexcept {
  if (blacks == 0 || whites == 0) return blacks | whites;
  return (std::has_single_bit(blacks) ? blacks : 0) | (std::has_single_bit(whites) ? whites : 0);
}

// A half with f cells that tell nothing shares its state with about 2^f others.
ShapeSizes sample_shape(const Layout& layout, const Span& span, const Spine& spine, Cells board,
                        support::Random& random) {
  const Cells filled = board & span.cells;
  const auto share = [&](Cells cells) {
    return std::ldexp(1.0 / colouring_samples, std::popcount(cells & filled));
  };
  const Lines finishing = lines_one_short(span.lines, board, layout.playable(board));
  ShapeSizes sizes;
  for (int sample = 0; sample < colouring_samples; ++sample) {
    const Cells blacks = (random.next() & filled) | spine.blacks;
    const Cells whites = (filled | spine.cells) & ~blacks;
    if ((lines_within(span.lines, blacks) | lines_within(span.lines, whites)) != 0) continue;
    Cells for_classes = 0;
    Cells for_states = 0;
    for (const Cells line : span.lines)
      for_classes |= (line & ~board) != 0 ? telling_cells(line & blacks, line & whites) : 0;
    for (const Cells line : layout.crossing)
      ((line & ~board) != 0 ? for_classes : for_states) |= telling_cells(line & blacks, line & whites);
    sizes.halves += share(filled);
    sizes.states += share(for_classes | for_states);
    if ((finishing & ~(lines_touching(span.lines, blacks) & lines_touching(span.lines, whites))) == 0)
      sizes.classes += share(for_classes);
  }
  return sizes;
}

// Of one part: sums over the shapes of a side, or over the profiles that are solved.
struct Sizes {
  ShapeSizes left;
  ShapeSizes right;
  double moves = 0;
  double states_met = 0;  // Once for each move.
  double bytes_turned = 0;
  double halves_met = 0;
  double largest_matrix = 0;
  std::vector<double> layer_bytes;
};

// Returns the cells, and multiplies `rarity` by the inverse of their chance.
Cells draw_shape(const Layout& layout, const Span& span, support::Random& random, double& rarity) {
  const double all_odds = (std::pow(taller_odds, layout.depth + 1) - 1) / (taller_odds - 1);
  Cells cells = 0;
  for (const std::size_t bottom : span.bottoms) {
    double left_over = all_odds * std::ldexp(static_cast<double>(random.next() >> 11U), -53);
    std::size_t height = 0;
    double odds = 1;
    for (; height < layout.depth && left_over >= odds; ++height, odds *= taller_odds) left_over -= odds;
    cells |= (bit(height) - 1) << bottom;
    rarity *= all_odds / odds;
  }
  return cells;
}

double shapes_in(const Layout& layout, const Span& span) {
  return std::pow(layout.depth + 1, span.bottoms.size());
}

Sizes sample_sizes(const Task& task, const Layout& layout, const std::vector<Spine>& spines,
                   double most_samples) {
  const double samples = std::floor(
      std::min(most_samples, 8 + (shapes_in(layout, layout.left) * shapes_in(layout, layout.right) / 8)));
  support::Random random(0);
  Sizes sizes{.left = {}, .right = {}, .layer_bytes = std::vector<double>(layout.cells() + 1)};
  for (std::size_t sample = 0; sample < static_cast<std::size_t>(samples); ++sample) {
    const Spine& spine = spines[random.next() % spines.size()];
    double left_rarity = 1 / samples;
    double right_rarity = 1 / samples;
    Cells board = spine.cells | draw_shape(layout, layout.left, random, left_rarity);
    board |= draw_shape(layout, layout.right, random, right_rarity);
    const ShapeSizes left = sample_shape(layout, layout.left, spine, board, random);
    const ShapeSizes right = sample_shape(layout, layout.right, spine, board, random);
    sizes.left.halves += left_rarity * left.halves;
    sizes.left.states += left_rarity * left.states;
    sizes.right.halves += right_rarity * right.halves;
    sizes.right.states += right_rarity * right.states;
    const auto stones = static_cast<std::size_t>(std::popcount(board));
    if (stones < task.least_stones) continue;
    const double weight = left_rarity * right_rarity * samples * (layout.folds ? 0.5 : 1);
    const double moves = std::popcount(layout.playable(board)) + 1;
    // The more classes there are, the more of them are copies.
    const double matrix = (task.is_exact ? 0.85 : 0.45) * std::pow(left.classes * right.classes, 0.85) *
                          static_cast<double>(task.scale().planes(stones));
    sizes.moves += weight * moves;
    sizes.states_met += weight * (left.states + right.states) * moves;
    sizes.bytes_turned += weight * matrix * moves;
    sizes.halves_met +=
        weight * (left.halves + right.halves) * (1 + (std::min(left.classes, right.classes) / 256));
    sizes.largest_matrix = std::max(sizes.largest_matrix, matrix);
    sizes.layer_bytes[stones] += weight * (matrix + (4 * (left.states + right.states)) + 60);
  }
  return sizes;
}

std::vector<Spine> all_taller(const Layout& layout, const std::vector<Spine>& spines) {
  std::vector<Spine> taller;
  for (const Spine& spine : spines) {
    for (const std::size_t colour : {black, white}) {
      if (std::optional<Spine> next = layout.taller(spine, colour)) taller.push_back(std::move(*next));
    }
  }
  return taller;
}

}  // namespace

// The constants are fitted to runs of boards from 4x4 to 7x6, with K from 3 to 5.
Forecast forecast(const Task& task, Cut cut) {
  const Layout layout(task.rules, cut);
  const double order_bytes = task.is_exact ? 0
                                           : 17e6 * std::pow(static_cast<double>(layout.piles - 1) / 4, 3.2) *
                                                 std::pow(static_cast<double>(layout.depth) / 5, 7.5);
  const double shapes = shapes_in(layout, layout.left) + shapes_in(layout, layout.right);
  const double samples = most_profile_samples / static_cast<double>(cut.has_spine ? layout.depth + 1 : 1);
  const double sides_held = cut.has_spine ? 2 + (static_cast<double>(layout.depth) / 2) : 1;
  Forecast whole{.seconds = 3.5e-9 * order_bytes, .working_bytes = order_bytes};
  for (std::vector<Spine> spines(1); !spines.empty(); spines = all_taller(layout, spines)) {
    const Sizes sizes = sample_sizes(task, layout, spines, samples);
    const double states = sizes.left.states + sizes.right.states;
    const double halves = task.is_exact ? 0 : (0.3 * sizes.left.halves) + sizes.right.halves;
    const double side_bytes = (1500 * shapes) + (50 * states);
    const double all_layers = std::accumulate(sizes.layer_bytes.begin(), sizes.layer_bytes.end(), 0.0);
    const auto parts = static_cast<double>(spines.size());
    whole.seconds +=
        parts * ((2e-7 * (states + halves)) + (6e-7 * sizes.moves) + (2.2e-9 * sizes.states_met) +
                 (3.5e-10 * sizes.bytes_turned) + (task.is_exact ? 0 : 2e-9 * sizes.halves_met));
    // A layer is made from the last one, and from one of a taller part.
    const double layers = (cut.has_spine ? 2.5 : 2) * std::ranges::max(sizes.layer_bytes);
    whole.working_bytes = std::max(whole.working_bytes,
                                   (order_bytes / 10) + (sides_held * side_bytes) + (40 * halves) + layers);
    whole.thread_bytes = std::max(whole.thread_bytes, 2e5 + (4 * sizes.largest_matrix));
    // A part hands on half its layers. One of each height waits, and at the end both of height 1.
    const std::size_t height = spines.front().height();
    if (height != 0) whole.waiting_bytes += all_layers * (height == 1 ? 0.75 : 0.5);
    whole.halves += parts * std::max(sizes.left.halves, sizes.right.halves);
  }
  return whole;
}

}  // namespace inarow::values
