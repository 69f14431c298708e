// Threads that stay alive between the many short parallel steps of one call.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>

#include "platform/thread.hpp"

namespace inarow::support {

class ThreadPool {
 public:
  /// The caller of `run` is one of the `workers`. Uses fewer if the system refuses a thread.
  explicit ThreadPool(unsigned workers);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// Runs `job(worker)` on the caller (worker 0) and on every thread that wakes before the
  /// caller's own share is done, so a sleeping thread never delays a short step. `job` must not throw.
  void run(const std::function<void(unsigned)>& job);

 private:
  void serve(unsigned worker);

  const std::function<void(unsigned)>* job_ = nullptr;
  std::atomic<std::uint32_t> round_{0};
  std::atomic<std::uint32_t> inside_{0};
  std::atomic<bool> open_{false};
  std::atomic<bool> closing_{false};
  std::deque<platform::Thread> threads_;
};

}  // namespace inarow::support
