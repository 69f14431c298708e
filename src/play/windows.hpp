// A drop game that keeps count of the stones in every window of K cells. Columns count from 0.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "inarow/board.hpp"
#include "support/work/buffer.hpp"

namespace inarow::play {

class WindowBoard {
 public:
  WindowBoard(Size size, int connect, support::Work& work)
      : width_(size.width),
        height_(size.height),
        connect_(connect),
        heights_(work, static_cast<std::size_t>(size.width)),
        cells_(work, static_cast<std::size_t>(size.cells())),
        windows_(work, directions.size() * static_cast<std::size_t>(size.cells())) {}

  [[nodiscard]] int width() const noexcept { return width_; }
  [[nodiscard]] int cells() const noexcept { return width_ * height_; }
  [[nodiscard]] int stones() const noexcept { return stones_; }
  /// 0 for Black and 1 for White.
  [[nodiscard]] std::size_t mover() const noexcept { return static_cast<std::size_t>(stones_) % 2; }
  [[nodiscard]] int room(int column) const noexcept { return height_ - height(column); }
  /// The cell that a stone in this open column would take.
  [[nodiscard]] int next_cell(int column) const noexcept { return (column * height_) + height(column); }
  /// Whether a stone of `side` in this empty cell would make a line.
  [[nodiscard]] bool completes(std::size_t side, int cell) const noexcept {
    return connect_ == 1 || cells_.data()[cell].threats[side] != 0;
  }
  /// How well the side to move stands.
  [[nodiscard]] std::int64_t rating() const noexcept { return worth_[mover()] - worth_[1 - mover()]; }
  /// How many windows `drop` and `lift` have visited.
  [[nodiscard]] std::uint64_t steps() const noexcept { return steps_; }

  /// The stone must not make a line.
  void drop(int column) noexcept {
    const std::size_t side = mover();
    const int cell = next_cell(column);
    for_windows_at(column, height(column), [&](Window& window, int first, int step, int place) {
      const int own = window.stones[side]++;
      const int other = window.stones[1 - side];
      window.places += place;
      if (own == 0) worth_[1 - side] -= worth(other);
      if (own == 0 && other == connect_ - 1) change_threat(1 - side, cell, -1);
      if (other != 0) return;
      worth_[side] += worth(own + 1) - worth(own);
      if (own + 2 == connect_) change_threat(side, first + (step * last_gap(window)), 1);
    });
    ++heights_.data()[column];
    ++stones_;
  }

  /// Takes back the last stone, which fell in this column.
  void lift(int column) noexcept {
    --stones_;
    --heights_.data()[column];
    const std::size_t side = mover();
    const int cell = next_cell(column);
    for_windows_at(column, height(column), [&](Window& window, int first, int step, int place) {
      const int own = --window.stones[side];
      const int other = window.stones[1 - side];
      if (other == 0 && own + 2 == connect_) change_threat(side, first + (step * last_gap(window)), -1);
      window.places -= place;
      if (other == 0) worth_[side] -= worth(own + 1) - worth(own);
      if (own == 0) worth_[1 - side] += worth(other);
      if (own == 0 && other == connect_ - 1) change_threat(1 - side, cell, 1);
    });
  }

 private:
  struct Window {
    std::array<std::int16_t, 2> stones;
    std::int32_t places;  ///< The sum of the stones' places in it, each from 0 to K - 1.
  };
  struct CellThreats {
    std::array<std::int16_t, 2> threats;  ///< How many windows of each side lack only this cell.
  };
  struct Direction {
    int right;
    int up;
  };
  static constexpr std::array<Direction, 4> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
  static constexpr std::int64_t threat_worth = 10;
  static constexpr std::int64_t zugzwang_threat_worth = 40;

  [[nodiscard]] int height(int column) const noexcept { return heights_.data()[column]; }
  [[nodiscard]] static std::int64_t worth(std::int64_t stones) noexcept { return stones * stones; }
  /// The place of the window's only empty cell.
  [[nodiscard]] int last_gap(const Window& window) const noexcept {
    return (connect_ * (connect_ - 1) / 2) - window.places;
  }

  void change_threat(std::size_t side, int cell, int change) noexcept {
    std::int16_t& threats = cells_.data()[cell].threats[side];
    const bool first_or_last = threats == 0 || threats + change == 0;
    threats = static_cast<std::int16_t>(threats + change);
    if (!first_or_last) return;
    const auto falls_to = static_cast<std::size_t>(((width_ - 1) * height_) + (cell % height_)) % 2;
    worth_[side] += change * (falls_to == side ? zugzwang_threat_worth : threat_worth);
  }

  /// Calls `visit(window, its first cell, the step between its cells, this cell's place in it)`.
  template <class Visit>
  void for_windows_at(int column, int row, const Visit& visit) noexcept {
    const int last = connect_ - 1;
    Window* of_direction = windows_.data();
    for (const auto [right, up] : directions) {
      int behind = right == 0 ? last : std::min(last, column);
      int ahead = right == 0 ? last : std::min(last, width_ - 1 - column);
      if (up != 0) {
        behind = std::min(behind, up > 0 ? row : height_ - 1 - row);
        ahead = std::min(ahead, up > 0 ? height_ - 1 - row : row);
      }
      const int step = (right * height_) + up;
      for (int place = last - ahead; place <= behind; ++place, ++steps_) {
        const int first = (column * height_) + row - (place * step);
        visit(of_direction[first], first, step, place);
      }
      of_direction += cells();
    }
  }

  int width_;
  int height_;
  int connect_;
  int stones_ = 0;
  std::array<std::int64_t, 2> worth_{};
  std::uint64_t steps_ = 0;
  support::Buffer<int> heights_;
  support::Buffer<CellThreats> cells_;
  support::Buffer<Window> windows_;  ///< By direction, and then by first cell.
};

}  // namespace inarow::play
