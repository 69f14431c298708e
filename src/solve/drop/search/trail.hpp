// How the threads of one search keep out of each other's way. Nothing here can change an answer.
//
// Each thread marks the positions on its path, but only now and then, and only those that have already
// taken some work. So the many small positions cost no traffic between cores.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/drop/search/node.hpp"
#include "solve/drop/search/observer.hpp"

namespace inarow::solve::drop {

/// What a thread that is in a position expects of the move that led there.
enum class Busy : std::uint8_t { no, expecting_failure, expecting_success };

/// Hashes of the positions that some thread is in. A collision merely changes the order of moves.
class BusyMarks {
 public:
  void set(std::uint64_t hash, Busy busy) noexcept {
    marks_[hash % size].store(tag(hash) | static_cast<std::uint32_t>(busy), std::memory_order_relaxed);
  }
  void clear(std::uint64_t hash) noexcept { marks_[hash % size].store(0, std::memory_order_relaxed); }
  void clear_all() noexcept {
    for (std::size_t slot = 0; slot < size; ++slot) clear(slot);
  }
  [[nodiscard]] Busy find(std::uint64_t hash) const noexcept {
    const Busy here = find_in(marks_, hash);
    return here != Busy::no ? here : find_in(elsewhere_, hash);
  }

  /// Those of this process's threads.
  [[nodiscard]] std::vector<Mark> own() const {
    std::vector<Mark> marks;
    for (std::uint32_t slot = 0; slot < size; ++slot) {
      if (const std::uint32_t value = marks_[slot].load(std::memory_order_relaxed); value != 0)
        marks.push_back({slot, value});
    }
    return marks;
  }
  /// Replaces those of other processes. A mark that stays is never missing in between.
  void set_elsewhere(std::span<const Mark> marks) noexcept {
    std::array<std::uint32_t, size> values{};
    for (const Mark& mark : marks) values[mark.slot % size] = mark.value;
    for (std::size_t slot = 0; slot < size; ++slot)
      elsewhere_[slot].store(values[slot], std::memory_order_relaxed);
  }

 private:
  static constexpr std::size_t size = 1024;
  using Slots = std::array<std::atomic<std::uint32_t>, size>;

  static std::uint32_t tag(std::uint64_t hash) noexcept {
    return static_cast<std::uint32_t>(hash >> 32U) << 2U;
  }

  static Busy find_in(const Slots& slots, std::uint64_t hash) noexcept {
    const std::uint32_t rest = slots[hash % size].load(std::memory_order_relaxed) ^ tag(hash);
    return rest <= 2 ? static_cast<Busy>(rest) : Busy::no;
  }

  alignas(64) Slots marks_{};
  Slots elsewhere_{};
};

/// One thread's path from the root, as far as the table holds it. `nodes` is the thread's running count.
template <class Word>
class Trail {
 public:
  explicit Trail(BusyMarks& busy) : busy_(busy) {}

  void push(const Node<Word>& node, int count, int wanted, Busy busy, std::uint64_t nodes) noexcept {
    steps_[size_++] = {&node, count, wanted, busy, nodes};
  }
  void pop() noexcept {
    if (marked_ == size_--) busy_.clear(hash_of(steps_[--marked_].node->key));
  }
  /// After an exception, which has left the steps without their nodes.
  void forget() noexcept { size_ = marked_ = 0; }

  void mark(std::uint64_t nodes) noexcept {
    for (; marked_ < size_ && nodes - steps_[marked_].nodes_before >= least_marked_nodes; ++marked_) {
      busy_.set(hash_of(steps_[marked_].node->key), steps_[marked_].busy);
    }
  }

  /// The stones of the earliest position that another thread has settled, or else `max_bits`.
  [[nodiscard]] int first_settled() const noexcept {
    for (std::size_t i = 0; i < marked_; ++i) {
      const Step& step = steps_[i];
      if (TranspositionTable<Word>::find(*step.node->bucket, step.node->key).settles(step.wanted)) {
        return step.count;
      }
    }
    return max_bits;
  }

 private:
  static constexpr std::uint64_t least_marked_nodes = 32;

  struct Step {
    const Node<Word>* node = nullptr;
    int count = 0;
    int wanted = 0;
    Busy busy = Busy::no;
    std::uint64_t nodes_before = 0;
  };

  BusyMarks& busy_;
  std::array<Step, max_bits> steps_{};
  std::size_t size_ = 0;
  std::size_t marked_ = 0;  ///< So many of the first steps are marked.
};

}  // namespace inarow::solve::drop
