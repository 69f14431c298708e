// The oracle without gravity: every position of a small board, found by playing every game. It shares
// nothing with the engine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "inarow/count.hpp"

namespace inarow::oracle {

class PlacingEnumeration {
 public:
  /// Up to 16 cells.
  PlacingEnumeration(Size size, int connect);

  /// The one-line forms of the boards that meet the conditions, in order. Of those that the question takes
  /// for one, only the first is given.
  [[nodiscard]] std::vector<std::string> boards(const CountQuestion& question) const;
  [[nodiscard]] std::uint64_t count(const CountQuestion& question) const;
  /// Whether `count` gives each of the rows, with the row's conditions added.
  [[nodiscard]] bool agrees_with(const CountQuestion& question, const std::vector<CountRow>& rows) const;

 private:
  // Black's cells, and 16 bits higher White's.
  using Stones = std::uint32_t;

  struct Facts {
    Stones board;
    Outcome outcome;
    std::vector<std::uint16_t> last_cells;  // By first column: the cells in which those games end.
  };

  [[nodiscard]] Stones bit(int row, int column) const { return 1U << ((row - 1) * size_.width + column - 1); }
  [[nodiscard]] std::vector<Stones> all_lines(int connect) const;
  [[nodiscard]] std::vector<Facts> play_stone(int stones, const std::vector<Stones>& lines) const;
  [[nodiscard]] std::vector<Stones> images(Stones board, const CountQuestion& question) const;
  [[nodiscard]] std::vector<Stones> matches(const CountQuestion& question) const;
  [[nodiscard]] std::string text(Stones board) const;

  Size size_;
  std::vector<std::vector<Facts>> by_stones_;
};

/// Any mix of conditions without gravity, with a pattern taken from a random board.
[[nodiscard]] CountQuestion random_placing_question(Size size, int connect, std::uint64_t seed);

}  // namespace inarow::oracle
