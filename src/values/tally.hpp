// Counts the positions of a game by their values.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "values/halves.hpp"
#include "values/sweep.hpp"

namespace inarow::values {

/// Positions with no line: those that the mover loses, draws and wins.
using Tally = std::array<std::uint64_t, 3>;
/// By stones, from 0 to a full board.
using Tallies = std::vector<Tally>;

/// Each position is counted once for each of the task's symmetries, the identity among them, that leaves
/// it as it is. The wins are incomplete if they are skipped.
[[nodiscard]] Tallies tally(const Task& task, const SweepOptions& options, Wins wins, support::Work& work);

/// Splits the positions that are in play, by stones, by their values. The first of the `results` may have
/// skipped its wins. Throws CheckError if they do not add up, or differ.
[[nodiscard]] Tallies settle(std::span<const Tallies> results, std::span<const std::uint64_t> ongoing,
                             std::uint64_t symmetries);

}  // namespace inarow::values
