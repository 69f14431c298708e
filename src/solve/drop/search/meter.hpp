// Counts one thread's work, and says when it must look up from it: at a limit, or for the table to grow.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solve/drop/search/team.hpp"

namespace inarow::solve::drop {

template <class Geometry>
class Meter {
 public:
  explicit Meter(Team<Geometry>& team) noexcept : team_(team) {}

  [[nodiscard]] INAROW_KERNEL_INLINE std::uint64_t nodes() const noexcept { return nodes_; }
  [[nodiscard]] std::uint64_t effort() const noexcept { return nodes_ + (nodes_per_forecast * forecasts_); }

  /// Of a run that pauses after `budget` positions.
  void begin(std::uint64_t budget) noexcept {
    pause_at_ = nodes_ + std::min(budget, never - nodes_);
    give_up_at_ = effort() + std::min(team_.allowance, never - effort());
    check_at_ = std::min(check_at_, pause_at_);
  }

  /// Returns whether it is time to ask `must_pause`.
  [[nodiscard]] INAROW_KERNEL_INLINE bool count_node() noexcept { return ++nodes_ >= check_at_; }

  /// One position near the root of a wide board may look ahead to hundreds of thousands of moves.
  void count_forecast() {
    if (++forecasts_ % (nodes_per_poll / nodes_per_forecast) != 0) return;
    team_.poll();
    if (effort() >= give_up_at_) throw NodesSpent();
    // Others may be waiting for this thread.
    if (team_.several_threads || team_.shared.wants_pause()) check_at_ = poll_at_ = 0;
  }

  /// Throws at a limit of the team's Work. Now and then, it tells the observer the `path()`.
  template <class Path>
  [[nodiscard]] bool must_pause(const Path& path) {
    check_at_ = std::min(nodes_ + nodes_per_check, pause_at_);
    const bool spent = nodes_ >= pause_at_ || effort() >= give_up_at_;
    if (nodes_ < poll_at_) return spent;
    poll_at_ = nodes_ + nodes_per_poll;
    report_nodes();
    team_.poll();
    if (++polls_ % polls_per_path == 0 && team_.observer != nullptr) team_.observer->passing(path());
    return spent || team_.shared.wants_pause();
  }

  /// The table grows by these.
  void report_nodes() noexcept {
    team_.shared.add_nodes(nodes_ - reported_);
    reported_ = nodes_;
  }

 private:
  static constexpr std::uint64_t nodes_per_check = 128;
  static constexpr std::uint64_t nodes_per_poll = 2048;
  static constexpr std::uint64_t polls_per_path = 32;
  /// A move that the judge looks ahead to costs about as much as so many positions.
  static constexpr std::uint64_t nodes_per_forecast = 4;

  Team<Geometry>& team_;
  std::uint64_t nodes_ = 0;
  std::uint64_t polls_ = 0;
  std::uint64_t forecasts_ = 0;
  std::uint64_t reported_ = 0;
  std::uint64_t check_at_ = nodes_per_check;
  std::uint64_t poll_at_ = nodes_per_poll;
  std::uint64_t pause_at_ = never;
  std::uint64_t give_up_at_ = never;
};

}  // namespace inarow::solve::drop
