// A position's moves, and the order in which those that are still open will be tried.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "solve/drop/search/shortcuts.hpp"

namespace inarow::solve::drop {

template <class Word>
struct Moves : Children<Word> {
  using Children<Word>::most;

  /// Each entry is a merit and the index of a child in one number. A move that is put off comes twice.
  std::array<int, 2 * most> queue;
  std::size_t queued;

  [[nodiscard]] INAROW_KERNEL_INLINE static int entry(int merit, std::size_t index) noexcept {
    return merit * static_cast<int>(most) + static_cast<int>(index);
  }
  [[nodiscard]] INAROW_KERNEL_INLINE std::size_t index_at(std::size_t place) const noexcept {
    return static_cast<std::size_t>(queue[place]) % most;
  }
  [[nodiscard]] INAROW_KERNEL_INLINE int merit_at(std::size_t place) const noexcept {
    return (queue[place] - static_cast<int>(index_at(place))) / static_cast<int>(most);
  }
  [[nodiscard]] INAROW_KERNEL_INLINE const Node<Word>& child_at(std::size_t place) const noexcept {
    return this->nodes[index_at(place)];
  }

  INAROW_KERNEL_INLINE void queue_all() noexcept {
    for (queued = 0; queued < this->size; ++queued) queue[queued] = entry(0, queued);
  }

  /// Sorts an entry in among the first `sorted`, and overwrites the one after them.
  INAROW_KERNEL_INLINE void insert(std::size_t sorted, int new_entry) noexcept {
    for (; sorted > 0 && queue[sorted - 1] < new_entry; --sorted) queue[sorted] = queue[sorted - 1];
    queue[sorted] = new_entry;
  }

  /// Of the first move whose child is `wanted`, if there is one.
  template <class Predicate>
  INAROW_KERNEL_INLINE bool move_to_front(const Predicate& wanted) noexcept {
    for (std::size_t place = 0; place < queued; ++place) {
      if (!wanted(child_at(place))) continue;
      for (; place > 0; --place) std::swap(queue[place], queue[place - 1]);
      return true;
    }
    return false;
  }
};

}  // namespace inarow::solve::drop
