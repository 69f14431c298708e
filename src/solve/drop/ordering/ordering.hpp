// Guesses which move gives the shortest proof. Nothing here can change an answer.
//
// A move's merit is a weighted sum of its features: the threats it makes, the open lines through its
// cell and the cell above, and how it has fared lately. The last keeps the search to one strategy,
// whose positions the table already holds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "solve/drop/ordering/line_sets.hpp"
#include "solve/drop/ordering/weights.hpp"
#include "solve/drop/search/node.hpp"

namespace inarow::solve::drop {

/// One thread's judge of moves.
template <class Geometry>
class Ordering {
 public:
  using Word = typename Geometry::Word;

  Ordering(const Geometry& geometry, const LineSets<Word>& lines, const OrderModel& model)
      : geometry_(geometry), lines_(lines), model_(model) {
    for (std::size_t bit = 0; bit < off_centre_.size(); ++bit) {
      off_centre_[bit] = std::abs(static_cast<int>(bit) / geometry.stride * 2 - (geometry.width - 1)) / 2;
    }
  }

  /// `count` stones lie in `node`. An `attacker` has to win, and the other side only to hold out.
  [[nodiscard]] INAROW_KERNEL_INLINE int merit(const Node<Word>& node, const LineStatus<Word>& status,
                                               const Node<Word>& child, int count,
                                               bool attacker) const noexcept {
    const Weights& weights =
        model_.weights[attacker ? 1 : 0][static_cast<std::size_t>(geometry_.cells - count) % 2];
    const std::size_t bit = child.last_bit;
    const std::size_t side = static_cast<std::size_t>(count) % 2;
    return fixed_merit(node, status, child, count, attacker) + weights.record * (record_[side][bit] >> 6) +
           weights.best_at_depth * one_if(best_at_depth_[static_cast<std::size_t>(count)] == bit) +
           weights.best_reply * one_if(best_reply_[side][node.last_bit] == bit);
  }

  /// The part of `merit` that does not depend on what has been searched.
  [[nodiscard]] INAROW_KERNEL_INLINE int fixed_merit(const Node<Word>& node, const LineStatus<Word>& status,
                                                     const Node<Word>& child, int count,
                                                     bool attacker) const noexcept {
    const auto parity = static_cast<std::size_t>(geometry_.cells - count) % 2;
    const Weights& weights = model_.weights[attacker ? 1 : 0][parity];
    const std::size_t bit = child.last_bit;
    return line_merit(weights, status, bit, parity) + threat_merit(weights, node, child, parity) +
           weights.replies * count_bits(child.moves) + weights.off_centre * off_centre_[bit] +
           weights.on_last_stone * one_if(bit == node.last_bit + 1);
  }

  /// For a position in which every move is expected to fail, so that their order hardly matters.
  [[nodiscard]] INAROW_KERNEL_INLINE int rough_merit(const LineStatus<Word>& status, const Node<Word>& child,
                                                     int count) const noexcept {
    const Word open = lines_.through(child.last_bit) & (status.open_to_mover | status.open_to_other);
    return model_.rough.threats * count_bits(child.other_threats) +
           model_.rough.replies * count_bits(child.moves) + model_.rough.lines * count_bits(open) +
           model_.rough.record * (record_[static_cast<std::size_t>(count) % 2][child.last_bit] >> 6);
  }

  /// Keeps a running mean, from -1024 to 1024, of how often a move has worked.
  INAROW_KERNEL_INLINE void note_outcome(int count, std::size_t bit, bool worked) noexcept {
    int& record = record_[static_cast<std::size_t>(count) % 2][bit];
    record += ((worked ? 1024 : -1024) - record) >> 5;
  }

  INAROW_KERNEL_INLINE void note_best(int count, std::size_t after_bit, std::size_t bit) noexcept {
    best_at_depth_[static_cast<std::size_t>(count)] = static_cast<std::uint16_t>(bit);
    best_reply_[static_cast<std::size_t>(count) % 2][after_bit] = static_cast<std::uint16_t>(bit);
  }

 private:
  template <class T>
  using PerBit = std::array<T, Geometry::word_bits>;

  INAROW_KERNEL_INLINE static int one_if(bool condition) noexcept { return static_cast<int>(condition); }

  /// A line suits a side when all its gaps, but this move's, are on the rows that side gets by following up.
  [[nodiscard]] INAROW_KERNEL_INLINE int line_merit(const Weights& weights, const LineStatus<Word>& status,
                                                    std::size_t bit, std::size_t parity) const noexcept {
    const bool on_own_row = lines_.parity(bit) == parity;
    const Word two_gaps = status.gaps.equal_to(2);
    const Word three_gaps = status.gaps.equal_to(3);
    const Word own = lines_.through(bit) & status.open_to_mover;
    const Word other = lines_.through(bit) & status.open_to_other;
    const Word own_suited = own & status.gaps_by_parity[1 - parity].zero_or_one(!on_own_row);
    const Word other_suited = other & status.gaps_by_parity[parity].zero_or_one(on_own_row);
    const Word other_above = lines_.through(bit + 1) & status.open_to_other;
    return weights.own * count_bits(own) + weights.own_three_gaps * count_bits(own & three_gaps) +
           weights.own_suited * count_bits(own_suited) +
           weights.own_suited_three_gaps * count_bits(own_suited & three_gaps) +
           weights.other * count_bits(other) + weights.other_two_gaps * count_bits(other & two_gaps) +
           weights.other_suited * count_bits(other_suited) +
           weights.other_suited_two_gaps * count_bits(other_suited & two_gaps) +
           weights.own_above * count_bits(lines_.through(bit + 1) & status.open_to_mover) +
           weights.other_above * count_bits(other_above) +
           weights.other_above_two_gaps * count_bits(other_above & two_gaps) +
           weights.on_own_row * one_if(on_own_row);
  }

  [[nodiscard]] INAROW_KERNEL_INLINE int threat_merit(const Weights& weights, const Node<Word>& node,
                                                      const Node<Word>& child,
                                                      std::size_t parity) const noexcept {
    const Word own_rows = parity != 0 ? geometry_.top_parity : ~geometry_.top_parity;
    const Word playable = geometry_.playable(child.stones);
    const Word lasting = child.other_threats & ~playable & ~(child.mover_threats << 1U);
    const Word fresh = lasting & ~node.mover_threats;
    const Word in_reach = fresh & geometry_.up_to_lowest((child.other_threats & own_rows & ~playable) |
                                                         (child.mover_threats & ~own_rows));
    const Word above = geometry_.column_of[child.last_bit] & ~child.stones;
    const Word unsuited = (node.other_threats & own_rows) | (node.mover_threats & ~own_rows);
    return weights.suited_threats * count_bits(in_reach & own_rows) +
           weights.unsuited_threats * count_bits(in_reach & ~own_rows) +
           weights.forces * one_if((child.other_threats & playable) != 0) +
           weights.spends_threat * one_if((node.mover_threats & playable) != 0) +
           weights.stacks_threats * one_if((fresh & ((lasting << 1U) | (lasting >> 1U))) != 0) +
           weights.cells_above * count_bits(above) +
           weights.under_own_threat * one_if((above & node.mover_threats & own_rows) != 0) +
           weights.under_other_threat * one_if((above & node.other_threats & ~own_rows) != 0) +
           weights.under_unsuited_threat * one_if((above & unsuited) != 0);
  }

  const Geometry& geometry_;
  const LineSets<Word>& lines_;
  OrderModel model_;
  PerBit<int> off_centre_{};
  std::array<PerBit<int>, 2> record_{};
  PerBit<std::uint16_t> best_at_depth_{};
  std::array<PerBit<std::uint16_t>, 2> best_reply_{};
};

}  // namespace inarow::solve::drop
