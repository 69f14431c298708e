#include "solve/free/grid.hpp"

#include <utility>

#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow::solve::free {

Grid::Grid(Size size, int connect) : size_(size), connect_(connect) {
  const Game checks_the_rules(rules());
  if (size.cells() > max_cells) {
    throw LimitError(Limit::size,
                     support::say("placing_too_large",
                                  "without gravity the solver takes boards of up to {} cells, and {} has {}",
                                  max_cells, to_string(size), size.cells()));
  }
  add_direction(0, 1);
  if (connect > 1) {
    for (const int right : {0, 1, -1}) add_direction(1, right);
  }
  for (unsigned kind = 1; kind < (size.width == size.height ? 8U : 4U); ++kind) {
    add_symmetry((kind & 4U) != 0, (kind & 2U) != 0, (kind & 1U) != 0);
  }
}

void Grid::add_direction(int down, int right) {
  Direction direction{.step = (down * size_.width) + right, .line = 0, .starts = 0};
  for (const int start : SetBits(all())) {
    const Cell first = cell_of(start);
    const Cell last{first.row - (down * (connect_ - 1)), first.column + (right * (connect_ - 1))};
    if (last.row >= 1 && last.column >= 1 && last.column <= size_.width) direction.starts |= only(start);
  }
  if (direction.starts == 0) return;
  for (int i = 0; i < connect_; ++i) direction.line |= only(i * direction.step);
  directions_.push_back(direction);
}

void Grid::add_symmetry(bool transpose, bool flip_rows, bool flip_columns) {
  Symmetry& symmetry = symmetries_.emplace_back();
  for (const int number : SetBits(all())) {
    Cell cell = cell_of(number);
    if (transpose) std::swap(cell.row, cell.column);
    if (flip_rows) cell.row = size_.height + 1 - cell.row;
    if (flip_columns) cell.column = size_.width + 1 - cell.column;
    symmetry.image[number] = static_cast<std::uint8_t>(number_of(cell));
  }
}

}  // namespace inarow::solve::free
