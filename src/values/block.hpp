// The values of all boards that fill the same cells, for the player who is to move on them.
//
// A board is a left state and a right state, so the values are a matrix. Most of its rows and columns are
// copies of others: a block holds each once, and tells which one each state has. Lines that are already
// on the board are ignored, and so are the numbers of stones of each colour.
//
// As words:  0  distinct left rows, and distinct right rows (32 bits each)
//            1  left states, and right states, then zeros to the end of a cache line
//            8  for each distinct right row, a bit for each distinct left row in each of two planes:
//               whether the mover wins, and whether the mover does not lose
//            then the row of each left state and of each right state, in 32 bits each
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values/bit_rows.hpp"

namespace inarow::values {

/// The left row in which the mover wins whatever is on the right.
inline constexpr Id won_row = 0;

using StoredId __attribute__((may_alias)) = Id;

struct BlockHead {
  Id left_rows;
  Id right_rows;
  Id left_states;
  Id right_states;

  static constexpr std::size_t words = 8;
  [[nodiscard]] std::uint64_t matrix_words() const noexcept {
    return std::uint64_t{right_rows} * 2 * plane_words(left_rows);
  }
  [[nodiscard]] std::uint64_t block_words() const noexcept {
    return words + matrix_words() + ((std::uint64_t{left_states} + right_states + 1) / 2);
  }
};

/// A view of words that another object owns.
class Block {
 public:
  Block() = default;
  explicit Block(const Word* words) noexcept : words_(words) { std::memcpy(&head_, words, sizeof head_); }

  [[nodiscard]] const BlockHead& head() const noexcept { return head_; }
  [[nodiscard]] std::span<const Word> words() const noexcept {
    return {words_, static_cast<std::size_t>(head_.block_words())};
  }
  [[nodiscard]] Rows matrix() const noexcept { return {words_ + BlockHead::words, head_.left_rows}; }
  [[nodiscard]] const StoredId* left_rows() const noexcept {
    return reinterpret_cast<const StoredId*>(words_ + BlockHead::words + head_.matrix_words());
  }
  [[nodiscard]] const StoredId* right_rows() const noexcept { return left_rows() + head_.left_states; }

  /// 2 for a win, 1 for a draw and 0 for a loss.
  [[nodiscard]] std::size_t value(Id left_state, Id right_state) const noexcept {
    const Word* row = matrix()[right_rows()[right_state]];
    const Id place = left_rows()[left_state];
    return (has_bit(row, place) ? 1U : 0U) + (has_bit(row + plane_words(head_.left_rows), place) ? 1U : 0U);
  }

 private:
  const Word* words_ = nullptr;
  BlockHead head_{};
};

}  // namespace inarow::values
