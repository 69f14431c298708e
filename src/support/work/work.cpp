#include "support/work/work.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <utility>

#include "inarow/errors.hpp"
#include "platform/machine.hpp"
#include "support/work/thread_pool.hpp"

namespace inarow::support {
namespace {

constexpr std::int64_t report_interval_ms = 100;
constexpr unsigned max_threads = 1024;
// Work this small is not worth the system calls that find the default limit.
constexpr std::uint64_t always_affordable = std::uint64_t{4} << 20U;

std::string describe_duration(std::chrono::milliseconds time) {
  return time.count() % 1000 == 0 ? std::to_string(time.count() / 1000) + " s"
                                  : std::to_string(time.count()) + " ms";
}

}  // namespace

Work::Work(Control control)
    : control_(std::move(control)),
      start_(std::chrono::steady_clock::now()),
      limit_(control_.memory_bytes),
      threads_(control_.threads == 1 ? 1 : 0),
      next_report_ms_(report_interval_ms) {}

Work::~Work() = default;

std::chrono::milliseconds Work::elapsed() const {
  return std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_);
}

void Work::poll() {
  if (control_.stop.stop_requested() || sibling_failed_.load(std::memory_order_relaxed)) {
    throw Interrupted();
  }
  if (!control_.time_limit && !control_.on_progress) return;
  const auto now = elapsed();
  // A part reports at its deadline too, so that the error is that of the whole, with the caller's own limit.
  const bool is_due = now.count() >= next_report_ms_.load(std::memory_order_relaxed) || is_late(now);
  if (control_.on_progress && is_due) report(now);
  check_deadline(now);
}

void Work::check_deadline(std::chrono::milliseconds now) const {
  if (!control_.time_limit || !is_late(now)) return;
  throw LimitError(Limit::time, say("time_limit", "the time limit of {} was reached",
                                    describe_duration(*control_.time_limit)));
}

Control Work::part(unsigned sharers, Shown shown) {
  poll();
  Control part{.threads = control_.threads, .stop = control_.stop, .spill_bytes = control_.spill_bytes};
  if (control_.memory_bytes != 0) part.memory_bytes = std::max<std::uint64_t>(1, memory_free() / sharers);
  if (control_.time_limit) part.time_limit = *control_.time_limit - std::min(*control_.time_limit, elapsed());
  if (control_.on_progress && shown == Shown::part) {
    part.on_progress = [this](Progress progress) {
      progress.elapsed = elapsed();
      check_deadline(progress.elapsed);
      control_.on_progress(progress);
    };
  } else if (control_.time_limit || control_.on_progress) {
    part.on_progress = [this](const Progress& /*progress*/) { poll(); };
  }
  return part;
}

void Work::report(std::chrono::milliseconds now) {
  std::unique_lock lock(report_mutex_, std::try_to_lock);
  if (!lock && !is_late(now)) return;
  if (!lock) lock.lock();
  next_report_ms_ = now.count() + report_interval_ms;
  const std::uint64_t done = done_.load();
  control_.on_progress({stage_, total_ == 0 ? done : std::min(done, total_), total_, memory_used(), now});
}

void Work::stage(Message name, std::uint64_t total) {
  const std::lock_guard lock(report_mutex_);
  stage_ = std::move(name);
  total_ = total;
  done_ = 0;
}

std::uint64_t Work::memory_limit() const {
  if (limit_ == 0) {
    std::uint64_t unset = 0;
    limit_.compare_exchange_strong(unset, default_memory_bytes());
  }
  return limit_;
}

std::uint64_t Work::memory_free() const { return memory_limit() - std::min(memory_limit(), memory_used()); }

void Work::require(std::uint64_t bytes, const Message& what) const {
  if (bytes <= memory_free()) return;
  throw LimitError(Limit::memory, say("memory_needed", "{} needs {}, but the memory limit leaves {}", what,
                                      describe_bytes(bytes), describe_bytes(memory_free())));
}

void Work::charge(std::uint64_t bytes) {
  std::uint64_t used = used_.load();
  do {
    const bool tiny = limit_ == 0 && bytes <= always_affordable && used <= always_affordable;
    if (!tiny && (bytes > memory_limit() || used > memory_limit() - bytes)) {
      throw LimitError(Limit::memory, say("memory_limit", "the memory limit of {} was reached",
                                          describe_bytes(memory_limit())));
    }
  } while (!used_.compare_exchange_weak(used, used + bytes));
  std::uint64_t peak = peak_.load();
  while (peak < used + bytes && !peak_.compare_exchange_weak(peak, used + bytes)) {
  }
}

unsigned Work::threads() const {
  if (threads_ == 0) {
    unsigned unset = 0;
    const unsigned wanted = control_.threads == 0 ? available_threads() : control_.threads;
    threads_.compare_exchange_strong(unset, std::min({wanted, max_threads, platform::most_threads()}));
  }
  return threads_;
}

void Work::parallel_for(std::size_t count, std::size_t grain, const RangeBody& body) {
  grain = std::max<std::size_t>(grain, 1);
  std::atomic<std::size_t> next{0};
  const auto take_pieces = [&](unsigned worker) {
    for (std::size_t begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain)) {
      poll();
      body(begin, std::min(count, begin + grain), worker);
    }
  };
  if (count <= grain || threads() == 1) {
    take_pieces(0);
    return;
  }
  if (!pool_) pool_ = std::make_unique<ThreadPool>(threads());
  std::exception_ptr failure;
  pool_->run([&](unsigned worker) {
    try {
      take_pieces(worker);
    } catch (...) {
      if (!sibling_failed_.exchange(true)) failure = std::current_exception();
    }
  });
  sibling_failed_ = false;
  if (failure) std::rethrow_exception(failure);
}

std::string describe_bytes(std::uint64_t bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  std::uint64_t tenths = 0;
  for (; bytes >= 1024; bytes /= 1024, ++unit) tenths = bytes % 1024 * 10 / 1024;
  const std::string fraction = bytes < 100 && tenths != 0 ? "." + std::to_string(tenths) : "";
  return std::to_string(bytes) + fraction + " " + units.at(unit);
}

}  // namespace inarow::support
