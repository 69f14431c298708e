// What the network sees of a position with K = 4: a list of rows of its first layer.
//
// No feature names a cell, so one network serves every size. The two sides are the follower, who gets the
// board's last cell and with it the rows on the top row's parity, and the leader.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "solve/drop/search/node.hpp"

namespace inarow::solve::drop {

/// Where the rows of each kind of feature begin.
namespace first_row {
inline constexpr unsigned line = 0;                          // side, gaps, playable gaps, depth, out of reach
inline constexpr unsigned pile = line + 2 * 14 * 3 * 5 * 2;  // side, gaps, parity
inline constexpr unsigned cell = pile + 2 * 3 * 2;        // both sides' stakes, parity, depth, out of reach
inline constexpr unsigned stack = cell + 25 * 2 * 3 * 2;  // the stakes in two cells, parity, playable
inline constexpr unsigned column = stack + 64 * 2 * 2;    // spare cells, whether that is all, parity, edge
inline constexpr unsigned moves_left = column + 6 * 2 * 2 * 3;  // role, moves
inline constexpr unsigned hurry = moves_left + 4 * 14;          // role, score
inline constexpr unsigned end = hurry + 4 * 8;
}  // namespace first_row

struct Features {
  /// A board of 128 bits has under 320 lines that are not vertical, and each side may have them all.
  static constexpr std::size_t most = 1024;
  /// By whether the side that has just moved has to win, is the follower, and is far from a draw.
  static constexpr std::size_t roles = 8;

  std::array<std::uint16_t, most> rows;
  std::size_t size;
  std::size_t role;
};

template <class Geometry>
class FeatureReader {
 public:
  using Word = typename Geometry::Word;

  /// The side that has just made the `count`th move of `node` wants a score of `wanted` or more.
  INAROW_KERNEL_INLINE static void read(const Geometry& geometry, const Node<Word>& node, int count,
                                        int wanted, Features& features) noexcept {
    const bool follower_moved = (geometry.cells - count) % 2 == 0;
    const Word moved = node.mover ^ node.stones;
    const Word follower = follower_moved ? moved : node.mover;
    FeatureReader reader(geometry, node.stones, features.rows.data(),
                         follower_moved ? node.other_threats : node.mover_threats,
                         follower_moved ? node.mover_threats : node.other_threats);
    const Stakes followers = reader.read_lines(0, follower);
    const Stakes leaders = reader.read_lines(1, follower ^ node.stones);
    reader.read_cells(followers, leaders);
    reader.read_columns(followers.near | leaders.near);

    const unsigned role = (wanted > 0 ? 2U : 0U) + (follower_moved ? 1U : 0U);
    const auto hurry = static_cast<unsigned>(std::max(wanted - 1, -wanted));
    const unsigned left = static_cast<unsigned>(geometry.cells - count) - 2 * hurry;
    reader.add(first_row::moves_left + role * 14 + std::min(left / 3, 13U));
    reader.add(first_row::hurry + role * 8 + std::min(hurry, 7U));
    features.size = static_cast<std::size_t>(reader.next_ - features.rows.data());
    features.role = role + (hurry >= 2 ? 4U : 0U);
  }

 private:
  /// The gaps of one side's open lines.
  struct Stakes {
    Word any = 0;
    Word near = 0;   ///< In a line with one gap or two.
    Word forks = 0;  ///< In several of those.
    Word threats = 0;

    /// From 0 to 4.
    [[nodiscard]] INAROW_KERNEL_INLINE unsigned level(int bit) const noexcept {
      return at(any | threats, bit) + at(near | threats, bit) + at(forks | threats, bit) + at(threats, bit);
    }
    /// From 0 to 2.
    [[nodiscard]] INAROW_KERNEL_INLINE unsigned rough_level(int bit) const noexcept {
      return at(near | threats, bit) + at(threats, bit);
    }
  };

  INAROW_KERNEL_INLINE FeatureReader(const Geometry& geometry, Word stones, std::uint16_t* rows,
                                     Word follower_threats, Word leader_threats) noexcept
      : geometry_(geometry),
        empty_(geometry.board & ~stones),
        playable_(geometry.playable(stones)),
        threats_{follower_threats, leader_threats},
        out_of_reach_(~geometry.up_to_lowest(
            ((follower_threats & geometry.top_parity) | (leader_threats & ~geometry.top_parity)) &
            ~playable_)),
        next_(rows) {}

  INAROW_KERNEL_INLINE static unsigned at(Word cells, int bit) noexcept {
    return static_cast<unsigned>(cells >> bit) & 1U;
  }
  INAROW_KERNEL_INLINE static unsigned size_of(Word cells) noexcept {
    return static_cast<unsigned>(count_bits(cells));
  }
  INAROW_KERNEL_INLINE void add(unsigned row) noexcept { *next_++ = static_cast<std::uint16_t>(row); }

  INAROW_KERNEL_INLINE Stakes read_lines(unsigned side, Word own) noexcept {
    static constexpr std::array<std::uint8_t, 10> depth_class{0, 0, 1, 1, 2, 2, 3, 3, 3, 4};
    // A cell just above the other side's threat is hardly ever played.
    const auto starts = geometry_.starts(own | (empty_ & ~((threats_[1 - side] & ~playable_) << 1U)));
    Stakes stakes{.threats = threats_[side]};
    for (Word rest = starts[0] & own; rest != 0; rest &= rest - 1) {
      const Word gaps = (geometry_.first_line[0] << lowest_index(rest)) & empty_;
      add(first_row::pile + (side * 3 + size_of(gaps) - 1) * 2 +
          size_of(gaps & playable_ & geometry_.top_parity));
    }
    for (std::size_t d = 1; d < 4; ++d) {
      for (Word rest = starts[d]; rest != 0; rest &= rest - 1) {
        const Word gaps = (geometry_.first_line[d] << lowest_index(rest)) & empty_;
        const unsigned size = size_of(gaps);
        const Word below = (gaps - (geometry_.guards_of(gaps) >> (geometry_.stride - 1))) & empty_;
        unsigned row = side * 14 + size * (size + 1) / 2 - 1 + size_of(gaps & geometry_.top_parity);
        row = row * 3 + std::min(size_of(gaps & playable_), 2U);
        row = row * 5 + depth_class[std::min(size_of(below), 9U)];
        add(first_row::line + row * 2 + ((gaps & out_of_reach_) != 0 ? 1U : 0U));
        const Word near = gaps & (Word{0} - static_cast<Word>(size <= 2));
        stakes.any |= gaps;
        stakes.forks |= stakes.near & near;
        stakes.near |= near;
      }
    }
    stakes.near |= stakes.threats;
    return stakes;
  }

  INAROW_KERNEL_INLINE void read_cells(const Stakes& followers, const Stakes& leaders) noexcept {
    const Word near = followers.near | leaders.near;
    const Word high = ~(playable_ | playable_ << 1U | playable_ << 2U);
    for (Word rest = near; rest != 0; rest &= rest - 1) {
      const int bit = lowest_index(rest);
      unsigned row = (followers.level(bit) * 5 + leaders.level(bit)) * 2 + at(geometry_.top_parity, bit);
      row = row * 3 + at(~playable_, bit) + at(high, bit);
      add(first_row::cell + row * 2 + at(out_of_reach_, bit));
    }
    const auto both = [&](int bit) { return followers.rough_level(bit) * 3 + leaders.rough_level(bit) - 1; };
    for (Word rest = near & (near >> 1U); rest != 0; rest &= rest - 1) {
      const int bit = lowest_index(rest);
      add(first_row::stack + ((both(bit) * 8 + both(bit + 1)) * 2 + at(geometry_.top_parity, bit)) * 2 +
          at(playable_, bit));
    }
  }

  /// A spare cell can be played without coming near a line.
  INAROW_KERNEL_INLINE void read_columns(Word near) noexcept {
    const Word spare = geometry_.up_to_lowest(near) & empty_ & ~near;
    for (int index = 0, bit = 0; index < geometry_.width; ++index, bit += geometry_.stride) {
      const Word cells = geometry_.column_of[static_cast<std::size_t>(bit)] & empty_;
      unsigned row = std::min(size_of(cells & spare), 5U) * 2 + ((cells & near) == 0 ? 1U : 0U);
      row = row * 2 + size_of(cells) % 2;
      add(first_row::column + row * 3 +
          static_cast<unsigned>(std::min({index, geometry_.width - 1 - index, 2})));
    }
  }

  const Geometry& geometry_;
  Word empty_;
  Word playable_;
  std::array<Word, 2> threats_;
  Word out_of_reach_;  ///< Above a threat that its owner gets by following up.
  std::uint16_t* next_;
};

}  // namespace inarow::solve::drop
