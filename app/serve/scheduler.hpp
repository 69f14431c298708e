// Shares the machine among requests, so that heavy questions never hold up light ones.
//
// Nobody can tell a heavy question by looking at it. So each is first tried in the quick lane, with one
// thread, little memory and about a tenth of a second. One that needs more starts again in the long
// lane, or is refused at once if that is full. Every seat of a lane has a fixed share of the memory,
// and only a long job has one of the disk.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "request/api.hpp"

namespace inarow::serve {

struct Job {
  /// Jobs with the same game like the same seat, whose solver knows that game. Empty if it needs no solver.
  std::string game{};
  std::function<request::ApiAnswer(const Control&, request::Session&)> run{};
};

/// A fixed number of seats, given out in the order of asking.
class Lane {
 public:
  struct Seat {
    bool taken = false;
    std::string game{};          ///< That of the last job.
    request::Session session{};  ///< Its solver's table is within the seat's share.
  };
  /// The seat is free again when the last copy ends.
  using Ticket = std::shared_ptr<Seat>;

  Lane(int seats, const SolverOptions& offered);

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

  /// `limits` has the memory and the disk for all jobs together, the threads and the time for each, and the
  /// token that stops them all. `long_jobs` may run at once.
  Scheduler(Control limits, int long_jobs, const SolverOptions& offered = {});

  /// Nothing if the job needs the long lane.
  /// Both ways to run a job throw what it throws, and Interrupted when it is no longer wanted.
  [[nodiscard]] std::optional<request::ApiAnswer> run_quickly(const Job& job, const Watcher& watcher);
  /// Throws Refusal when the long lane is full.
  [[nodiscard]] Lane::Ticket admit(const Job& job);
  request::ApiAnswer run_long(const Job& job, Lane::Seat& seat, const Watcher& watcher) const;

  [[nodiscard]] const Lane& long_lane() const noexcept { return long_lane_; }
  [[nodiscard]] const Control& long_limits() const noexcept { return long_limits_; }

 private:
  Control quick_limits_;
  Control long_limits_;
  Lane quick_lane_;
  Lane long_lane_;
};

}  // namespace inarow::serve
