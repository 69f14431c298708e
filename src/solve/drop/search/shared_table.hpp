// The table of one or several kernels, and when it doubles.
//
// It starts small, so that easy positions cost microseconds. Once enough positions have been searched,
// every search pauses, the table doubles, and each finds its way back through the table at once.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <shared_mutex>
#include <span>

#include "inarow/errors.hpp"
#include "solve/drop/search/observer.hpp"
#include "solve/drop/search/transposition_table.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::drop {

/// Every member may be called from any thread.
template <class Word>
class SharedTable {
 public:
  using Hold = std::shared_lock<std::shared_mutex>;

  /// Counts the table against the budget of `work`, shrinking it if need be.
  void enter(support::Work& work) {
    const std::lock_guard turn(resizing_);
    if (table_.bytes() > work.memory_free()) {
      const auto alone = pause_searches();
      while (table_.bytes() > work.memory_free() && table_.shrink()) {
      }
      pause_at_ = never;
    }
    work.require(table_.bytes(), support::say("solver_table", "the solver's table"));
    work.charge(table_.bytes());
    pause_at_ = can_double(work) ? full_at() : never;
  }

  /// The table keeps its size while this is held. Let go of it soon after `wants_pause`.
  [[nodiscard]] Hold hold(support::Work& work) {
    while (true) {
      if (Hold held(searching_); !wants_pause()) return held;
      grow(work);
    }
  }

  /// Makes room for the results, as far as `work` allows, and stores them. They may come in pieces.
  void take(std::span<const Result> results, support::Work& work) {
    const std::lock_guard turn(resizing_);
    const auto alone = pause_searches();
    pause_at_ = never;
    taken_ += results.size();
    while (table_.slots() < room_for_a_result * taken_ && can_double(work) &&
           try_doubling(work, work.threads())) {
    }
    store(results);
    if (can_double(work)) pause_at_ = full_at();
  }

  /// Stores the results while searches go on.
  void add(std::span<const Result> results) {
    const Hold held(searching_);
    store(results);
  }

  /// Needs a Hold.
  [[nodiscard]] const TranspositionTable<Word>& table() const noexcept { return table_; }

  [[nodiscard]] bool wants_pause() const noexcept { return nodes() >= pause_at_; }
  [[nodiscard]] std::uint64_t nodes() const noexcept { return nodes_.load(std::memory_order_relaxed); }
  void add_nodes(std::uint64_t nodes) noexcept { nodes_.fetch_add(nodes, std::memory_order_relaxed); }

 private:
  /// Past this size the table grows only when the search has overrun it several times.
  static constexpr std::uint64_t ample_bytes = std::uint64_t{256} << 20U;

  /// In slots. With fewer, results would push each other out of their buckets.
  static constexpr std::uint64_t room_for_a_result = 8;

  void store(std::span<const Result> results) noexcept {
    for (const Result& result : results) {
      const auto key = static_cast<Word>(result.key);
      TranspositionTable<Word>::store(*table_.bucket(hash_of(key)), key, result.bounds, result.nodes);
    }
  }

  [[nodiscard]] std::uint64_t full_at() const noexcept {
    return table_.slots() * (table_.bytes() < ample_bytes ? 2 : 4);
  }

  /// `work` has not been charged for what other kernels have added since it entered.
  [[nodiscard]] bool can_double(const support::Work& work) const {
    return table_.bytes() <= std::min(work.memory_free(), work.memory_limit() / 2);
  }

  [[nodiscard]] std::unique_lock<std::shared_mutex> pause_searches() {
    pause_at_ = 0;
    return std::unique_lock(searching_);
  }

  void grow(support::Work& work) {
    ++waiting_;
    const std::lock_guard turn(resizing_);
    if (wants_pause()) {
      const auto alone = pause_searches();
      pause_at_ = never;
      // Paused kernels leave their cores free.
      const unsigned threads = std::max(work.threads(), waiting_.load());
      --waiting_;
      if (can_double(work) && try_doubling(work, threads) && can_double(work)) pause_at_ = full_at();
    } else {
      --waiting_;
    }
  }

  bool try_doubling(support::Work& work, unsigned threads) {
    const std::uint64_t more = table_.bytes();
    try {
      support::Work movers(Control{.threads = threads});
      table_.grow(movers, [&] { work.poll(); });
      work.charge(more);
      return true;
    } catch (const LimitError& error) {
      if (error.limit() != Limit::memory) throw;
      return false;  // A smaller table is only slower.
    }
  }

  /// The table outlives each call's Work, so it borrows from this one, and `enter` and `grow` do the
  /// accounts.
  support::Work ledger_{Control{.memory_bytes = never}};
  TranspositionTable<Word> table_{ledger_};
  alignas(64) std::atomic<std::uint64_t> nodes_{0};
  std::atomic<std::uint64_t> pause_at_{never};
  std::atomic<unsigned> waiting_{0};
  std::uint64_t taken_ = 0;
  std::mutex resizing_;
  std::shared_mutex searching_;
};

}  // namespace inarow::solve::drop
