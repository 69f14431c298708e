// Shares the machine among requests, so that heavy questions never hold up light ones.
//
// Nobody can tell a heavy question by looking at it. So each is first tried in the quick lane, with one
// thread, little memory and about a tenth of a second. One that needs more starts again in the long
// lane, or is refused at once if that is full. Every seat of a lane has a fixed share of the memory.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "app/serve/api.hpp"

namespace inarow::app::serve {

/// A fixed number of seats, given out in the order of asking.
class Lane {
 public:
  struct Seat {
    bool taken = false;
    std::optional<Solver> solver;  ///< Left by the last job. Its table is within the seat's share.
  };
  /// The seat is free again when the last copy ends.
  using Ticket = std::shared_ptr<Seat>;

  explicit Lane(int seats) : seats_(static_cast<std::size_t>(seats)) {}

  /// Null if no seat came free within `patience`.
  [[nodiscard]] Ticket take(const Job& job, std::chrono::milliseconds patience);
  [[nodiscard]] int taken() const;
  [[nodiscard]] int seats() const noexcept { return static_cast<int>(seats_.size()); }

 private:
  [[nodiscard]] Seat* best_free_seat(const Job& job);

  mutable std::mutex mutex_;
  std::vector<Seat> seats_;
  std::list<std::condition_variable> queue_;
};

class Scheduler {
 public:
  /// Sees each progress report, and returns whether the answer is still wanted.
  using Watcher = std::function<bool(const Progress&)>;

  /// `limits` has the memory for all jobs together, the threads and the time for each, and the token
  /// that stops them all. `long_jobs` may run at once.
  Scheduler(Control limits, int long_jobs);

  /// Adds the answer to `record`. Returns false, and leaves that alone, if the job needs the long lane.
  /// Both ways to run a job throw what it throws, and Interrupted when it is no longer wanted.
  [[nodiscard]] bool run_quickly(const Job& job, Json& record, const Watcher& watcher);
  /// Throws Refusal when the long lane is full.
  [[nodiscard]] Lane::Ticket admit(const Job& job);
  void run_long(const Job& job, Lane::Seat& seat, Json& record, const Watcher& watcher) const;

  [[nodiscard]] const Lane& long_lane() const noexcept { return long_lane_; }
  [[nodiscard]] const Control& long_limits() const noexcept { return long_limits_; }

 private:
  Control quick_limits_;
  Control long_limits_;
  Lane quick_lane_;
  Lane long_lane_;
};

}  // namespace inarow::app::serve
