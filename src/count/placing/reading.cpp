#include "count/placing/reading.hpp"

namespace inarow::count::placing {

Reading read_pass(support::Work& work, const Pass& pass, Route route) {
  const bool is_first = route == Route::fast;
  if (!suits_covers(pass)) {
    return is_first ? read_pairs(work, pass, track_lines, Shortcuts::flips)
                    : read_pairs(work, pass, guess_ends, Shortcuts::none);
  }
  // Long lines cross often, which keeps the covers few. A number of stones does more for the pairs.
  const bool covers_are_faster = pass.connect >= 5 && !pass.stones;
  return is_first == covers_are_faster ? read_covers(work, pass)
                                       : read_pairs(work, pass, track_lines, Shortcuts::flips_and_wedge);
}

Totals count_boards(support::Work& work, const Reading& reading, const SweepOptions& options) {
  // All that the path counter needs of a sweep is its number of layers.
  Totals totals = count_paths(work, {.size = {reading.layers, 1}}, reading.automata, options);
  for (auto& [total_key, count] : totals) {
    if (count % reading.paths_per_board != 0) throw CheckError("internal error: the colours do not pair up");
    count /= reading.paths_per_board;
  }
  return totals;
}

}  // namespace inarow::count::placing
