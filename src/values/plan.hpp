// The sweeps that do a task, and whether they fit.
#pragma once

#include <optional>
#include <vector>

#include "inarow/count.hpp"
#include "inarow/errors.hpp"
#include "support/work/work.hpp"
#include "values/forecast.hpp"
#include "values/sweep.hpp"

namespace inarow::values {

/// The cuts near the middle that a sweep can take. None if the board is too large.
[[nodiscard]] std::vector<Cut> cuts_of(const Rules& rules);

class Plan {
 public:
  /// Takes the cut that is forecast to be quickest, and for a double check the next too. There must be so
  /// many.
  Plan(const Task& task, const CountOptions& options, const support::Work& work, const Ranks& ranks = {});

  [[nodiscard]] const Task& task() const noexcept { return task_; }
  [[nodiscard]] const std::vector<SweepOptions>& sweeps() const noexcept { return sweeps_; }
  /// The time of all the sweeps, and the memory of the largest.
  [[nodiscard]] const Forecast& forecast() const noexcept { return forecast_; }
  /// The error with which to refuse sweeps that do not fit the memory and the disk.
  [[nodiscard]] std::optional<LimitError> refusal(const support::Work& work) const;
  /// The limits of the sweeps within `work`, with no more threads than have room.
  [[nodiscard]] Control control(support::Work& work) const;

 private:
  Task task_;
  std::vector<SweepOptions> sweeps_;
  Forecast forecast_;
};

}  // namespace inarow::values
