// Decides for one board whether a game reaches it. Shares nothing with the counters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "legal/goal.hpp"
#include "legal/interleaver.hpp"

namespace inarow::legal {

/// A board without floating stones. Colours are 0 and 1.
class Stacks {
 public:
  static constexpr std::uint8_t vacant = 2;

  explicit Stacks(Size size);

  [[nodiscard]] Size size() const noexcept { return size_; }
  [[nodiscard]] int height(int column) const noexcept { return heights_[static_cast<std::size_t>(column)]; }
  /// A vacant border runs round the board, and a step to the next column is `stride()`.
  [[nodiscard]] const std::uint8_t* column(int index) const noexcept { return &cells_[offset(index)]; }
  [[nodiscard]] std::ptrdiff_t stride() const noexcept { return size_.height + 1; }

  void clear() noexcept;
  void push(int column, unsigned colour) noexcept {
    int& row = heights_[static_cast<std::size_t>(column)];
    cells_[offset(column) + static_cast<std::size_t>(row++)] = static_cast<std::uint8_t>(colour);
  }
  [[nodiscard]] Stacks mirror_image() const;
  /// `board` must have the same size.
  void copy_to(Board& board) const;
  /// Stops at the first floating stone, and returns its cell.
  std::optional<Cell> copy_from(const Board& board);

  friend bool operator<(const Stacks& left, const Stacks& right) { return left.cells_ < right.cells_; }

 private:
  [[nodiscard]] std::size_t offset(int column) const noexcept {
    return static_cast<std::size_t>((column + 1) * stride() + 1);
  }

  Size size_;
  std::vector<std::uint8_t> cells_;
  std::vector<int> heights_;
};

/// Why a board is no position.
enum class Flaw : std::uint8_t { stone_numbers, play_after_win, no_order };

class GameFinder {
 public:
  GameFinder(support::Work& work, const Goal& goal) : goal_(goal), interleaver_(work) {}

  /// Nothing if `moves()` is now such a game. A board that only misses the goal has `no_order`.
  [[nodiscard]] std::optional<Flaw> find(const Stacks& board);
  [[nodiscard]] const std::vector<int>& moves() const noexcept { return moves_; }

 private:
  void find_lines(const Stacks& board);
  bool play_out(const Stacks& board, std::optional<int> last_column);

  Goal goal_;
  Interleaver interleaver_;
  std::array<int, 2> lines_{};     // By colour: the stretches of exactly K.
  std::vector<int> lines_on_top_;  // By column: those through its top stone.
  std::vector<Interleaver::Column> columns_;
  std::vector<int> moves_;
};

}  // namespace inarow::legal
