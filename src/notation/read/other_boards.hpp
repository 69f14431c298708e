// The other ways in which programs lay out a board: the other colour first, the bottom row first, and -1 for
// an empty cell.
#pragma once

#include <array>
#include <optional>

#include "notation/grid.hpp"
#include "notation/read/signs.hpp"

namespace inarow::text {

inline constexpr std::array other_layouts{Sign::other_started, Sign::bottom_first, Sign::minus_one_empty};

/// Unless it is stated who started, makes Black the side with more stones. Returns whether that changed it.
bool start_by_numbers(Grid& grid);
/// The text of `grid` under one of `other_layouts`, if that is another board and may be a position.
[[nodiscard]] std::optional<Grid> other_board(const Grid& grid, Sign layout, const ReadOptions& options);
/// What the board shows of its file, without a search.
[[nodiscard]] Signs signs_of_board(Grid grid, const ReadOptions& options);

/// For when both boards are positions, and for when only `other` is. Each names the flag.
[[nodiscard]] Message either_board(const Grid& other, Sign layout);
[[nodiscard]] Message would_be_position(const Grid& other, Sign layout, bool in_file);

}  // namespace inarow::text
