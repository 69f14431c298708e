#include "solve/drop/board/bit_layout.hpp"

#include <algorithm>

#include "inarow/errors.hpp"
#include "solve/drop/board/bit_tricks.hpp"
#include "support/text/message.hpp"

namespace inarow::solve::drop {

BitLayout::BitLayout(Size size, int connect) : size_(size), connect_(connect) {
  static_cast<void>(DropGame(size, connect));  // The rules say which questions make sense.
  if (!fits(size)) {
    throw LimitError(
        Limit::size,
        support::say("too_large_to_solve",
                     "a {} board is too large to solve: width * (height + 1) is {}, and the most is {}",
                     to_string(size), bits(), max_bits));
  }
  for (int i = 0; i < size.width; ++i) {
    bottom_row_ |= Bitboard{1} << (i * stride());
    board_ |= column(i);
    const bool leftwards = i % 2 == size.width % 2;
    from_centre_.push_back((size.width - 1) / 2 + (leftwards ? -(i + 1) / 2 : (i + 1) / 2));
  }
  if (size.height >= connect) steps_.push_back(1);
  if (connect == 1 || size.width < connect) return;
  steps_.push_back(stride());
  if (size.height >= connect) steps_.insert(steps_.end(), {stride() - 1, stride() + 1});
}

Bitboard BitLayout::column(int column) const noexcept {
  return ((Bitboard{1} << size_.height) - 1) << (column * stride());
}

BitPosition BitLayout::position_of(const Game& game) const {
  BitPosition position;
  for (const Cell move : game.moves()) {
    const Bitboard cell = Bitboard{1} << (((move.column - 1) * stride()) + move.row - 1);
    position = {position.mover ^ position.stones, position.stones | cell, position.count + 1};
  }
  return position;
}

bool BitLayout::is_open(const BitPosition& position, int column) const noexcept {
  return (this->column(column) & ~position.stones) != 0;
}

Cell BitLayout::next_cell(const BitPosition& position, int column) const noexcept {
  return {count_bits(position.stones & this->column(column)) + 1, column + 1};
}

BitPosition BitLayout::after(const BitPosition& position, int column) const noexcept {
  const Bitboard cell = (position.stones + bottom_row_) & this->column(column);
  return {position.mover ^ position.stones, position.stones | cell, position.count + 1};
}

bool BitLayout::wins(const BitPosition& position, int column) const noexcept {
  const BitPosition next = after(position, column);
  return std::ranges::any_of(steps_, [&](int step) {
    Bitboard starts = next.stones ^ next.mover;
    for (int i = 1; i < connect_; ++i) starts &= starts >> step;
    return starts != 0;
  });
}

bool BitLayout::can_win_now(const BitPosition& position) const noexcept {
  return std::ranges::any_of(from_centre_,
                             [&](int column) { return is_open(position, column) && wins(position, column); });
}

Bitboard BitLayout::key(const BitPosition& position) const noexcept {
  // The mover's stones, and a bit on top of each column's pile.
  const Bitboard plain = position.mover | (position.stones + bottom_row_);
  return std::min(plain, mirrored(plain, size_.width, stride()));
}

BitPosition BitLayout::position_of(Bitboard key) const noexcept {
  Bitboard stones = 0;
  for (int i = 0; i < size_.height; ++i) stones |= ((key | stones) >> 1U) & board_;
  return {key & stones, stones, count_bits(stones)};
}

}  // namespace inarow::solve::drop
