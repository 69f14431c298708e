#include "support/work/thread_pool.hpp"

#include <chrono>
#include <system_error>

namespace inarow::support {
namespace {

// Waking a sleeping core costs more than the gap between two steps, so look for a while first.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (value.load() == old) {
    if (std::chrono::steady_clock::now() > give_up) value.wait(old);
  }
}

}  // namespace

ThreadPool::ThreadPool(unsigned workers) {
  for (unsigned worker = 1; worker < workers; ++worker) {
    try {
      threads_.emplace_back([this, worker] { serve(worker); });
    } catch (const std::system_error&) {
      break;
    }
  }
}

ThreadPool::~ThreadPool() {
  closing_ = true;
  ++round_;
  round_.notify_all();
}

void ThreadPool::run(const std::function<void(unsigned)>& job) {
  job_ = &job;
  open_ = true;
  ++round_;
  round_.notify_all();
  job(0);
  open_ = false;
  for (std::uint32_t inside = inside_; inside != 0; inside = inside_) await_change(inside_, inside);
}

void ThreadPool::serve(unsigned worker) {
  for (std::uint32_t seen = 0;;) {
    await_change(round_, seen);
    seen = round_;
    if (closing_) return;
    ++inside_;
    if (open_) (*job_)(worker);
    --inside_;
    inside_.notify_all();
  }
}

}  // namespace inarow::support
