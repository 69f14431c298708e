// What a proof depends on, so that it can serve other positions whose columns are as high.
//
// The prover is the side that gets what it wants. Its strategy names only empty cells, so it works with
// any colouring of the stones that keeps two things:
//   - the stones of each line that the strategy completes, or threatens to, are the prover's;
//   - each line that the strategy would let the other side fill, but for a stone of the prover's, has one.
// A reason holds those stones and those lines. So a dead stone is in no reason, nor is one whose lines
// just played no part. Each reason is exact: it is compared whole, and never hashed.
//
// In such a colouring the prover can only win sooner and the other side only later, so the same score is
// kept. The colouring must have no full line, and the reason says nothing of any other wanted score.
#pragma once

#include <array>
#include <cstddef>

#include "solve/drop/board/line_bits.hpp"
#include "solve/drop/search/node.hpp"

namespace inarow::solve::drop {

/// The lines that must stay closed to the other side, and the prover's stones.
template <class Word>
using Reason = LineBits<Word>;

/// The board must have lines in all four directions, the first of which is then the vertical.
template <class Geometry>
class Reasons {
 public:
  using Word = typename Geometry::Word;

  explicit Reasons(const Geometry& geometry) : geometry_(geometry) {
    for (std::size_t bit = 0; bit < through_.size(); ++bit) {
      through_[bit] = lines_in(geometry.board);
      through_[bit] -= lines_in(geometry.board & ~(Word{1} << bit));
      through_[bit] |= as_lines(Word{1} << bit);
    }
  }

  /// Of a strategy that makes its lines with `own_cells`, and leaves the other side at most `other_cells`.
  [[nodiscard]] INAROW_KERNEL_INLINE Reason<Word> of(Word prover, Word stones, Word own_cells,
                                                     Word other_cells) const noexcept {
    Reason<Word> reason = lines_in(stones | other_cells);  // The lines that the other side could fill,
    reason -= lines_in((stones ^ prover) | other_cells);   // but for a stone of the prover's.
    reason -= as_lines(stones);                            // Full vertical lines make way for the stones.
    reason |= as_lines(geometry_.covered(prover | own_cells) & prover);
    return reason;
  }

  /// Of a proof of which nothing is known.
  [[nodiscard]] INAROW_KERNEL_INLINE Reason<Word> of_any(const Node<Word>& node,
                                                         bool mover_proves) const noexcept {
    const Word empty = geometry_.board & ~node.stones;
    return of(mover_proves ? node.mover : node.mover ^ node.stones, node.stones, empty, empty);
  }

  /// Why the side to move cannot win at once, and loses at once by any but its safe moves.
  [[nodiscard]] INAROW_KERNEL_INLINE Reason<Word> of_safe_moves(const Node<Word>& node) const noexcept {
    const Word playable = geometry_.playable(node.stones);
    const Word forced = node.other_threats & playable;
    // A move under one of these loses.
    const Word barred = node.other_threats & ((forced != 0 ? forced : playable) << 1U);
    return of(node.mover ^ node.stones, node.stones, forced | barred, playable);
  }

  /// Turns the reason for `child` into that for its parent. The prover's move there closes lines by itself.
  [[nodiscard]] INAROW_KERNEL_INLINE Reason<Word> before_move(Reason<Word> reason,
                                                              const Node<Word>& child) const noexcept {
    return reason -= through_[child.last_bit];
  }

  /// A reason holds if it does not meet this, which is made from the stones of the side that is not the
  /// prover.
  [[nodiscard]] INAROW_KERNEL_INLINE Reason<Word> objections(Word other, Word stones) const noexcept {
    Reason<Word> found = lines_in(other | (geometry_.board & ~stones));
    return found |= as_lines(other);
  }

 private:
  [[nodiscard]] INAROW_KERNEL_INLINE LineBits<Word> lines_in(Word area) const noexcept {
    return LineBits<Word>(geometry_.starts(area));
  }

  /// A full line cannot be open, so a stone takes the place of the vertical line that would end in it.
  /// No line starts in the word's last K - 1 bits, so the lowest stones are rotated into those.
  [[nodiscard]] INAROW_KERNEL_INLINE LineBits<Word> as_lines(Word stones) const noexcept {
    const auto shift = static_cast<unsigned>(geometry_.connect - 1) % Geometry::word_bits;
    return LineBits<Word>({stones >> shift | stones << (-shift % Geometry::word_bits), 0, 0, 0});
  }

  const Geometry& geometry_;
  std::array<LineBits<Word>, Geometry::word_bits> through_;  ///< A cell's lines, and its stone.
};

}  // namespace inarow::solve::drop
