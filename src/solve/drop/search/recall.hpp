// One thread's reasons in one test: those of its path, and the latest for each shape of the board.
//
// A search soon meets the same heights again, with stones swapped that play no part. So this small table
// settles more late positions than the large one would, and mostly from the processor's cache.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "solve/drop/search/reasons.hpp"
#include "solve/drop/search/shortcuts.hpp"
#include "support/work/buffer.hpp"

namespace inarow::solve::drop {

/// Every `count` is the number of stones of the position whose moves are tried, and a move `works` if it
/// gets the score that its side wants.
template <class Geometry>
class Recall {
 public:
  using Word = typename Geometry::Word;

  static constexpr std::uint64_t least_bytes = 1024;

  [[nodiscard]] static bool serves(const Geometry& geometry) noexcept { return geometry.directions == 4; }

  /// Takes at most `bytes`.
  Recall(const Geometry& geometry, support::Work& work, std::uint64_t bytes)
      : reasons_(geometry),
        buckets_(work, std::bit_floor(std::min(bytes / sizeof(Bucket), most_buckets))),
        mask_(buckets_.size() - 1) {}

  /// `list_children` has settled `node`.
  INAROW_KERNEL_INLINE void note_ending(int count, const Node<Word>& node, const Children<Word>& children,
                                        bool works) noexcept {
    if (works && children.size > 0) {
      const Node<Word>& child = children.nodes[children.size - 1];
      note(count, child, true, reasons_.of_safe_moves(child));
    } else {
      why(count) = reasons_.of_any(node, works);
    }
  }

  INAROW_KERNEL_INLINE void note_strategy(int count, const Strategy<Word>& strategy) noexcept {
    const Node<Word>& child = *strategy.child;
    note(count, child, true,
         reasons_.of(child.mover ^ child.stones, child.stones, strategy.own_cells, strategy.other_cells));
  }

  /// Call it before any of the functions below, and then note every move until one works.
  INAROW_KERNEL_INLINE void begin_moves(int count, const Node<Word>& node) noexcept {
    why(count) = reasons_.of_safe_moves(node);
  }

  INAROW_KERNEL_INLINE void prefetch(const Node<Word>& child) noexcept {
    const auto* const bytes = reinterpret_cast<const char*>(&bucket_of(child));
    for (std::size_t offset = 0; offset < sizeof(Bucket); offset += 64) __builtin_prefetch(bytes + offset);
  }

  /// Whether the move works, if a reason that is kept says so. It is then noted.
  [[nodiscard]] INAROW_KERNEL_INLINE std::optional<bool> recall(int count, const Node<Word>& child) noexcept {
    const Bucket& bucket = bucket_of(child);
    if (bucket.stones != child.stones) return std::nullopt;
#pragma GCC unroll 2
    for (const bool works : {true, false}) {
      const Reason<Word> objections =
          reasons_.objections(works ? child.mover : child.mover ^ child.stones, child.stones);
#pragma GCC unroll 2
      for (const Reason<Word>& reason : works ? bucket.working : bucket.failing) {
        if (reason.meets(objections)) continue;
        note(count, child, works, reason);
        return works;
      }
    }
    return std::nullopt;
  }

  /// A move that the large table has settled, which keeps no reasons.
  INAROW_KERNEL_INLINE void note_tabled(int count, const Node<Word>& child, bool works) noexcept {
    note(count, child, works, reasons_.of_any(child, !works));
  }

  /// A move whose position has just been searched to the end.
  INAROW_KERNEL_INLINE void note_searched(int count, const Node<Word>& child, bool works,
                                          bool keep) noexcept {
    note(count, child, works, why(count + 1));
    if (!keep) return;
    Bucket& bucket = bucket_of(child);
    if (bucket.stones != child.stones) {
      // Some objection always stands: a stone of the other side's, or else a line of empty cells.
      const Reason<Word> never_holds({~Word{0}, ~Word{0}, ~Word{0}, ~Word{0}});
      bucket.stones = child.stones;
      bucket.working = bucket.failing = {never_holds, never_holds};
    }
    Latest& latest = works ? bucket.working : bucket.failing;
    latest = {why(count + 1), latest[0]};
  }

 private:
  /// More would leave the processor's cache, and gain little.
  static constexpr std::uint64_t most_buckets = 1U << 15U;

  using Latest = std::array<Reason<Word>, 2>;
  /// Of the moves that led to one shape.
  struct alignas(64) Bucket {
    Word stones;
    alignas(32) Latest working;
    Latest failing;
  };

  [[nodiscard]] INAROW_KERNEL_INLINE Bucket& bucket_of(const Node<Word>& child) noexcept {
    return buckets_[static_cast<std::size_t>(hash_of(child.stones)) & mask_];
  }
  [[nodiscard]] INAROW_KERNEL_INLINE Reason<Word>& why(int count) noexcept {
    return path_[static_cast<std::size_t>(count)];
  }

  /// A move that works is the whole reason for its position. Moves that fail all add to it.
  INAROW_KERNEL_INLINE void note(int count, const Node<Word>& child, bool works,
                                 const Reason<Word>& reason) noexcept {
    if (works) {
      why(count) = reasons_.before_move(reason, child);
    } else {
      why(count) |= reason;
    }
  }

  Reasons<Geometry> reasons_;
  support::Buffer<Bucket> buckets_;
  std::size_t mask_;
  std::array<Reason<Word>, Geometry::word_bits> path_{};  ///< By the number of stones.
};

}  // namespace inarow::solve::drop
