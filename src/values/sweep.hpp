// Solves every board of a game: the parts from the tallest spines down, and each part from full to empty.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>

#include "inarow/count.hpp"
#include "values/survey.hpp"
#include "values/task.hpp"

namespace inarow::values {

/// The processes that share a sweep. Each has some of the spines, and rank 0 ends with all the findings.
struct Ranks {
  std::size_t own = 0;
  std::size_t count = 1;
  std::function<void(std::size_t rank, std::span<const Word>)> send{};
  std::function<void(std::size_t rank, std::span<Word>)> receive{};
};

struct SweepOptions {
  Cut cut{};
  CountOptions count{};  ///< For its folders and warnings.
  Ranks ranks{};
  std::chrono::milliseconds between_saves = std::chrono::seconds(30);  ///< With 0, every part is saved.
  /// What solving one part is expected to take. Waiting parts go to disk rather than leave less memory.
  std::uint64_t working_bytes = 0;
  bool is_second = false;  ///< Of a double check.
};

/// Surveys the blocks with the task's numbers of stones. The layout's lines must fit.
[[nodiscard]] Findings sweep(const Task& task, const SweepOptions& options, const Surveyor& surveyor,
                             support::Work& work);

}  // namespace inarow::values
