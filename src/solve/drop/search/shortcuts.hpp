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
/// move, but none that wins. A move that leaves no safe reply settles it, and is then the last child.
template <class Geometry, class Word>
INAROW_KERNEL_INLINE int list_children(const Geometry& geometry, const Node<Word>& node, int count,
                                       int wanted, Children<Word>& children) noexcept {
  children.size = 0;
  if (count >= geometry.cells - 2) return 0;
  const int worst = -win_score(geometry.cells, count + 4);
  if (worst >= wanted) return worst;
  const int quickest_win = win_score(geometry.cells, count + 3);
  for (Word rest = node.moves; rest != 0; rest &= rest - 1) {
    Node<Word>& child = children.nodes[children.size++];
    play(geometry, node, lowest_bit(rest), child);
    if (child.moves == 0) return quickest_win;
  }
  return quickest_win <= wanted ? quickest_win - 1 : no_bound;
}

/// A fixed strategy after one of the moves.
template <class Word>
struct Strategy {
  int bound = no_bound;  ///< The score that it secures.
  const Node<Word>* child = nullptr;
  Word own_cells = 0;    ///< Those with which it completes or threatens lines.
  Word other_cells = 0;  ///< Those that the other side may get.
};

/// One that secures a score of `wanted` or more, or else none.
template <class Geometry, class Word>
INAROW_KERNEL_INLINE Strategy<Word> prove_statically(const Geometry& geometry, const Children<Word>& children,
                                                     int count, int wanted) noexcept {
  const bool may_pair = wanted <= 0 && (geometry.cells - count) % 2 == 0;
  for (std::size_t i = 0; i < children.size; ++i) {
    const Node<Word>& child = children.nodes[i];
    FollowUp follow_up(geometry, child.mover ^ child.stones, child.stones, count + 1, wanted);
    if (const int bound = follow_up.bound(child.other_threats); bound >= wanted)
      return {bound, &child, follow_up.claimed(), follow_up.unclaimed()};
    const int bound = may_pair ? Pairing(geometry, child.stones, wanted).bound(child.mover) : no_bound;
    if (bound >= wanted) return {bound, &child, 0, geometry.board & ~child.stones};
  }
  return {};
}

}  // namespace inarow::solve::drop
