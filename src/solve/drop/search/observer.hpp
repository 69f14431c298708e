// What a long search tells of itself, and how it is set back on its way.
#pragma once

#include <cstdint>
#include <span>

#include "solve/drop/board/bit_layout.hpp"

namespace inarow::solve::drop {

/// A position that took some work to settle.
struct Result {
  Bitboard key = 0;  ///< Of the position, or of its mirror image.
  Bounds bounds{};
  std::uint64_t nodes = 0;
};

/// A position on the way from the root to where the search is.
struct Step {
  Bitboard child = 0;  ///< The key of the position after the move that is being tried.
  int count = 0;       ///< Its own stones.
  int wanted = 0;
  int moves = 0;    ///< Those that do not lose at once.
  int refuted = 0;  ///< Of those.
};

/// Says that some thread is in a position. Only `BusyMarks` can read it.
struct Mark {
  std::uint32_t slot = 0;
  std::uint32_t value = 0;
};

/// Any thread of the search may call it, and several at once.
class Observer {
 public:
  Observer() = default;
  virtual ~Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;

  virtual void settled(const Result& result) = 0;
  /// Called many times a second. It may throw, to end the search.
  virtual void passing(std::span<const Step> path) = 0;
};

}  // namespace inarow::solve::drop
