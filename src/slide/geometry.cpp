#include "slide/geometry.hpp"

#include <algorithm>

#include "support/text/message.hpp"

namespace inarow::slide {

using support::say;

void check_shape(Size size, int connect) {
  if (size.width < 1 || size.height < 1 || size.width > max_side || size.height > max_side) {
    throw InputError(
        say("sides_range", "the sides of a board must be from 1 to {}, not {}", max_side, to_string(size)));
  }
  if (size.cells() > max_slide_cells) {
    throw InputError(say("slide_board_too_large", "a sliding board has at most {} cells, but {} has {}",
                         max_slide_cells, to_string(size), size.cells()));
  }
  if (connect < 1 || connect > max_side) {
    throw InputError(
        say("connect_range", "the length of a line must be from 1 to {}, not {}", max_side, connect));
  }
}

Geometry::Geometry(Size size, int connect) : size_(size), connect_(connect) {
  check_shape(size, connect);
  all_ = first_bits(size.cells());
  row_shift_ = size.height == 1 ? 0 : static_cast<unsigned>(size.width);
  for (int row = 0; row < size.height; ++row) right_edge_ |= bit((row + 1) * size.width - 1);
  for (const int cell : SetBits(all_)) {
    rows_[cell] = static_cast<std::uint8_t>(cell / size.width);
    columns_[cell] = static_cast<std::uint8_t>(cell % size.width);
    neighbours_[cell] = spread(bit(cell)) ^ bit(cell);
  }
  add_lines(0, 1);
  if (connect == 1) return;
  add_lines(1, 0);
  add_lines(1, 1);
  add_lines(1, -1);
}

void Geometry::add_lines(int up, int right) {
  for (const int cell : SetBits(all_)) {
    const int last_row = rows_[cell] + up * (connect_ - 1);
    const int last_column = columns_[cell] + right * (connect_ - 1);
    if (last_row >= size_.height || last_column < 0 || last_column >= size_.width) continue;
    Line line{.diagonal = up != 0 && right != 0};
    for (int i = 0; i < connect_; ++i) line.cells |= bit(cell + i * (up * size_.width + right));
    lines_.push_back(line);
  }
}

bool Geometry::has_line(Mask stones) const noexcept {
  return std::ranges::any_of(lines_, [&](const Line& line) { return (line.cells & ~stones) == 0; });
}

Board Geometry::to_board(const Stones& stones) const {
  Board board(size_);
  for (const Colour colour : both_colours) {
    for (const int cell : SetBits(stones[colour])) board.set(cell_at(cell), colour);
  }
  return board;
}

Stones stones_of(const Board& board) {
  Stones stones;
  int cell = 0;
  for (int row = 1; row <= board.size().height; ++row) {
    for (int column = 1; column <= board.size().width; ++column, ++cell) {
      if (const auto colour = board.at({row, column})) stones[*colour] |= bit(cell);
    }
  }
  return stones;
}

Stones stones_of(Size size, std::string_view symbols) noexcept {
  Stones stones;
  std::size_t next = 0;
  for (int row_start = size.cells() - size.width; row_start >= 0; row_start -= size.width) {
    for (int cell = row_start; cell < row_start + size.width; ++cell, ++next) {
      stones.black |= static_cast<Mask>(symbols[next] == 'B') * bit(cell);
      stones.white |= static_cast<Mask>(symbols[next] == 'W') * bit(cell);
    }
  }
  return stones;
}

SlideSolution replay(const SlideQuestion& question, const Path& path) {
  const auto verify = [](bool holds) {
    if (!holds) throw CheckError("a solution failed when it was replayed by the rules");
  };
  Board board = question.board;
  const auto cell_at = [width = board.size().width](int cell) {
    return Cell{cell / width + 1, cell % width + 1};
  };
  verify(path.steps.empty() || question.first.value_or(path.first) == path.first);

  SlideSolution solution;
  Colour mover = path.first;
  for (const Mask step : path.steps) {
    verify(!board.has_line(Colour::black, question.connect) &&
           !board.has_line(Colour::white, question.connect));
    Slide move{mover, cell_at(lowest(step)), cell_at(lowest(step & (step - 1)))};
    if (board.at(move.to)) std::swap(move.from, move.to);
    const std::vector<Slide> legal = legal_slides(board, mover);
    verify(std::ranges::find(legal, move) != legal.end());
    board = after_slide(board, move);
    solution.moves.push_back(move);
    mover = opponent(mover);
  }
  for (const Colour colour : both_colours) {
    const std::vector<Cell> cells = board.cells_on_lines(colour, question.connect);
    solution.line.insert(solution.line.end(), cells.begin(), cells.end());
  }
  std::ranges::sort(solution.line);
  verify(!solution.line.empty());
  return solution;
}

}  // namespace inarow::slide
