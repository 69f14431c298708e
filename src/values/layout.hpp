// A board as piles of cells, cut in two. With gravity a pile is a column; without it, each cell is one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "inarow/board.hpp"

namespace inarow::values {

using Word = std::uint64_t;
/// Bit `column * height + row`, both from 0, which is also `pile * depth + level`.
using Cells = std::uint64_t;
/// Bit i is the line `Layout::crossing[i]`, or a side's own line of that number.
using Lines = std::uint64_t;

inline constexpr std::size_t black = 0;
inline constexpr std::size_t white = 1;

[[nodiscard]] constexpr Word bit(std::size_t place) noexcept { return Word{1} << place; }

/// Where each cell goes.
using Symmetry = std::vector<std::size_t>;

[[nodiscard]] Cells image_of(Cells cells, const Symmetry& symmetry) noexcept;

/// Neighbouring piles, and the lines that lie within them.
struct Span {
  std::size_t first = 0;
  std::size_t piles = 0;
  Cells cells = 0;
  std::vector<Cells> lines{};
  /// A half that has only such lines is kept, since they cross the cut in the board's mirror image.
  Lines tolerated = 0;
};

/// The two share no table of values, so each checks the other.
enum class Cut : std::uint8_t {
  middle,     ///< The left side has the middle column, if there is one, and mirror images are solved once.
  off_middle  ///< One column away, and every board is solved.
};

struct Layout {
  /// Needs `has_room(game)`.
  Layout(const Rules& game, Cut cut);

  /// Whether the cells fit a word, and eight times the number of boards does too.
  [[nodiscard]] static bool has_room(const Rules& rules) noexcept;
  [[nodiscard]] static std::size_t piles_of(const Rules& rules) noexcept;
  /// Whether each set of lines fits a word.
  [[nodiscard]] bool lines_fit() const noexcept;

  [[nodiscard]] std::size_t cells() const noexcept { return piles * depth; }
  [[nodiscard]] std::size_t height(Cells filled, std::size_t pile) const noexcept;
  [[nodiscard]] bool has_line(Cells stones) const noexcept;
  [[nodiscard]] Symmetry mirror() const;
  [[nodiscard]] Symmetry upside_down() const;
  /// All but the identity.
  [[nodiscard]] std::vector<Symmetry> symmetries() const;

  Rules rules;
  std::size_t piles;
  std::size_t depth;
  bool folds = false;  ///< Whether mirror images are solved once.
  Span left;
  Span right;
  std::vector<Cells> crossing;
};

/// Those of `lines` whose cells are all among `cells`.
[[nodiscard]] Lines lines_within(const std::vector<Cells>& lines, Cells cells) noexcept;
/// Those of `lines` that have one of `cells`.
[[nodiscard]] Lines lines_touching(const std::vector<Cells>& lines, Cells cells) noexcept;

}  // namespace inarow::values
