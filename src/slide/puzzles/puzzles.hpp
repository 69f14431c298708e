// The two ways of making puzzles. `make_puzzles` chooses by the size of the family alone.
#pragma once

#include "inarow/slide.hpp"
#include "support/work/work.hpp"

namespace inarow::slide {

/// What one puzzle counts against the memory limit, with its Board.
inline constexpr std::uint64_t bytes_per_puzzle = 320;

/// Sweeps the family out to the distance, and draws without replacement.
[[nodiscard]] Puzzles draw_puzzles(const PuzzleQuestion& question, support::Work& work);

/// Starts from random boards and swaps cells for as long as that brings the distance closer.
[[nodiscard]] Puzzles search_puzzles(const PuzzleQuestion& question, support::Work& work);

}  // namespace inarow::slide
