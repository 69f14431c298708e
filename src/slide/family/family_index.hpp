// Where each board of a family has its bit. Saved tables depend on all of this.
//
// A block is one canonical set of empty cells. Reading its stones in a fixed order of cells, black as 1,
// gives a word, the colouring, whose rank is the board's place in the block. The order puts the `low`
// cells first: about half of the board, chosen so that every symmetry keeps them among themselves.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "slide/family/symmetries.hpp"
#include "slide/geometry.hpp"
#include "support/work/buffer.hpp"

namespace inarow::slide {

/// Throws InputError for a family that makes no sense.
void check_family(const SlideFamily& family);
/// "4x4 boards with 7 black and 7 white stones and lines of 4"
[[nodiscard]] std::string describe(const SlideFamily& family);

class FamilyIndex {
 public:
  /// A board's bit.
  struct Place {
    std::size_t block;
    std::uint64_t index;
  };

  /// Cheap whatever the family's size. Calls `check_family`.
  explicit FamilyIndex(const SlideFamily& family);

  [[nodiscard]] const SlideFamily& family() const noexcept { return family_; }
  [[nodiscard]] const Geometry& geometry() const noexcept { return geometry_; }
  [[nodiscard]] const Symmetries& symmetries() const noexcept { return symmetries_; }
  [[nodiscard]] int stones() const noexcept { return family_.black + family_.white; }
  [[nodiscard]] Mask low() const noexcept { return low_; }
  [[nodiscard]] std::uint64_t blocks() const noexcept { return blocks_; }
  /// The boards in a block, and the words that hold a bit for each.
  [[nodiscard]] std::uint64_t colourings() const noexcept { return colourings_; }
  [[nodiscard]] std::uint64_t words() const noexcept { return (colourings_ + 63) / 64; }
  /// With equal numbers of stones, Black to move is White to move with the colours swapped.
  [[nodiscard]] bool swaps_colours() const noexcept { return family_.black == family_.white; }
  [[nodiscard]] std::size_t stored_turns() const noexcept { return swaps_colours() ? 1 : 2; }
  /// The words that hold a bit for each stored state. May pass 2^64.
  [[nodiscard]] __uint128_t plane_words() const noexcept {
    return static_cast<__uint128_t>(blocks_) * stored_turns() * words();
  }
  /// Which block-sized part of such a plane holds the block with that colour to move.
  [[nodiscard]] std::size_t part(std::size_t block, Colour mover) const noexcept {
    assert(block < blocks_);
    return swaps_colours() ? block : 2 * block + static_cast<std::size_t>(mover);
  }

  /// Every block's empty cells, in ascending order.
  [[nodiscard]] support::Buffer<Mask> list_blocks(support::Work& work) const;
  /// The cell's bit in a colouring of the `occupied` cells.
  [[nodiscard]] int position(int cell, Mask occupied) const noexcept {
    return std::popcount(occupied & before_[cell]);
  }
  [[nodiscard]] Stones stones_at(Mask holes, std::uint64_t index) const noexcept;
  /// The place of the board's canonical image. The block is `list.size()` if `list` lacks it.
  [[nodiscard]] Place locate(std::span<const Mask> list, const Stones& stones) const noexcept;

 private:
  SlideFamily family_;
  Geometry geometry_;
  Symmetries symmetries_;
  Mask low_ = 0;
  std::array<Mask, max_slide_cells> before_{};
  std::uint64_t blocks_ = 0;
  std::uint64_t colourings_ = 0;
};

/// Where the ascending `list` has `holes`, or its size.
[[nodiscard]] std::size_t find_block(std::span<const Mask> list, Mask holes) noexcept;

}  // namespace inarow::slide
