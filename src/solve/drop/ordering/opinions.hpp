// The network's latest opinions in one test, since looking ahead meets many positions twice.
// They are found by a hash: a collision merely changes the order of moves.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "support/work/buffer.hpp"

namespace inarow::solve::drop {

/// Threads may share them.
class Opinions {
 public:
  /// Takes at most `bytes`, which must hold one.
  Opinions(support::Work& work, std::uint64_t bytes)
      : slots_(work, std::bit_floor(std::min(bytes / sizeof(Slot), most_slots))) {}

  /// What `ask` has said of the position with this hash, or says now.
  template <class Ask>
  [[nodiscard]] int of(std::uint64_t hash, const Ask& ask) {
    const std::atomic_ref slot(slots_[static_cast<std::size_t>(hash) & (slots_.size() - 1)]);
    Slot kept = slot.load(std::memory_order_relaxed);
    if ((kept ^ hash) >> 32U != 0) {
      kept = hash >> 32U << 32U | static_cast<std::uint32_t>(ask());
      slot.store(kept, std::memory_order_relaxed);
    }
    return static_cast<std::int32_t>(kept);
  }

 private:
  static constexpr std::uint64_t most_slots = 1U << 17U;

  using Slot = std::uint64_t;  ///< The upper half of a hash, and the log-odds.

  support::Buffer<Slot> slots_;
};

}  // namespace inarow::solve::drop
