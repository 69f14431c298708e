// The sweeps that answer a question, and whether they fit.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "inarow/count.hpp"
#include "inarow/errors.hpp"
#include "support/work/work.hpp"
#include "values/forecast.hpp"
#include "values/task.hpp"

namespace inarow::values {

class Plan {
 public:
  /// Why no sweep can answer a question that makes sense, if none can.
  [[nodiscard]] static std::optional<Message> obstacle(const CountQuestion& question, const CountOptions& options);

  /// There must be no obstacle.
  Plan(const CountQuestion& question, CountOptions options);

  [[nodiscard]] const Task& task() const noexcept { return task_; }
  /// The time of all the sweeps, and the memory of the largest.
  [[nodiscard]] const Forecast& forecast() const noexcept { return forecast_; }
  /// The error with which to refuse sweeps that fit neither the memory nor the disk.
  [[nodiscard]] std::optional<LimitError> refusal(const support::Work& work) const;

  /// Takes the number of positions that are still in play, by stones, and splits each by its value.
  /// Throws CheckError if they do not add up, or if two cuts differ.
  [[nodiscard]] Tallies run(std::span<const std::uint64_t> ongoing, support::Work& work,
                            std::chrono::milliseconds between_saves = std::chrono::seconds(30)) const;

 private:
  Task task_;
  CountOptions options_;
  std::vector<Cut> cuts_;
  Forecast forecast_;
};

}  // namespace inarow::values
