// Ways to stop the attacker's lines that need no search, and hold whoever moves.
//
// A pair is two open cells of a line. The defender answers a stone on one with a stone on the other.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "solve/free/lines.hpp"

namespace inarow::solve::free {

/// Drops each line that has two gaps of its own, since pairing those costs the defender nothing. That may
/// free the gaps of others. Returns the paired cells.
inline Cells drop_freely_paired(Lines& lines) noexcept {
  Cells paired = 0;
  for (bool again = true; again;) {
    const Cells before = paired;
    const Cells lone = lines.lone_gaps();
    lines.drop_if([&](const Line& line) {
      const Cells own = line.gaps & lone;
      if (without_first(own) == 0) return false;
      paired |= own ^ without_first(without_first(own));
      return true;
    });
    again = paired != before;
  }
  return paired;
}

/// Looks greedily for disjoint pairs such that every line holds one, and returns their cells.
inline std::optional<Cells> find_pairing(const Lines& lines) noexcept {
  using LineSet = std::uint64_t;
  const auto all = lines.all();
  if (all.size() >= std::numeric_limits<LineSet>::digits) return std::nullopt;
  ByCell<LineSet> through;
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const int cell : SetBits(all[i].gaps)) through[cell] |= LineSet{1} << i;
  }
  Cells paired = 0;
  for (LineSet left = (LineSet{1} << all.size()) - 1; left != 0;) {
    Cells tightest = ~Cells{0};
    for (const int i : SetBits(left)) {
      const Cells free = all[static_cast<std::size_t>(i)].gaps & ~paired;
      if (std::popcount(free) <= std::popcount(tightest)) tightest = free;
    }
    if (without_first(tightest) == 0) return std::nullopt;
    // The pair that serves the most lines, and takes a cell from the fewest.
    int best = std::numeric_limits<int>::min();
    Cells pair = 0;
    LineSet served = 0;
    for (Cells rest = tightest; rest != 0; rest = without_first(rest)) {
      const int one = first_of(rest);
      for (const int other : SetBits(without_first(rest))) {
        const int merit = (4 * std::popcount(through[one] & through[other] & left)) -
                          std::popcount((through[one] ^ through[other]) & left);
        if (merit <= best) continue;
        best = merit;
        pair = only(one) | only(other);
        served = through[one] & through[other];
      }
    }
    paired |= pair;
    left &= ~served;
  }
  return paired;
}

/// How much a blocker gains by each cell. A line is a danger as far as it is full and crosses others, since
/// only crossing lines make two threats at once. Weights alone make the proofs some fifty times as large.
inline ByCell<std::uint32_t> blocking_merits(const Lines& lines) noexcept {
  constexpr int longest = 16;
  ByCell<std::uint32_t> through;
  for (const Line& line : lines.all()) {
    for (const int cell : SetBits(line.gaps)) ++through[cell];
  }
  ByCell<std::uint32_t> merits;
  for (const Line& line : lines.all()) {
    std::uint32_t crossings = 0;
    for (const int cell : SetBits(line.gaps)) crossings += through[cell] - 1;
    const int fullness = std::max(longest - std::popcount(line.gaps), 0);
    for (const int cell : SetBits(line.gaps)) merits[cell] += (crossings - (through[cell] - 1)) << fullness;
  }
  return merits;
}

}  // namespace inarow::solve::free
