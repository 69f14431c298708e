#include "legal/game_finder.hpp"

#include <algorithm>

namespace inarow::legal {

Stacks::Stacks(Size size)
    : size_(size),
      cells_(offset(size.width + 1) + 1, vacant),
      heights_(static_cast<std::size_t>(size.width)) {}

void Stacks::clear() noexcept {
  std::ranges::fill(cells_, vacant);
  std::ranges::fill(heights_, 0);
}

Stacks Stacks::mirror_image() const {
  Stacks image(size_);
  for (int index = 0; index < size_.width; ++index) {
    for (int row = 0; row < height(index); ++row) image.push(size_.width - 1 - index, column(index)[row]);
  }
  return image;
}

void Stacks::copy_to(Board& board) const {
  constexpr std::array<std::optional<Colour>, 3> contents{Colour::black, Colour::white, std::nullopt};
  for (int index = 0; index < size_.width; ++index) {
    for (int row = 0; row < size_.height; ++row)
      board.set({row + 1, index + 1}, contents[column(index)[row]]);
  }
}

std::optional<Cell> Stacks::copy_from(const Board& board) {
  clear();
  for (int index = 0; index < size_.width; ++index) {
    for (int row = 0; row < size_.height; ++row) {
      const std::optional<Colour> stone = board.at({row + 1, index + 1});
      if (stone && height(index) != row) return Cell{row + 1, index + 1};
      if (stone) push(index, static_cast<unsigned>(*stone));
    }
  }
  return std::nullopt;
}

void GameFinder::find_lines(const Stacks& board) {
  const int connect = goal_.connect;
  const auto [width, height] = board.size();
  lines_ = {};
  lines_on_top_.assign(static_cast<std::size_t>(width), 0);
  for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{-1, 1}}) {
    const std::ptrdiff_t offset = step.column * board.stride() + step.row;
    const int rise = step.row * (connect - 1);
    for (int column = 0; column + step.column * (connect - 1) < width; ++column) {
      for (int row = std::max(0, -rise); row < std::min(board.height(column), height - rise); ++row) {
        const std::uint8_t* const first = board.column(column) + row;
        unsigned differs = 0;
        for (int i = 1; i < connect && (i < 8 || differs == 0); ++i) differs |= first[i * offset] ^ *first;
        if (differs != 0) continue;
        ++lines_.at(*first);
        for (int i = 0; i < connect; ++i) {
          const int at = column + i * step.column;
          if (row + i * step.row + 1 == board.height(at)) ++lines_on_top_[static_cast<std::size_t>(at)];
        }
      }
    }
  }
}

std::optional<Flaw> GameFinder::find(const Stacks& board) {
  const Size size = board.size();
  int stones = 0;
  int whites = 0;
  for (int column = 0; column < size.width; ++column) {
    stones += board.height(column);
    for (int row = 0; row < board.height(column); ++row) whites += board.column(column)[row];
  }
  if (whites != stones / 2) return Flaw::stone_numbers;

  const std::size_t last_mover = stones % 2 == 0 ? 1 : 0;
  find_lines(board);
  const int lines = lines_.at(last_mover);
  if (lines_.at(1 - last_mover) != 0 || (lines != 0 && std::ranges::count(lines_on_top_, lines) == 0))
    return Flaw::play_after_win;
  const Outcome unwon = stones == size.cells() ? Outcome::draw : Outcome::ongoing;
  const Outcome outcome = lines != 0 ? static_cast<Outcome>(last_mover) : unwon;
  if (goal_.outcome.value_or(outcome) != outcome) return Flaw::no_order;

  if (lines == 0 && !goal_.last_row && !goal_.last_column) {
    return play_out(board, std::nullopt) ? std::nullopt : std::optional(Flaw::no_order);
  }
  for (int column = 0; column < size.width; ++column) {
    const int row = board.height(column);
    if (row == 0 || board.column(column)[row - 1] != last_mover ||
        lines_on_top_[static_cast<std::size_t>(column)] != lines)
      continue;
    if (goal_.last_row.value_or(row) != row || goal_.last_column.value_or(column + 1) != column + 1) continue;
    if (play_out(board, column)) return std::nullopt;
  }
  return Flaw::no_order;
}

bool GameFinder::play_out(const Stacks& board, std::optional<int> last_column) {
  moves_.clear();
  columns_.clear();
  for (int column = 0; column < board.size().width; ++column) {
    columns_.emplace_back(board.column(column), board.height(column) - (last_column == column ? 1 : 0));
  }
  if (const std::optional<int> first = goal_.first_column) {
    Interleaver::Column& column = columns_[static_cast<std::size_t>(*first - 1)];
    moves_.push_back(*first);
    if (column.empty())
      return last_column == *first - 1 && std::ranges::all_of(columns_, &Interleaver::Column::empty);
    if (column.front() != 0) return false;
    column = column.subspan(1);
  }
  if (!interleaver_.interleave(columns_, static_cast<unsigned>(moves_.size()), moves_)) return false;
  if (last_column) moves_.push_back(*last_column + 1);
  return true;
}

}  // namespace inarow::legal
