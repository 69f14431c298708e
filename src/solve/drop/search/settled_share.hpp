// The progress of a long test, from the path that its search is on.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <span>

#include "solve/drop/search/observer.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::drop {

/// A proof tries all the moves of one side, and one of the other's. Which side that is stays open until the
/// end, so this takes the side with more of its moves refuted. Each move counts as much as its siblings.
[[nodiscard]] inline double settled_share(std::span<const Step> path) noexcept {
  std::array<double, 2> settled{0, 0};
  std::array<double, 2> weight{1, 1};
  for (const Step& step : path) {
    const auto side = static_cast<std::size_t>(step.count % 2);
    weight[side] /= step.moves;
    settled[side] += weight[side] * step.refuted;
  }
  return std::max(settled[0], settled[1]);
}

/// Shows each test that lasts as a stage of a Work.
class SettledShare {
 public:
  /// Null for none.
  void show_on(support::Work* work) noexcept { work_ = work; }
  void begin_test() noexcept { has_stage_ = false; }

  /// For any thread of the test.
  void pass(std::span<const Step> path) {
    if (work_ == nullptr) return;
    const std::lock_guard lock(mutex_);
    if (!has_stage_) {
      work_->stage(support::say("solving_test", "solving, this search"), steps);
      has_stage_ = true;
      shown_ = 0;
    }
    const std::uint64_t done = std::max(shown_, static_cast<std::uint64_t>(settled_share(path) * steps));
    work_->advance(done - shown_);
    shown_ = done;
  }

 private:
  static constexpr std::uint64_t steps = 10'000;

  std::mutex mutex_;
  support::Work* work_ = nullptr;
  bool has_stage_ = false;
  std::uint64_t shown_ = 0;
};

}  // namespace inarow::solve::drop
