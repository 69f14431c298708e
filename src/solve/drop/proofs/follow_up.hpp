// Proves a score without search, by a fixed strategy for the side that has just moved.
//
// That side, the follower, answers each of the leader's stones with the cell above it. So in a
// column with an even number of empty cells it claims every second one, up to the top. In a column
// with an odd number, the lowest empty cell is a "single", and the rest is claimed as before. With
// an even number of empty cells in all, the singles form pairs, and the follower answers one of a
// pair with the other. With an odd number, the follower needs a threat off the parity of the top
// row. The game cannot pass that cell, so it acts as its column's top, and makes the number even.
//
// The leader can then only complete a line of its own stones and unclaimed cells, and not even that
// if the line holds a pair of singles, or if the claimed cells under it give the follower a line
// first. If no line is left, the follower draws, and wins if its claimed cells make a line. If one
// is left, the moves it takes to build bound how soon the leader can win.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "solve/drop/board/bit_tricks.hpp"

namespace inarow::solve::drop {

template <class Geometry>
class FollowUp {
 public:
  using Word = typename Geometry::Word;

  /// `follower` has just moved, and neither side has a line. Only bounds of `wanted` or more matter.
  INAROW_KERNEL_INLINE FollowUp(const Geometry& geometry, Word follower, Word stones, int count, int wanted)
      : geometry_(geometry), follower_(follower), stones_(stones), count_(count), wanted_(wanted) {}

  /// A score that the follower is sure of, or `no_bound`. `threats` are its empty winning cells.
  [[nodiscard]] INAROW_KERNEL_INLINE int bound(Word threats) noexcept {
    const Word empty = geometry_.board & ~stones_;
    const Word seconds = empty & geometry_.top_parity;
    const bool even = (geometry_.cells - count_) % 2 == 0;
    Word tops = even ? 0 : threats & ~geometry_.top_parity & ~geometry_.playable(stones_);
    if (!even && tops == 0) return no_bound;
    do {
      const Word column = even ? 0 : geometry_.column_of[static_cast<std::size_t>(lowest_index(tops))];
      const int found = bound_with(seconds ^ (empty & column), threats);
      if (found >= wanted_) return found;
      tops &= ~column;
    } while (tops != 0);
    return no_bound;
  }

  /// After a bound was found: the cells that the game can reach, of the follower and of either side.
  [[nodiscard]] INAROW_KERNEL_INLINE Word claimed() const noexcept { return claimed_; }
  [[nodiscard]] INAROW_KERNEL_INLINE Word unclaimed() const noexcept { return unclaimed_; }

 private:
  /// `seconds` are the claimed cells and the singles.
  [[nodiscard]] INAROW_KERNEL_INLINE int bound_with(Word seconds, Word threats) noexcept {
    const Word singles = seconds & geometry_.playable(stones_);
    const Word claimed = seconds ^ singles;
    const Word stops = threats & claimed;
    const Word reachable = geometry_.up_to_lowest(stops) & ~stones_;
    int best = 0;
    if (wanted_ > 0) {
      best = winning_score(claimed, stops, reachable);
      if (best < wanted_) return no_bound;
    }
    const Word unclaimed = reachable & ~claimed;
    claimed_ = reachable & claimed;
    unclaimed_ = unclaimed;
    const Word area = (stones_ ^ follower_) | unclaimed;
    if (geometry_.covered(area) == 0) return best;
    return std::min(best, against_lines(geometry_.starts(area), claimed, singles, unclaimed));
  }

  /// What the follower scores if the leader completes no line.
  [[nodiscard]] INAROW_KERNEL_INLINE int winning_score(Word claimed, Word stops,
                                                       Word reachable) const noexcept {
    const int last_stone = count_ + count_bits(reachable);
    // The leader can fill everything but the last two cells of each column that ends in a threat.
    int spared_pairs = count_bits(stops & reachable) - 1;
    int score = spared_pairs < 0 ? 0 : win_score(geometry_.cells, last_stone - 2 * spared_pairs);
    if (score >= wanted_) return score;
    // Or a line lies so low that every one of its cells has enough pairs above it.
    Word low = claimed & reachable;
    score = win_score(geometry_.cells, last_stone);
    for (; score < wanted_ && low != 0; ++score) low &= low >> 2U;
    return geometry_.covered(follower_ | low) != 0 ? score : 0;
  }

  /// The follower's score if the leader completes the soonest of these lines, or `no_bound` as soon
  /// as that falls below `wanted_`. Above every score if it can complete none.
  [[nodiscard]] INAROW_KERNEL_INLINE int against_lines(const std::array<Word, 4>& starts, Word claimed,
                                                       Word singles, Word unclaimed) const noexcept {
    int worst = -no_bound;
    Word unpaired = singles;
    std::array<Word, 4> pairs{};
    std::size_t pair_count = 0;
    for (std::size_t d = 0; d < geometry_.directions; ++d) {
      for (Word rest = starts[d]; rest != 0; rest &= rest - 1) {
        const Word line = geometry_.first_line[d] << lowest_index(rest);
        const Word needed = shadow(line & ~stones_);
        // Each single under the line may be the follower's answer to another.
        const int single_moves = std::max(count_bits(line & singles), (count_bits(needed & singles) + 1) / 2);
        const int moves = count_bits(needed & unclaimed & ~singles) + single_moves;
        const int score = -win_score(geometry_.cells, count_ + 2 * moves - 1);
        if (score >= wanted_ && wanted_ <= 0) {
          worst = std::min(worst, score);
          continue;
        }
        if (has_several(line & singles)) {
          if (std::ranges::any_of(pairs, [&](Word pair) { return pair != 0 && (pair & ~line) == 0; }))
            continue;
          const Word free = line & unpaired;
          if (has_several(free) && pair_count < pairs.size()) {
            const Word pair = lowest_bit(free) | lowest_bit(free & (free - 1));
            pairs[pair_count++] = pair;
            unpaired ^= pair;
            continue;
          }
        }
        if (geometry_.covered(follower_ | (claimed & needed)) == 0) return no_bound;
      }
    }
    return worst;
  }

  /// These cells and all below them.
  [[nodiscard]] INAROW_KERNEL_INLINE Word shadow(Word cells) const noexcept {
    // Only a vertical line has several cells in one column, and those have no gap between them.
    const Word touched = geometry_.guards_of(cells) >> (geometry_.stride - 1);
    return (cells - touched) | cells;
  }

  const Geometry& geometry_;
  Word follower_;
  Word stones_;
  int count_;
  int wanted_;
  Word claimed_ = 0;
  Word unclaimed_ = 0;
};

}  // namespace inarow::solve::drop
