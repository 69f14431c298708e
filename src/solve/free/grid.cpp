#include "solve/free/grid.hpp"

#include "inarow/errors.hpp"
#include "rules/symmetry.hpp"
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
  for (const BoardSymmetry turn : all_symmetries(size)) {
    Symmetry& inverse = symmetries_.emplace_back();
    for (const int number : SetBits(all()))
      inverse.image[number_of(turn.image(cell_of(number), size))] = static_cast<std::uint8_t>(number);
  }
  symmetries_.erase(symmetries_.begin());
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

}  // namespace inarow::solve::free
