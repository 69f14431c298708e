// Both sides of a cut beside one spine, and the profiles that their shapes make.
#pragma once

#include <cstddef>
#include <utility>

#include "values/layout.hpp"
#include "values/side.hpp"

namespace inarow::values {

/// The cells that a board fills besides the spine: a shape on each side.
struct Profile {
  std::size_t left = 0;
  std::size_t right = 0;
};

struct Sides {
  Sides(const Layout& cut_board, Spine stones, support::Work& work)
      : layout(cut_board),
        spine(std::move(stones)),
        left(layout, layout.left, spine, work),
        right(layout, layout.right, spine, work) {}

  [[nodiscard]] Cells cells(Profile profile) const noexcept {
    return left[profile.left].cells | spine.cells | right[profile.right].cells;
  }
  [[nodiscard]] std::size_t stones(Profile profile) const noexcept {
    return left[profile.left].stones + spine.height() + right[profile.right].stones;
  }

  /// How many profiles this one stands for. Of two images, only the one with fewer stones on the left is
  /// solved.
  [[nodiscard]] unsigned weight(Profile profile) const noexcept {
    if (!layout.folds || profile.left == profile.right) return 1;
    return std::pair(left[profile.left].stones, profile.left) <
                   std::pair(right[profile.right].stones, profile.right)
               ? 2
               : 0;
  }

  const Layout& layout;
  Spine spine;
  Side left;
  Side right;
};

}  // namespace inarow::values
