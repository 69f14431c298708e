// Every position of a small board with its value, by plain recursion. It shares nothing with the engine.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "inarow/values.hpp"

namespace inarow::values::plain {

/// The filled cells in the upper half of a word, and Black's in the lower. A cell is `column * height + row`.
using Key = std::uint64_t;

struct Position {
  int score = 0;  ///< For the side to move.
  bool has_line = false;
};

class Positions {
 public:
  explicit Positions(const Rules& rules) : rules_(rules), height_(rules.size.height) { visit(0, 0, false); }

  [[nodiscard]] const std::unordered_map<Key, Position>& all() const { return all_; }

  /// `kind` has a bit each for mirroring, turning over, and swapping rows with columns.
  [[nodiscard]] Key image(Key key, unsigned kind) const {
    Key result = 0;
    for (int cell = 0; cell < rules_.size.cells(); ++cell) {
      const int column = (kind & 1U) != 0 ? rules_.size.width - 1 - (cell / height_) : cell / height_;
      const int row = (kind & 2U) != 0 ? height_ - 1 - (cell % height_) : cell % height_;
      result |= ((key >> cell) & 0x1'0000'0001U)
                << ((kind & 4U) != 0 ? (row * height_) + column : (column * height_) + row);
    }
    return result;
  }

  /// Of the positions that are the least among their images of the first `kinds` kinds.
  [[nodiscard]] std::vector<ValueRow> table(unsigned kinds = 1) const {
    std::vector<ValueRow> rows;
    for (int stones = 0; stones <= rules_.size.cells(); ++stones) rows.push_back({.stones = stones});
    for (const auto& [key, position] : all_) {
      bool is_least = true;
      for (unsigned kind = 1; kind < kinds; ++kind) is_least = is_least && key <= image(key, kind);
      if (!is_least) continue;
      ValueRow& row = rows[static_cast<std::size_t>(std::popcount(key >> 32U))];
      const int for_black = row.stones % 2 == 0 ? position.score : -position.score;
      if (for_black == 0) ++row.draw;
      if (for_black > 0) ++row.black;
      if (for_black < 0) ++row.white;
    }
    return rows;
  }

 private:
  [[nodiscard]] bool holds(Key cells, int column, int row) const {
    return column >= 0 && column < rules_.size.width && row >= 0 && row < height_ &&
           ((cells >> ((column * height_) + row)) & 1U) != 0;
  }

  [[nodiscard]] bool is_on_line(Key stones, int column, int row) const {
    for (const auto& [across, up] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
      int run = 1;
      for (const int way : {1, -1}) {
        for (int step = way; holds(stones, column + (step * across), row + (step * up)); step += way) ++run;
      }
      if (run >= rules_.connect) return true;
    }
    return false;
  }

  int visit(Key filled, Key blacks, bool has_line) {
    const Key key = (filled << 32U) | blacks;
    if (const auto known = all_.find(key); known != all_.end()) return known->second.score;
    const int mover = std::popcount(filled) % 2 == 0 ? 1 : -1;
    const int empty = rules_.size.cells() - std::popcount(filled);
    int best = !has_line && empty == 0 ? 0 : -1 - (empty / 2);
    for (int cell = 0; cell < rules_.size.cells() && !has_line; ++cell) {
      const int column = cell / height_;
      const int row = cell % height_;
      if (holds(filled, column, row) || (rules_.gravity && row > 0 && !holds(filled, column, row - 1)))
        continue;
      const Key stone = Key{1} << cell;
      const bool wins = is_on_line(mover > 0 ? blacks : filled & ~blacks, column, row);
      best = std::max(best, -visit(filled | stone, mover > 0 ? blacks | stone : blacks, wins));
    }
    all_[key] = {best, has_line};
    return best;
  }

  Rules rules_;
  int height_;
  std::unordered_map<Key, Position> all_;
};

}  // namespace inarow::values::plain
