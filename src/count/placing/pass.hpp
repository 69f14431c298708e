// What one pass over a board without gravity counts: pairs of disjoint sets of stones, one of the colour
// that moved last and one of the other. Every condition speaks of one of the two sets alone.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "inarow/board.hpp"

namespace inarow::count::placing {

/// Numbers the cells from 0, a *slice* at a time. A slice lies across the longer side.
class Grid {
 public:
  explicit Grid(Size size) noexcept : size_(size) {}

  [[nodiscard]] std::size_t cells() const noexcept { return static_cast<std::size_t>(size_.cells()); }
  [[nodiscard]] int breadth() const noexcept { return is_wide() ? size_.height : size_.width; }
  [[nodiscard]] int length() const noexcept { return is_wide() ? size_.width : size_.height; }
  [[nodiscard]] std::size_t number(Cell cell) const noexcept {
    return static_cast<std::size_t>(is_wide() ? (cell.column - 1) * size_.height + cell.row - 1
                                              : (cell.row - 1) * size_.width + cell.column - 1);
  }
  [[nodiscard]] Cell cell(std::size_t number) const noexcept {
    const int along = static_cast<int>(number) / breadth() + 1;
    const int across = static_cast<int>(number) % breadth() + 1;
    return is_wide() ? Cell{across, along} : Cell{along, across};
  }

 private:
  [[nodiscard]] bool is_wide() const noexcept { return size_.width >= size_.height; }

  Size size_;
};

/// What a cell may be to one colour, as a bit mask.
enum Permit : std::uint8_t { may_lack = 1, may_hold = 2, may_start = 4, may_end = 8 };

/// The permits of each cell.
using Demands = std::vector<std::uint8_t>;

inline constexpr std::size_t max_alternatives = 8;

/// The sets of stones that one colour may have.
struct Side {
  /// A board counts, once, if its two sets meet alternatives of the same index.
  std::vector<Demands> alternatives{};
  bool moves_last = false;
  bool needs_first = false;  ///< A stone that `may_start`. It is the last one only if it is alone.
  bool needs_last = false;   ///< A stone that `may_end`. A winner always needs one, on every line.
  bool may_have_no_line = true;
  bool may_win = false;
  /// A win counts as many times as `wedge_weight` says of the cells common to its lines.
  bool weighs_wins = false;
  std::optional<int> stones{};

  friend auto operator<=>(const Side&, const Side&) = default;
};

/// Cells that hold the same, in ascending order: one, or the images of one under a symmetry.
using Site = std::vector<std::size_t>;

struct Pass {
  int length = 1;  ///< The cells are those of a Grid with these sides.
  int breadth = 1;
  int connect = 4;
  std::vector<Site> sites{};  ///< In the order in which they are read.
  Side mover{};
  Side other{};
  /// Which colours the mover may be. Black leads by one stone, and White by none.
  std::array<bool, 2> movers{};
  bool is_full = false;  ///< No cell is empty.
  bool by_stones = false;
  std::optional<int> stones{};  ///< Of both colours, unless the board is full. The sides imply it.

  [[nodiscard]] int cells() const noexcept { return length * breadth; }
  [[nodiscard]] bool is_folded() const noexcept { return static_cast<int>(sites.size()) != cells(); }
  friend auto operator<=>(const Pass&, const Pass&) = default;
};

/// Where no condition breaks the symmetry, a sum over places may keep to those that are read last: the far
/// half of a rectangle, or the far quarter of a square, between its diagonals. This is how many places the
/// point midway between two cells then stands for.
[[nodiscard]] inline int wedge_weight(const Pass& pass, int first, int last) noexcept {
  const int along = first / pass.breadth + last / pass.breadth - (pass.length - 1);
  const int across = std::abs(first % pass.breadth + last % pass.breadth - (pass.breadth - 1));
  if (pass.length != pass.breadth) return along > 0 ? 2 : along == 0 ? 1 : 0;
  if (along != across) return along > across ? 4 : 0;
  return along == 0 ? 1 : 2;
}

}  // namespace inarow::count::placing
