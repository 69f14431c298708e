// The oracle: every position of a small board, found by playing every game. It shares nothing with the
// engine.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "inarow/count.hpp"

namespace inarow::oracle {

class Enumeration {
 public:
  /// Up to 32 cells, and 16 columns.
  Enumeration(Size size, int connect);

  /// The one-line forms of the boards that meet the conditions, in order. Ignores `up_to_mirror`.
  [[nodiscard]] std::vector<std::string> boards(const CountQuestion& question) const;
  [[nodiscard]] std::uint64_t count(const CountQuestion& question) const;

 private:
  using Stones = std::pair<std::uint32_t, std::uint32_t>;

  struct Facts {
    Stones board;
    Outcome outcome = Outcome::ongoing;
    // By first column: the cells in which the games that start there end.
    std::array<std::uint32_t, 16> last_cells{};
  };

  [[nodiscard]] std::uint32_t bit(int row, int column) const {
    return 1U << ((row - 1) * size_.width + column - 1);
  }
  [[nodiscard]] std::vector<Facts> after_each_move(const std::vector<Facts>& level, int stones) const;
  [[nodiscard]] bool has_line(std::uint32_t stones) const;
  [[nodiscard]] Stones mirror_image(Stones stones) const;
  [[nodiscard]] std::vector<Stones> matches(const CountQuestion& question) const;

  Size size_;
  int connect_;
  std::vector<Facts> positions_;
};

/// Every size of up to `most` cells that has more than `least`.
[[nodiscard]] std::vector<Size> sizes_between(int least, int most);
/// Any mix of conditions, with a pattern taken from a random game.
[[nodiscard]] CountQuestion random_question(Size size, int connect, std::uint64_t seed);
[[nodiscard]] std::string describe(const CountQuestion& question);
[[nodiscard]] std::string mirrored(const std::string& board);

}  // namespace inarow::oracle
