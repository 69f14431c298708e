// The words that both engines and their callers share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <limits>

#include "inarow/score.hpp"

namespace inarow::solve {

/// Below every score.
inline constexpr int no_bound = -127;

/// What is known of a score.
struct Bounds {
  int lower = no_bound;
  int upper = -no_bound;

  /// What a search for a score of `wanted` or more has proved by returning `found`.
  [[nodiscard]] static constexpr Bounds proved_by(int found, int wanted) noexcept {
    return found >= wanted ? Bounds{.lower = found} : Bounds{.upper = found};
  }
  [[nodiscard]] constexpr Bounds with(Bounds other) const noexcept {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }
  [[nodiscard]] constexpr bool is_exact() const noexcept { return lower == upper; }
  [[nodiscard]] constexpr bool has_sign() const noexcept { return lower > 0 || upper < 0 || is_exact(); }
  [[nodiscard]] constexpr bool settles(int wanted) const noexcept {
    return lower >= wanted || upper < wanted;
  }
  /// The score or its sign, which must be known.
  [[nodiscard]] constexpr int value(Strength strength) const noexcept {
    return strength == Strength::exact ? lower : static_cast<int>(lower > 0) - static_cast<int>(upper < 0);
  }

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// As a number of positions: no limit.
inline constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

/// A search has done the work that `stop_after` gave it.
class NodesSpent : public std::exception {};

/// The `only` engine of a Work may use all its threads. Otherwise siblings keep each to its own thread, as
/// inside `Work::parallel_for`, and the `first` to enter is charged for the memory that they share.
enum class Seat : std::uint8_t { only, first, further };

}  // namespace inarow::solve
