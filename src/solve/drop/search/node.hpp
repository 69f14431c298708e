// A position inside the search, with what its parent has already worked out about it.
#pragma once

#include <cassert>
#include <cstddef>

#include "solve/drop/board/bit_tricks.hpp"
#include "solve/drop/search/transposition_table.hpp"

namespace inarow::solve::drop {

template <class Word>
struct Node {
  Word mover;
  Word stones;
  Word mover_threats;  ///< The empty cells that would complete a line.
  Word other_threats;
  Word moves;  ///< The playable cells after which the other side cannot win at once.
  Word key;
  typename TranspositionTable<Word>::Bucket* bucket;
  std::size_t last_bit;  ///< Where the last stone fell.
};

template <class Geometry, class Word>
INAROW_KERNEL_INLINE Word safe_moves(const Geometry& geometry, Word stones, Word other_threats) noexcept {
  const Word playable = geometry.playable(stones);
  const Word forced = playable & other_threats;
  const Word moves = forced != 0 ? forced : playable;
  return has_several(forced) ? 0 : moves & ~(other_threats >> 1U);
}

/// All but its key, its bucket and its last stone.
template <class Geometry, class Word = typename Geometry::Word>
Node<Word> node_of(const Geometry& geometry, const BitPosition& position) noexcept {
  Node<Word> node{};
  node.mover = static_cast<Word>(position.mover);
  node.stones = static_cast<Word>(position.stones);
  node.mover_threats = geometry.threats(node.mover) & geometry.board & ~node.stones;
  node.other_threats = geometry.threats(node.mover ^ node.stones) & geometry.board & ~node.stones;
  node.moves = safe_moves(geometry, node.stones, node.other_threats);
  return node;
}

/// Fills all of `child` but its key and bucket.
template <class Geometry, class Word>
INAROW_KERNEL_INLINE void play(const Geometry& geometry, const Node<Word>& node, Word cell,
                               Node<Word>& child) noexcept {
  assert(!has_several(cell) && (cell & geometry.playable(node.stones)) != 0);
  child.mover = node.mover ^ node.stones;
  child.stones = node.stones | cell;
  child.mover_threats = node.other_threats & ~cell;
  child.other_threats = geometry.threats(node.mover | cell) & geometry.board & ~child.stones;
  child.moves = safe_moves(geometry, child.stones, child.other_threats);
  child.last_bit = static_cast<std::size_t>(lowest_index(cell));
}

}  // namespace inarow::solve::drop
