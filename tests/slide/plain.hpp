// The sliding puzzle by breadth-first search over text. It shares nothing with the engines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inarow/slide.hpp"
#include "support/numbers/random.hpp"

namespace inarow::plain {

struct Answer {
  std::optional<int> distance;
  std::uint64_t solutions = 0;
};

/// Cells are 'B', 'W' or 'O', row by row from the top.
class Puzzle {
 public:
  Puzzle(Size size, int connect);

  [[nodiscard]] Answer solve(const std::string& cells, std::optional<Colour> first = {}) const;
  [[nodiscard]] SlideQuestion question(const std::string& cells, std::optional<Colour> first = {}) const;
  /// With '/' between the rows.
  [[nodiscard]] std::string text(const std::string& cells) const;
  /// The text of the first of the board's mirror images and rotations, in either colours if `swap`.
  [[nodiscard]] std::string first_of_class(const std::string& cells, bool swap) const;

 private:
  [[nodiscard]] bool has_line(const std::string& cells) const;

  Size size_;
  int connect_;
  std::vector<std::vector<int>> lines_;
  std::vector<std::pair<int, int>> slides_;
  std::vector<std::vector<int>> symmetries_;
};

/// In ascending order.
[[nodiscard]] std::vector<std::string> all_boards(const SlideFamily& family);
[[nodiscard]] std::string random_board(const SlideFamily& family, support::Random& random);
/// Every family of up to that many cells and 7 a side, with every K up to one more than the longer side.
[[nodiscard]] std::vector<SlideFamily> families_up_to(int cells);
[[nodiscard]] std::string name(const SlideFamily& family);

}  // namespace inarow::plain
