// The symmetries of a rectangle or a square.
#pragma once

#include <utility>
#include <vector>

#include "inarow/count.hpp"

namespace inarow::count::placing {

struct Symmetry {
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
[[nodiscard]] inline std::vector<Symmetry> all_symmetries(Size size) {
  std::vector<Symmetry> group(size.width == size.height ? 8 : 4);
  for (std::size_t bits = 0; bits < group.size(); ++bits)
    group[bits] = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
  return group;
}

/// Those under which the question takes two boards for one.
[[nodiscard]] inline std::vector<Symmetry> symmetries_of(const CountQuestion& question) {
  std::vector<Symmetry> group = all_symmetries(question.size);
  if (!question.up_to_symmetry) group.resize(question.up_to_mirror ? 2 : 1);
  return group;
}

}  // namespace inarow::count::placing
