// What one pass over the board counts. Rows and columns count from 0 inside the engine.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "inarow/board.hpp"

namespace inarow::count {

/// The unit of line states, tables and messages.
using Word = std::uint64_t;

/// What a cell may be, as a bit mask. Bit 0 is black and bit 1 white, like the colours.
enum CellRule : std::uint8_t { may_be_black = 1, may_be_white = 2, may_be_empty = 4, may_be_last = 8 };
inline constexpr std::uint8_t any_content = may_be_black | may_be_white | may_be_empty;

struct ColumnRule {
  std::vector<std::uint8_t> cells;  ///< From the bottom.
  bool first = false;               ///< The game must start here.

  friend bool operator==(const ColumnRule&, const ColumnRule&) = default;
};

/// The conditions on one game and its final board.
using Conditions = std::vector<ColumnRule>;

[[nodiscard]] inline Conditions mirror_image(const Conditions& conditions) {
  return {conditions.rbegin(), conditions.rend()};
}

/// Two ways to the same numbers. See docs/methods/counting.md.
enum class Route : std::uint8_t { fast, double_check };

inline constexpr int max_cut_row = 5;

struct Sweep {
  Size size{};
  int connect = 4;
  /// A board counts, once, if it meets any of these.
  std::vector<Conditions> alternatives{};
  bool needs_last_stone = false;
  bool wants_no_line = true;
  std::array<bool, 2> wants_win{true, true};
  std::optional<int> stones{};
  /// Only boards that are their own mirror image. Their left half and middle column are read.
  bool folded = false;

  // The totals are kept apart by these.
  bool by_outcome = false;
  bool by_stones = false;
  std::optional<int> by_height_of{};

  [[nodiscard]] int columns() const noexcept { return folded ? (size.width + 1) / 2 : size.width; }
  /// Layer `column * height + row` reads that cell.
  [[nodiscard]] int layers() const noexcept { return columns() * size.height; }
  /// See paths/strides.hpp. 0 if there is none.
  [[nodiscard]] int cut_row() const noexcept;
  /// Whether the mirror image of a board always counts towards the same total.
  [[nodiscard]] bool is_symmetric() const;
  friend bool operator==(const Sweep&, const Sweep&) = default;
};

/// What a total is for. A field by which the sweep does not split has its default.
struct TotalKey {
  Outcome outcome = Outcome::ongoing;
  int stones = 0;
  int height = 0;

  friend auto operator<=>(const TotalKey&, const TotalKey&) = default;
};

/// What both automata read in a cell. Adding a colour to a label of black gives that colour's.
enum Label : std::uint8_t {
  stone = 0,
  mark = 2,           ///< A top stone that is a candidate for the last of a won game.
  closing_stone = 4,  ///< Completes the line, so no later stone can be marked.
  closing_mark = 6,
  gap = 8,  ///< Empty.
  label_count = 9
};
/// A bit for each.
inline constexpr unsigned every_label = (1U << label_count) - 1;

[[nodiscard]] constexpr unsigned with_colours_swapped(unsigned label) noexcept {
  return label == gap ? label : label ^ 1U;
}

}  // namespace inarow::count
