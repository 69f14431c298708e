#include "app/serve/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "platform/thread_time.hpp"

namespace inarow::serve {
namespace {

using namespace std::chrono_literals;
using platform::thread_time;
using request::ApiAnswer;
using request::Refusal;
using support::say;

constexpr int quick_seats = 4;
constexpr std::uint64_t most_quick_memory = std::uint64_t{64} << 20U;
// In processor time, so that a busy machine does not make light questions look heavy. It is checked
// at each progress report, ten times a second.
constexpr auto quick_time = 50ms;
constexpr auto quick_patience = 10s;
// Long enough for a job that its client has just cancelled to leave its seat.
constexpr auto long_patience = 200ms;

ApiAnswer run_in_seat(const Job& job, Lane::Seat& seat, Control control, const Scheduler::Watcher& watcher) {
  std::stop_source stopper;
  const std::stop_callback on_shutdown(control.stop, [&] { stopper.request_stop(); });
  control.stop = stopper.get_token();
  control.on_progress = [&](const Progress& progress) {
    if (!watcher(progress)) stopper.request_stop();
  };
  return job.run(control, seat.session);
}

}  // namespace

Lane::Lane(int seats, const SolverOptions& offered) : seats_(static_cast<std::size_t>(seats)) {
  for (Seat& seat : seats_) seat.session.offered = offered;
}

Lane::Seat* Lane::best_free_seat(const Job& job) {
  const auto merit = [&](const Seat& seat) {
    if (seat.taken) return 0;
    if (seat.game == job.game) return 3;
    return seat.game.empty() ? 2 : 1;  // rather not evict another game's table
  };
  Seat& best = *std::ranges::max_element(seats_, {}, merit);
  return best.taken ? nullptr : &best;
}

Lane::Ticket Lane::take(const Job& job, std::chrono::milliseconds patience) {
  const auto wake_first = [this] {
    if (!queue_.empty()) queue_.front().notify_one();
  };
  Seat* seat = nullptr;
  std::unique_lock lock(mutex_);
  const auto place = queue_.emplace(queue_.end());
  place->wait_for(lock, patience, [&] {
    if (place == queue_.begin()) seat = best_free_seat(job);
    return seat != nullptr;
  });
  queue_.erase(place);
  wake_first();
  if (seat == nullptr) return nullptr;
  seat->taken = true;
  seat->game = job.game;
  lock.unlock();
  return {seat, [this, wake_first](Seat* left) {
            const std::lock_guard leaving(mutex_);
            left->taken = false;
            wake_first();
          }};
}

int Lane::taken() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(std::ranges::count_if(seats_, [](const Seat& seat) { return seat.taken; }));
}

Scheduler::Scheduler(Control limits, int long_jobs, const SolverOptions& offered)
    : quick_limits_(limits),
      long_limits_(std::move(limits)),
      quick_lane_(quick_seats, offered),
      long_lane_(long_jobs, offered) {
  // A share is never 0, which would mean no limit.
  const std::uint64_t memory = long_limits_.memory_bytes;
  const std::uint64_t quick_share = std::min(most_quick_memory, memory / 4 / quick_seats);
  const std::uint64_t long_share = (memory - (quick_share * quick_seats)) / static_cast<unsigned>(long_jobs);
  quick_limits_.threads = 1;
  quick_limits_.memory_bytes = std::max<std::uint64_t>(quick_share, 1);
  quick_limits_.spill_bytes = 0;
  long_limits_.memory_bytes = std::max<std::uint64_t>(long_share, 1);
  if (long_limits_.spill_bytes) *long_limits_.spill_bytes /= static_cast<unsigned>(long_jobs);
}

std::optional<ApiAnswer> Scheduler::run_quickly(const Job& job, const Watcher& watcher) {
  const Lane::Ticket seat = quick_lane_.take(job, quick_patience);
  if (!seat) throw Refusal(503, "busy", say("too_many_waiting", "too many requests are waiting"));
  if (!watcher(Progress{})) throw Interrupted();
  const auto deadline = thread_time() + quick_time;
  bool too_slow = false;
  try {
    ApiAnswer answer = run_in_seat(job, *seat, quick_limits_, [&](const Progress& progress) {
      if (!watcher(progress)) return false;
      too_slow = thread_time() > deadline;
      return !too_slow;
    });
    if (!answer.reached_limit) return answer;
  } catch (const Interrupted&) {
    if (!too_slow) throw;
  } catch (const LimitError& error) {
    if (error.limit() != Limit::memory) throw;
  }
  return std::nullopt;
}

Lane::Ticket Scheduler::admit(const Job& job) {
  if (Lane::Ticket seat = long_lane_.take(job, long_patience)) return seat;
  throw Refusal(503, "busy",
                say("server_busy", "the server is running its limit of long jobs, {}; try again soon",
                    long_lane_.seats()));
}

ApiAnswer Scheduler::run_long(const Job& job, Lane::Seat& seat, const Watcher& watcher) const {
  return run_in_seat(job, seat, long_limits_, watcher);
}

}  // namespace inarow::serve
