// A board as piles of cells, cut into two sides and perhaps a spine, which is the pile between them.
// With gravity a pile is a column; without it, each cell is one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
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

/// The piles of one side, from the edge of the board inwards.
struct Span {
  std::vector<std::size_t> bottoms{};  ///< The lowest cell of each.
  Cells cells = 0;
  std::vector<Cells> lines{};  ///< Those that touch this side and not the other.
};

struct Cut {
  std::size_t left_piles = 0;
  bool has_spine = false;

  friend bool operator==(const Cut&, const Cut&) = default;
};

/// The stones in the spine. The boards that share them are one part of the work.
struct Spine {
  std::string stones{};  ///< 'b' or 'w' for each, from the bottom.
  Cells cells = 0;
  Cells blacks = 0;

  [[nodiscard]] std::size_t height() const noexcept { return stones.size(); }
  [[nodiscard]] Cells of(std::size_t colour) const noexcept {
    return colour == black ? blacks : cells & ~blacks;
  }
};

struct Layout {
  /// Needs `has_room(game)`.
  Layout(const Rules& game, Cut place);

  /// Whether the cells fit a word, and eight times the number of boards does too.
  [[nodiscard]] static bool has_room(const Rules& rules) noexcept;
  [[nodiscard]] static std::size_t piles_of(const Rules& rules) noexcept;
  /// Whether each set of lines fits a word, with a bit to spare beside those that cross.
  [[nodiscard]] bool lines_fit() const noexcept;

  [[nodiscard]] std::size_t cells() const noexcept { return piles * depth; }
  [[nodiscard]] std::size_t most_stones(const Spine& spine) const noexcept {
    return cells() - (cut.has_spine ? depth : 0) + spine.height();
  }
  /// The empty cells that can take a stone.
  [[nodiscard]] Cells playable(Cells filled) const noexcept;
  /// With one more stone, unless there is no room or that makes a line.
  [[nodiscard]] std::optional<Spine> taller(const Spine& spine, std::size_t colour) const;
  /// How many spines begin with this one, itself among them.
  [[nodiscard]] std::size_t spines_from(const Spine& spine) const;
  [[nodiscard]] bool has_line(Cells stones) const noexcept;
  [[nodiscard]] Symmetry mirror() const;
  [[nodiscard]] Symmetry upside_down() const;
  /// All but the identity.
  [[nodiscard]] std::vector<Symmetry> symmetries() const;

  Rules rules;
  std::size_t piles;
  std::size_t depth;
  Cut cut;
  /// Whether the sides are images of each other, so that a board and its image are solved once.
  /// With gravity that is the mirror image, and without it a half turn.
  bool folds = false;
  Span left;
  Span right;
  Cells spine_cells = 0;
  Cells bottoms = 0;
  std::vector<Cells> crossing;  ///< The lines that touch both sides, or neither.
};

/// Those of `lines` whose cells are all among `cells`.
[[nodiscard]] Lines lines_within(const std::vector<Cells>& lines, Cells cells) noexcept;
/// Those of `lines` that lack one stone, in a playable cell.
[[nodiscard]] Lines lines_one_short(const std::vector<Cells>& lines, Cells filled, Cells playable) noexcept;
/// Those of `lines` that have one of `cells`.
[[nodiscard]] Lines lines_touching(const std::vector<Cells>& lines, Cells cells) noexcept;

}  // namespace inarow::values
