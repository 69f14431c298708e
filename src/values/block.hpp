// The values of all boards that fill the same cells and have the same spine, for the player who is to move.
//
// A board is a left state and a right state, so the values are a matrix. Most of its rows and columns are
// copies of others: a block holds each once, and tells which one each state has. Lines that are already
// on the board are ignored, and so are the numbers of stones of each colour.
//
// As words:  the head
//            for each distinct right row, the code of each distinct left row, in planes
//            the row of each left state and of each right state, in 32 bits each
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "inarow/score.hpp"
#include "values/bit_rows.hpp"

namespace inarow::values {

/// A value is a score, or else its sign. Its code is the value, less one if White is to move, in two's
/// complement. So the code of a board is the complement of the least code one move on.
struct Scale {
  std::size_t cells = 0;
  bool is_exact = false;

  [[nodiscard]] static int code(int value, std::size_t stones) noexcept {
    return value - static_cast<int>(stones % 2);
  }
  /// The code of a win by the next stone.
  [[nodiscard]] int top(std::size_t stones) const noexcept {
    return code(is_exact ? win_score(static_cast<int>(cells), static_cast<int>(stones) + 1) : 1, stones);
  }
  [[nodiscard]] std::size_t planes(std::size_t stones) const noexcept {
    return 1 + static_cast<std::size_t>(
                   std::bit_width(static_cast<unsigned>(std::max({top(stones), top(stones + 1), 1}))));
  }
};

inline constexpr std::size_t most_planes = 6;

/// The left row in which the mover wins at once, whatever is on the right.
inline constexpr Id won_row = 0;

using StoredId __attribute__((may_alias)) = Id;

struct BlockHead {
  Id left_rows;
  Id right_rows;
  Id left_states;
  Id right_states;
  Word planes;

  static constexpr std::size_t words = 3;
  [[nodiscard]] std::uint64_t matrix_words() const noexcept {
    return right_rows * planes * tight_words(left_rows);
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
  [[nodiscard]] Rows matrix() const noexcept {
    return {words_ + BlockHead::words, head_.left_rows, static_cast<std::size_t>(head_.planes)};
  }
  [[nodiscard]] const StoredId* left_rows() const noexcept {
    return reinterpret_cast<const StoredId*>(words_ + BlockHead::words + head_.matrix_words());
  }
  [[nodiscard]] const StoredId* right_rows() const noexcept { return left_rows() + head_.left_states; }

  [[nodiscard]] int value(Id left_state, Id right_state, std::size_t stones) const noexcept {
    const Rows rows = matrix();
    const auto digit = [&](std::size_t plane) {
      return has_bit(rows[right_rows()[right_state]] + (plane * rows.plane), left_rows()[left_state]) ? 1 : 0;
    };
    int code = -digit(rows.planes - 1);
    for (std::size_t plane = rows.planes - 1; plane-- > 0;) code = (2 * code) + digit(plane);
    return code - Scale::code(0, stones);
  }

 private:
  const Word* words_ = nullptr;
  BlockHead head_{};
};

}  // namespace inarow::values
