// A growing hash table from whole states to small values. It never confuses two states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "slide/geometry.hpp"
#include "support/work/buffer.hpp"

namespace inarow::slide {

/// A board without stones cannot be a key. Must not outlive its Work.
class StateMap {
 public:
  explicit StateMap(support::Work& work) : work_(&work) {}

  /// The state's value, which starts as 0. Valid until the next call. Throws LimitError.
  std::uint64_t& operator[](State state) {
    if (used_ >= slots_.size() / 4 * 3) grow();
    Slot& slot = find(slots_, state);
    if (slot.state == State{}) {
      slot.state = state;
      ++used_;
    }
    return slot.value;
  }

 private:
  struct Slot {
    State state;
    std::uint64_t value;
  };

  static Slot& find(support::Buffer<Slot>& slots, State state) noexcept {
    const auto product = static_cast<__uint128_t>(state.mover ^ 0x9E3779B97F4A7C15ULL) *
                         (state.waiter ^ 0xBF58476D1CE4E5B9ULL);
    const std::size_t last = slots.size() - 1;
    std::size_t index = static_cast<std::size_t>(product ^ (product >> 64U)) & last;
    while (slots[index].state != state && slots[index].state != State{}) index = (index + 1) & last;
    return slots[index];
  }

  [[gnu::noinline]] void grow() {
    constexpr std::size_t first_size = 64;
    constexpr std::size_t poll_interval = std::size_t{1} << 16U;
    support::Buffer<Slot> larger(*work_, slots_.size() == 0 ? first_size : 2 * slots_.size());
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      if (slots_[index].state != State{}) find(larger, slots_[index].state) = slots_[index];
      if ((index + 1) % poll_interval == 0) work_->poll();
    }
    slots_ = std::move(larger);
  }

  support::Work* work_;
  support::Buffer<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace inarow::slide
