// What a sweep will take, from a seeded sample of spines, profiles and halves. It takes milliseconds.
#pragma once

#include <algorithm>
#include <cstdint>

#include "values/layout.hpp"
#include "values/task.hpp"

namespace inarow::values {

struct Forecast {
  double seconds = 0;        ///< On one core of the machine on which the model was fitted.
  double working_bytes = 0;  ///< What solving one part holds in memory, besides each thread's own.
  double thread_bytes = 0;
  double waiting_bytes = 0;  ///< The solved parts that wait meanwhile, which may be on disk.
  double halves = 0;         ///< On the larger side, beside all spines.

  [[nodiscard]] double least_bytes() const noexcept { return working_bytes + thread_bytes; }
};

[[nodiscard]] inline std::uint64_t whole_bytes(double bytes) noexcept {
  return static_cast<std::uint64_t>(std::min(bytes, 1e19));
}

/// The layout's lines must fit.
[[nodiscard]] Forecast forecast(const Task& task, Cut cut);

}  // namespace inarow::values
