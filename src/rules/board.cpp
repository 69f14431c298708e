// The rules, written plainly. The engines have their own fast forms, and check their answers here.
#include "inarow/board.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow {
namespace {

using support::say;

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
  // No third colour exists, so an empty cell can stand for the other one, and the test needs one branch less.
  return board.contains(cell) && board.at(cell).value_or(opponent(colour)) == colour;
}

int run_length(const Board& board, Cell start, Step step, Colour colour) {
  int length = 0;
  for (Cell cell = start; holds(board, cell, colour); cell = moved(cell, step)) ++length;
  return length;
}

Message cell_name(Cell cell) { return say("cell", "row {}, column {}", cell.row, cell.column); }

std::size_t checked_cells(Size size) {
  if (size.width < 1 || size.width > max_side || size.height < 1 || size.height > max_side) {
    throw InputError(
        say("side_range", "each side of a board must be from 1 to {}, not {}", max_side, to_string(size)));
  }
  return static_cast<std::size_t>(size.cells());
}

int checked_connect(int connect) {
  if (connect < 1 || connect > max_side) {
    throw InputError(
        say("connect_range", "the length of a line must be from 1 to {}, not {}", max_side, connect));
  }
  return connect;
}

void check_ongoing(const Game& game) {
  if (game.outcome() == Outcome::ongoing) return;
  throw InputError(say("game_over", "the game ended at move {}", game.moves().size()));
}

}  // namespace

Board::Board(Size size) : size_(size), cells_(checked_cells(size)) {}

void Board::refuse(Cell cell) const {
  throw InputError(say("cell_off_board", "{} is off the {} board", cell_name(cell), to_string(size_)));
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

bool Board::makes_line(Cell cell, Colour colour, int connect) const {
  return std::ranges::any_of(line_steps, [&](Step step) {
    const Step back{-step.rows, -step.columns};
    const int ahead = run_length(*this, moved(cell, step), step, colour);
    return ahead + 1 + run_length(*this, moved(cell, back), back, colour) >= connect;
  });
}

Game::Game(const Rules& rules) : rules_(rules), board_(rules.size) {
  constexpr int usual_moves = 64;
  checked_connect(rules.connect);
  moves_.reserve(static_cast<std::size_t>(std::min(rules.size.cells(), usual_moves)));
}

Colour Game::to_move() const noexcept { return moves_.size() % 2 == 0 ? Colour::black : Colour::white; }

std::vector<Cell> Game::legal_moves() const {
  std::vector<Cell> cells;
  for (int column = 1; outcome_ == Outcome::ongoing && column <= rules_.size.width; ++column) {
    for (int row = 1; row <= rules_.size.height; ++row) {
      if (board_.at({row, column})) continue;
      cells.push_back({row, column});
      if (rules_.gravity) break;
    }
  }
  return cells;
}

void Game::play(Cell cell) {
  const bool taken = board_.at(cell).has_value();
  check_ongoing(*this);
  if (taken) throw InputError(say("cell_taken", "{} is not empty", cell_name(cell)));
  if (rules_.gravity && cell.row > 1 && !board_.at({cell.row - 1, cell.column})) {
    throw InputError(say("cell_floats", "{} has an empty cell below it", cell_name(cell)));
  }
  const Colour mover = to_move();
  moves_.push_back(cell);
  board_.set(cell, mover);
  const bool has_enough_stones = std::cmp_greater_equal((moves_.size() + 1) / 2, rules_.connect);
  if (has_enough_stones && board_.makes_line(cell, mover, rules_.connect)) {
    outcome_ = mover == Colour::black ? Outcome::black : Outcome::white;
  } else if (moves_.size() == static_cast<std::size_t>(rules_.size.cells())) {
    outcome_ = Outcome::draw;
  }
}

Cell Game::drop(int column) {
  if (column < 1 || column > rules_.size.width) {
    throw InputError(say("column_range", "a column must be from 1 to {}, not {}", rules_.size.width, column));
  }
  check_ongoing(*this);
  Cell cell{0, column};
  for (int row = rules_.size.height; row >= 1; --row) cell.row = board_.at({row, column}) ? cell.row : row;
  if (!board_.contains(cell)) throw InputError(say("column_full", "column {} is full", column));
  play(cell);
  return cell;
}

void Game::undo() {
  if (moves_.empty()) throw InputError("there is no move to take back");
  board_.set(moves_.back(), std::nullopt);
  moves_.pop_back();
  outcome_ = Outcome::ongoing;
}

DropGame::DropGame(Game game) : game_(std::move(game)) {
  if (!game_.rules().gravity) throw InputError("a game without gravity is no drop game");
  moves_.reserve(game_.moves().size());
  for (const Cell cell : game_.moves()) moves_.push_back(cell.column);
}

std::vector<int> DropGame::legal_moves() const {
  std::vector<int> columns;
  for (const Cell cell : game_.legal_moves()) columns.push_back(cell.column);
  return columns;
}

Cell DropGame::play(int column) {
  const Cell cell = game_.drop(column);
  moves_.push_back(column);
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
    throw InputError(
        support::concat(cell_name(slide.from).text, " has no ", to_string(slide.colour), " stone"));
  }
  if (board.at(slide.to)) throw InputError(say("cell_taken", "{} is not empty", cell_name(slide.to)));
  if (std::ranges::none_of(slide_steps, [&](Step step) { return moved(slide.from, step) == slide.to; })) {
    throw InputError(
        say("cell_not_beside", "{} is not beside {}", cell_name(slide.to), cell_name(slide.from)));
  }
  Board after = board;
  after.set(slide.from, std::nullopt);
  after.set(slide.to, slide.colour);
  return after;
}

}  // namespace inarow
