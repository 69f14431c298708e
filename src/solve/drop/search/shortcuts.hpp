// What settles a position without a search: the end of the game, a double threat, or a static proof.
//
// Each is asked whether the side to move, after `count` stones, scores `wanted` or more.
#pragma once

#include <array>
#include <cstddef>

#include "solve/drop/proofs/follow_up.hpp"
#include "solve/drop/proofs/pairing.hpp"
#include "solve/drop/search/node.hpp"

namespace inarow::solve::drop {

/// The positions after each safe move.
template <class Word>
struct Children {
  static constexpr std::size_t most = sizeof(Word) * 4;

  std::array<Node<Word>, most> nodes;
  std::size_t size;
};

/// A bound that settles the question, or else `no_bound` and all the children. `node` must have a safe
/// move, but none that wins.
template <class Geometry, class Word>
INAROW_KERNEL_INLINE int list_children(const Geometry& geometry, const Node<Word>& node, int count,
                                       int wanted, Children<Word>& children) noexcept {
  if (count >= geometry.cells - 2) return 0;
  const int worst = -win_score(geometry.cells, count + 4);
  if (worst >= wanted) return worst;
  children.size = 0;
  const int quickest_win = win_score(geometry.cells, count + 3);
  for (Word rest = node.moves; rest != 0; rest &= rest - 1) {
    Node<Word>& child = children.nodes[children.size++];
    play(geometry, node, lowest_bit(rest), child);
    if (child.moves == 0) return quickest_win;
  }
  return quickest_win <= wanted ? quickest_win - 1 : no_bound;
}

/// A score of `wanted` or more that a fixed strategy secures after one of the moves, or else `no_bound`.
template <class Geometry, class Word>
INAROW_KERNEL_INLINE int prove_statically(const Geometry& geometry, const Children<Word>& children, int count,
                                          int wanted) noexcept {
  const bool may_pair = wanted <= 0 && (geometry.cells - count) % 2 == 0;
  for (std::size_t i = 0; i < children.size; ++i) {
    const Node<Word>& child = children.nodes[i];
    int proved = FollowUp(geometry, child.mover ^ child.stones, child.stones, count + 1, wanted)
                     .bound(child.other_threats);
    if (proved < wanted && may_pair) proved = Pairing(geometry, child.stones, wanted).bound(child.mover);
    if (proved >= wanted) return proved;
  }
  return no_bound;
}

}  // namespace inarow::solve::drop
