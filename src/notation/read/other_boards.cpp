#include "notation/read/other_boards.hpp"

#include <cstddef>

#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

// The sides have had their turns, and no stone floats.
bool is_playable(const Grid& grid, bool gravity) {
  const auto width = static_cast<std::size_t>(grid.size.width);
  for (std::size_t below = width; gravity && below < grid.symbols.size(); ++below) {
    if (grid.symbols[below] == 'O' && grid.symbols[below - width] != 'O') return false;
  }
  const std::ptrdiff_t lead = grid.lead();
  return lead == 0 || lead == 1;
}

// As pgx writes a board: -1 is empty, and 0 starts.
void empty_minus_ones(Grid& grid) {
  const char minus_one = grid.black_name == "-1" ? 'B' : 'W';
  for (char& symbol : grid.symbols) {
    const char stone = symbol == 'O' ? 'B' : 'W';
    symbol = symbol == minus_one ? 'O' : stone;
  }
}

}  // namespace

bool start_by_numbers(Grid& grid) {
  if (grid.start == Start::stated || grid.lead() >= 0) return false;
  grid.swap_colours();
  return true;
}

std::optional<Grid> other_board(const Grid& grid, Sign layout, const ReadOptions& options) {
  const bool has_minus_one = grid.black_name == "-1" || grid.white_name == "-1";
  Grid other = grid;
  if (layout == Sign::other_started) other.swap_colours();
  if (layout == Sign::bottom_first && !options.bottom_row_first && !grid.has_own_letters()) other.turn_over();
  if (layout == Sign::minus_one_empty && options.empty.empty() && has_minus_one) empty_minus_ones(other);
  if (other.symbols == grid.symbols || !is_playable(other, options.gravity)) return std::nullopt;
  return other;
}

Signs signs_of_board(Grid grid, const ReadOptions& options) {
  Signs signs;
  const bool swapped = start_by_numbers(grid);
  if (is_playable(grid, options.gravity)) {
    if (grid.start == Start::customary && swapped) signs.add(Sign::other_started);
    if (grid.start == Start::customary && grid.lead() == 0) signs.add(Sign::customary_start);
    return signs;
  }
  for (const Sign layout : {Sign::bottom_first, Sign::minus_one_empty}) {
    if (other_board(grid, layout, options)) signs.add(layout);
  }
  return signs;
}

Message either_board(const Grid& other, Sign layout) {
  if (layout == Sign::other_started) {
    return say("who_started", "either {} or {} may have started; say which with --first-player",
               other.white_name, other.black_name);
  }
  return layout == Sign::bottom_first
             ? say("either_way_up",
                   "it is a position either way up, and another line only upside down: --bottom-row-first")
             : say("either_empty",
                   "0 or -1 may be the empty cell, as on another line; say which with --empty");
}

Message would_be_position(const Grid& other, Sign layout, bool in_file) {
  Message hint = say("minus_one_empty", "it would be a position if -1 were the empty cell: --empty -1");
  if (layout == Sign::bottom_first)
    hint = say("upside_down", "it would be a position upside down: --bottom-row-first");
  if (layout == Sign::other_started) {
    hint = say("swapped_colours", "it would be a position if {} had started: --first-player {}",
               other.black_name, other.black_name);
  }
  if (!in_file) return hint;
  return layout == Sign::other_started
             ? say("starts_in_doubt",
                   "{}, or line by line --first-player any; if so, the other lines are in doubt", hint)
             : say("others_in_doubt", "{}; if so, the other lines are in doubt", hint);
}

}  // namespace inarow::text
