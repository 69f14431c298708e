// Solves a board from full to empty, a layer of blocks at a time, and tallies the positions as it goes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "values/checkpoint.hpp"
#include "values/halves.hpp"
#include "values/task.hpp"

namespace inarow::values {

struct SweepOptions {
  Cut cut = Cut::middle;
  Wins wins = Wins::counted;
  /// Blocks go to disk rather than leave less memory than this, which the threads may yet need.
  std::uint64_t kept_free = 0;
  std::optional<std::filesystem::path> spill_folder{};
  /// Is shown each block that is made or reflected, on any thread.
  std::function<void(const Sides&, Profile, const Block&)> watch{};
};

/// Each position is counted once for each of the task's symmetries, the identity among them, that leaves
/// it as it is. The layout's lines must fit.
[[nodiscard]] Tallies sweep(const Task& task, const SweepOptions& options, Checkpoint& checkpoint, support::Work& work);

}  // namespace inarow::values
