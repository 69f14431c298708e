// The rules, written plainly. The engines have their own fast forms, and check their answers here.
#include "inarow/board.hpp"

#include <algorithm>
#include <array>

#include "inarow/errors.hpp"
#include "support/concat.hpp"

namespace inarow {
namespace {

using support::concat;

struct Step {
  int rows;
  int columns;
};

constexpr std::array<Step, 4> line_steps{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
constexpr std::array<Step, 4> slide_steps{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};

Cell moved(Cell cell, Step step, int times = 1) {
  return {cell.row + (step.rows * times), cell.column + (step.columns * times)};
}

bool holds(const Board& board, Cell cell, Colour colour) {
  return board.contains(cell) && board.at(cell) == colour;
}

int run_length(const Board& board, Cell start, Step step, Colour colour) {
  int length = 0;
  while (holds(board, moved(start, step, length), colour)) ++length;
  return length;
}

std::string cell_name(Cell cell) { return concat("row ", cell.row, ", column ", cell.column); }

std::size_t checked_cells(Size size) {
  if (size.width < 1 || size.width > max_side || size.height < 1 || size.height > max_side) {
    throw InputError(concat("each side of a board must be from 1 to ", max_side, ", not ", to_string(size)));
  }
  return static_cast<std::size_t>(size.cells());
}

int checked_connect(int connect) {
  if (connect < 1 || connect > max_side) {
    throw InputError(concat("the length of a line must be from 1 to ", max_side, ", not ", connect));
  }
  return connect;
}

}  // namespace

Board::Board(Size size) : size_(size), cells_(checked_cells(size)) {}

void Board::refuse(Cell cell) const {
  throw InputError(concat(cell_name(cell), " is off the ", to_string(size_), " board"));
}

int Board::stones(Colour colour) const noexcept {
  return static_cast<int>(std::count(cells_.begin(), cells_.end(), colour));
}

std::vector<Cell> Board::cells_on_lines(Colour colour, int connect) const {
  checked_connect(connect);
  std::vector<Cell> found;
  for (int number = 0; number < size_.cells(); ++number) {
    const Cell start{(number / size_.width) + 1, (number % size_.width) + 1};
    if (at(start) != colour) continue;
    for (const Step step : line_steps) {
      if (holds(*this, moved(start, step, -1), colour)) continue;
      const int length = run_length(*this, start, step, colour);
      for (int i = 0; length >= connect && i < length; ++i) found.push_back(moved(start, step, i));
    }
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

bool Board::has_line(Colour colour, int connect) const { return !cells_on_lines(colour, connect).empty(); }

DropGame::DropGame(Size size, int connect)
    : board_(size), connect_(checked_connect(connect)), heights_(static_cast<std::size_t>(size.width)) {}

Colour DropGame::to_move() const noexcept { return moves_.size() % 2 == 0 ? Colour::black : Colour::white; }

std::vector<int> DropGame::legal_moves() const {
  std::vector<int> columns;
  for (std::size_t i = 0; outcome_ == Outcome::ongoing && i < heights_.size(); ++i) {
    if (heights_[i] < board_.size().height) columns.push_back(static_cast<int>(i) + 1);
  }
  return columns;
}

Cell DropGame::play(int column) {
  const Size size = board_.size();
  if (column < 1 || column > size.width) {
    throw InputError(concat("a column must be from 1 to ", size.width, ", not ", column));
  }
  if (outcome_ != Outcome::ongoing) throw InputError(concat("the game ended at move ", moves_.size()));
  int& height = heights_[static_cast<std::size_t>(column) - 1];
  if (height == size.height) throw InputError(concat("column ", column, " is full"));

  const Colour mover = to_move();
  moves_.push_back(column);
  const Cell cell{++height, column};
  board_.set(cell, mover);
  const auto makes_line = [&](Step step) {
    const Step back{-step.rows, -step.columns};
    return run_length(board_, cell, step, mover) + run_length(board_, cell, back, mover) > connect_;
  };
  if (std::ranges::any_of(line_steps, makes_line)) {
    outcome_ = mover == Colour::black ? Outcome::black : Outcome::white;
  } else if (moves_.size() == static_cast<std::size_t>(size.cells())) {
    outcome_ = Outcome::draw;
  }
  return cell;
}

std::vector<Slide> legal_slides(const Board& board, Colour mover) {
  std::vector<Slide> slides;
  for (int row = 1; row <= board.size().height; ++row) {
    for (int column = 1; column <= board.size().width; ++column) {
      const Cell from{row, column};
      if (board.at(from) != mover) continue;
      for (const Step step : slide_steps) {
        const Cell to = moved(from, step);
        if (board.contains(to) && !board.at(to)) slides.push_back({mover, from, to});
      }
    }
  }
  return slides;
}

Board after_slide(const Board& board, const Slide& slide) {
  if (board.at(slide.from) != slide.colour) {
    throw InputError(concat(cell_name(slide.from), " has no ", to_string(slide.colour), " stone"));
  }
  if (board.at(slide.to)) throw InputError(concat(cell_name(slide.to), " is not empty"));
  if (std::ranges::none_of(slide_steps, [&](Step step) { return moved(slide.from, step) == slide.to; })) {
    throw InputError(concat(cell_name(slide.to), " is not beside ", cell_name(slide.from)));
  }
  Board after = board;
  after.set(slide.from, std::nullopt);
  after.set(slide.to, slide.colour);
  return after;
}

}  // namespace inarow
