// Proves without search that the side that has just moved holds out, though it must also make the
// next-to-last move and so cannot simply follow up. An odd number of cells is empty.
//
// The holder spoils each open line of the leader's with one of these promises:
//   - a claim on a cell: it never plays the cell below, and takes this one once the leader has;
//   - a pair of cells, both playable or one above the other: it answers either with the other.
// When no answer is due it needs a spare move, which fails only if every open column waits on a
// claim. It may claim every cell off the top row's parity in ONE column, since such a column waits
// with an odd number of empty cells, and at the holder's turn their total is even. Other claims are
// on the top row's parity. They may force the holder's hand, but only once nothing is left but the
// cells from those claims up, which bounds how soon the leader wins.
#pragma once

#include <cstddef>

#include "solve/drop/board/bit_tricks.hpp"

namespace inarow::solve::drop {

template <class Geometry>
class Pairing {
 public:
  using Word = typename Geometry::Word;

  /// Neither side has a line. Only bounds of `wanted` or more matter.
  INAROW_KERNEL_INLINE Pairing(const Geometry& geometry, Word stones, int wanted)
      : geometry_(geometry),
        empty_(geometry.board & ~stones),
        playable_(geometry.playable(stones)),
        wanted_(wanted) {}

  /// A score that the holder is sure of, or `no_bound`. Call it once.
  [[nodiscard]] INAROW_KERNEL_INLINE int bound(Word leader) noexcept {
    if (geometry_.connect < 3) return no_bound;
    const auto starts = geometry_.starts(leader | empty_);
    const bool has_verticals = geometry_.steps[0] == 1;
    for (std::size_t d = has_verticals ? 1 : 0; d < geometry_.directions; ++d) {
      for (Word rest = starts[d]; rest != 0; rest &= rest - 1) {
        if (!spoil(geometry_.first_line[d] << lowest_index(rest))) return no_bound;
      }
    }
    const Word next_to_tops = has_verticals ? starts[0] << (geometry_.connect - 2) : 0;
    if (((next_to_tops << 1U) & playable_) != 0 || !promises_agree(next_to_tops & playable_)) return no_bound;
    return -count_bits(waiting_) / 2;
  }

 private:
  /// Greedy: takes the first promise that serves.
  INAROW_KERNEL_INLINE bool spoil(Word line) noexcept {
    if ((line & waiting_ & geometry_.top_parity) != 0 || has_several(line & pair_)) return true;
    if (const Word both = line & playable_; pair_ == 0 && has_several(both)) {
      pair_ = lowest_bit(both) | lowest_bit(both & (both - 1));
      return true;
    }
    const Word claimable = line & empty_ & ~playable_;
    Word columns = geometry_.guards_of(claimable & ~geometry_.top_parity);
    if (free_column_choices_ != 0) columns &= free_column_choices_;
    if (columns != 0) {
      free_column_choices_ = columns;
      return true;
    }
    const Word before = waiting_;
    int least = 1 - 2 * wanted_;
    for (Word rest = claimable & geometry_.top_parity; rest != 0; rest &= rest - 1) {
      const Word from_below = ~((lowest_bit(rest) >> 1U) - 1);
      const Word waiting =
          before | (geometry_.column_of[static_cast<std::size_t>(lowest_index(rest))] & from_below);
      if (count_bits(waiting) < least) {
        least = count_bits(waiting);
        waiting_ = waiting;
      }
    }
    return waiting_ != before;
  }

  /// Each column is paired off upwards, in step with its claims. That spoils every vertical line with
  /// three gaps or more. One with two, the lower of which is in `urgent`, needs a pair to start there.
  [[nodiscard]] INAROW_KERNEL_INLINE bool promises_agree(Word urgent) const noexcept {
    if ((pair_ & urgent) != 0) return false;
    const Word on_top_parity = geometry_.top_parity;
    const Word claim_columns = geometry_.guards_of(waiting_);
    if ((claim_columns & geometry_.guards_of((urgent & on_top_parity) | (pair_ & ~on_top_parity))) != 0)
      return false;
    const Word unfit =
        claim_columns | geometry_.guards_of((urgent & ~on_top_parity) | (pair_ & on_top_parity));
    return free_column_choices_ == 0 || (free_column_choices_ & ~unfit) != 0;
  }

  const Geometry& geometry_;
  Word empty_;
  Word playable_;
  int wanted_;
  Word pair_ = 0;     ///< Two playable cells, or none.
  Word waiting_ = 0;  ///< In each column, all from the cell below its lowest costly claim up.
  Word free_column_choices_ =
      0;  ///< Guard bits of the columns that would serve as the one, once it is needed.
};

}  // namespace inarow::solve::drop
