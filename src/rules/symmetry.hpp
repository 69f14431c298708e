// The symmetries of a rectangle or a square.
#pragma once

#include <utility>
#include <vector>

#include "inarow/board.hpp"

namespace inarow {

struct BoardSymmetry {
  bool flips_columns = false;
  bool flips_rows = false;
  bool transposes = false;

  [[nodiscard]] Cell image(Cell cell, Size size) const noexcept {
    if (flips_columns) cell.column = size.width + 1 - cell.column;
    if (flips_rows) cell.row = size.height + 1 - cell.row;
    if (transposes) std::swap(cell.row, cell.column);
    return cell;
  }
};

/// The identity comes first, then the mirror, then the rest of the rectangle's.
[[nodiscard]] inline std::vector<BoardSymmetry> all_symmetries(Size size) {
  std::vector<BoardSymmetry> group(size.width == size.height ? 8 : 4);
  for (std::size_t bits = 0; bits < group.size(); ++bits)
    group[bits] = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
  return group;
}

}  // namespace inarow
