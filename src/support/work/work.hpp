// One call's threads, memory budget, deadline and progress. Engines ask it and never the system.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "inarow/control.hpp"
#include "support/text/message.hpp"

namespace inarow::support {

class ThreadPool;

/// Whose stage and steps a caller sees while a part of its work runs.
enum class Shown : std::uint8_t { whole, part };

/// Cheap to make: threads start and the system is asked only when the work needs them.
/// Every member but `parallel_for` may be called from any thread.
class Work {
 public:
  using RangeBody = std::function<void(std::size_t begin, std::size_t end, unsigned worker)>;

  explicit Work(Control control);
  ~Work();
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;

  [[nodiscard]] const Control& control() const noexcept { return control_; }
  [[nodiscard]] std::chrono::milliseconds elapsed() const;

  /// Throws Interrupted or LimitError when the work must end, and reports progress when it is due.
  /// Costs a clock reading: call it about once a millisecond.
  void poll();
  /// Starts a stage of `total` steps (0: unknown).
  void stage(Message name, std::uint64_t total = 0);
  void stage(std::string_view name, std::uint64_t total = 0) { stage(as_message(name), total); }
  void advance(std::uint64_t steps = 1) noexcept { done_.fetch_add(steps, std::memory_order_relaxed); }

  /// The limits of a call within this work, which must outlive it. It ends when this work must, with this
  /// work's error, and gets one of `sharers` equal parts of the memory that is left. Polls.
  [[nodiscard]] Control part(unsigned sharers = 1, Shown shown = Shown::whole);

  [[nodiscard]] std::uint64_t memory_limit() const;
  [[nodiscard]] std::uint64_t memory_used() const noexcept { return used_.load(); }
  [[nodiscard]] std::uint64_t memory_peak() const noexcept { return peak_.load(); }
  [[nodiscard]] std::uint64_t memory_free() const;
  /// Refuses early: throws LimitError, naming `what` and its size, unless `bytes` more would fit.
  void require(std::uint64_t bytes, const Message& what) const;
  void require(std::uint64_t bytes, std::string_view what) const { require(bytes, as_message(what)); }
  /// Counts `bytes` against the budget, or throws LimitError. Buffer does this by itself.
  void charge(std::uint64_t bytes);
  void release(std::uint64_t bytes) noexcept { used_.fetch_sub(bytes); }

  [[nodiscard]] unsigned threads() const;
  /// Calls `body` on [0, count) in pieces of `grain`, handed out in ascending order, and polls
  /// before each. `worker` is below `threads()`. A single piece runs on the calling thread alone.
  /// The first exception stops the other workers at their next poll and is rethrown. Do not nest.
  void parallel_for(std::size_t count, std::size_t grain, const RangeBody& body);

 private:
  [[nodiscard]] bool is_late(std::chrono::milliseconds now) const noexcept {
    return control_.time_limit && now >= *control_.time_limit;
  }
  void check_deadline(std::chrono::milliseconds now) const;
  void report(std::chrono::milliseconds now);

  Control control_;
  std::chrono::steady_clock::time_point start_;
  mutable std::atomic<std::uint64_t> limit_;
  mutable std::atomic<unsigned> threads_;
  std::atomic<std::uint64_t> used_{0};
  std::atomic<std::uint64_t> peak_{0};
  std::atomic<std::uint64_t> done_{0};
  std::atomic<std::int64_t> next_report_ms_;
  std::atomic<bool> sibling_failed_{false};
  std::mutex report_mutex_;
  Message stage_;
  std::uint64_t total_ = 0;
  std::unique_ptr<ThreadPool> pool_;
};

/// Memory outside any Buffer that counts against the budget until this object ends. For one thread.
class Charge {
 public:
  explicit Charge(Work& work) noexcept : work_(&work) {}
  ~Charge() { clear(); }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;

  /// Throws LimitError when that does not fit.
  void add(std::uint64_t bytes) {
    work_->charge(bytes);
    bytes_ += bytes;
  }
  void clear() noexcept { work_->release(std::exchange(bytes_, 0)); }

 private:
  Work* work_;
  std::uint64_t bytes_ = 0;
};

/// "512 MiB", "1.5 GiB".
[[nodiscard]] std::string describe_bytes(std::uint64_t bytes);

}  // namespace inarow::support
