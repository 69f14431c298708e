// Both sides of a cut, and the profiles that their shapes make.
#pragma once

#include <cstddef>
#include <vector>

#include "values/layout.hpp"
#include "values/side.hpp"

namespace inarow::values {

/// The cells that a board fills: a shape on each side.
struct Profile {
  std::size_t left = 0;
  std::size_t right = 0;
};

struct Move {
  bool is_left = false;
  std::size_t pile = 0;  ///< Within its side.
  Profile after{};
};

struct Sides {
  Sides(const Layout& cut_board, support::Work& work)
      : layout(cut_board), left(cut_board, cut_board.left, work), right(cut_board, cut_board.right, work) {}

  [[nodiscard]] Cells cells(Profile profile) const noexcept {
    return left[profile.left].cells | right[profile.right].cells;
  }
  [[nodiscard]] std::size_t stones(Profile profile) const noexcept {
    return left[profile.left].stones + right[profile.right].stones;
  }
  [[nodiscard]] Profile profile_of(Cells filled) const noexcept {
    return {left.shape_of(filled), right.shape_of(filled)};
  }

  void list_moves(Profile from, std::vector<Move>& moves) const {
    moves.clear();
    for (std::size_t pile = 0; pile < layout.left.piles; ++pile) {
      if (left.height(from.left, pile) < layout.depth)
        moves.push_back({true, pile, {from.left + left.stride(pile), from.right}});
    }
    for (std::size_t pile = 0; pile < layout.right.piles; ++pile) {
      if (right.height(from.right, pile) < layout.depth)
        moves.push_back({false, pile, {from.left, from.right + right.stride(pile)}});
    }
  }

  const Layout& layout;
  Side left;
  Side right;
};

}  // namespace inarow::values
