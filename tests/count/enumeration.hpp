// The oracle for both games: every position of a small board, found by playing every game. It shares nothing
// with the engines.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "inarow/count.hpp"

namespace inarow::oracle {

class Enumeration {
 public:
  /// Black's cells, and 32 bits higher White's.
  using Stones = std::uint64_t;

  /// Up to 32 cells, and 16 columns.
  explicit Enumeration(const Rules& rules);

  /// The boards that meet the conditions, by their one-line forms. Beside each is the least of the images
  /// that the question takes for one.
  [[nodiscard]] std::map<std::string, Stones> boards(const CountQuestion& question) const;
  /// What a row of the question's table must say.
  [[nodiscard]] std::uint64_t count(CountQuestion question, const CountRow& row = {}) const;

 private:
  struct Facts {
    Stones board = 0;
    Outcome outcome = Outcome::ongoing;
    // By first column: the cells in which the games that start there end.
    std::array<std::uint32_t, 16> last_cells{};
  };

  [[nodiscard]] Stones bit(int row, int column) const {
    return Stones{1} << ((row - 1) * size_.width + column - 1);
  }
  [[nodiscard]] std::vector<Facts> after_each_move(const std::vector<Facts>& level, int stones) const;
  [[nodiscard]] Stones least_image(Stones board, const CountQuestion& question) const;
  [[nodiscard]] std::vector<Stones> matches(const CountQuestion& question) const;

  Size size_;
  bool gravity_;
  std::vector<Cell> cells_;
  std::vector<Facts> positions_;
};

/// Every size of up to `most` cells that has more than `least`.
[[nodiscard]] std::vector<Size> sizes_between(int least, int most);

/// Any mix of conditions, with a pattern taken from a random game.
[[nodiscard]] CountQuestion random_question(const Rules& rules, std::uint64_t seed);

}  // namespace inarow::oracle
