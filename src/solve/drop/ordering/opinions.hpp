// The network's latest opinions in one test, since looking ahead meets many positions twice.
// They are found by a hash: a collision merely changes the order of moves.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "support/work/buffer.hpp"

namespace inarow::solve::drop {

class Opinions {
 public:
  /// Takes at most `bytes`, which must hold one.
  Opinions(support::Work& work, std::uint64_t bytes)
      : slots_(work, std::bit_floor(std::min(bytes / sizeof(Slot), most_slots))) {}

  /// What `ask` has said of the position with this hash, or says now.
  template <class Ask>
  [[nodiscard]] int of(std::uint64_t hash, const Ask& ask) {
    Slot& slot = slots_[static_cast<std::size_t>(hash) & (slots_.size() - 1)];
    const auto tag = static_cast<std::uint32_t>(hash >> 32U);
    if (slot.tag != tag) slot = {tag, ask()};
    return slot.log_odds;
  }

 private:
  static constexpr std::uint64_t most_slots = 1U << 17U;

  struct Slot {
    std::uint32_t tag;
    int log_odds;
  };

  support::Buffer<Slot> slots_;
};

}  // namespace inarow::solve::drop
