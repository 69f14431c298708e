// What a sweep will take, from a seeded sample of profiles and halves. It takes milliseconds.
#pragma once

#include "values/layout.hpp"
#include "values/task.hpp"

namespace inarow::values {

struct Forecast {
  double seconds = 0;       ///< On one core of the machine on which the model was fitted.
  double table_bytes = 0;   ///< What must be in memory, besides each thread's own.
  double thread_bytes = 0;
  double layer_bytes = 0;   ///< The largest layer, which may be on disk.
  double halves = 0;        ///< On the larger side.
};

/// The layout's lines must fit.
[[nodiscard]] Forecast forecast(const Task& task, Cut cut);

}  // namespace inarow::values
