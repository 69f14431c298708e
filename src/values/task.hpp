// What the engine is asked, and what it finds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "inarow/board.hpp"
#include "values/layout.hpp"
#include "values/tally.hpp"

namespace inarow::values {

/// Which boards count as one.
enum class Alike : std::uint8_t { none, mirrored, upside_down, symmetric };

struct Task {
  Rules rules{};
  Alike alike = Alike::none;
  /// The positions with so many stones are counted. All fuller ones are solved.
  std::size_t least_stones = 0;
  std::size_t most_stones = 0;

  [[nodiscard]] std::string describe() const;
  /// All that make boards alike, but the identity.
  [[nodiscard]] std::vector<Symmetry> symmetries(const Layout& layout) const;
};

/// By stones, from 0 to a full board.
using Tallies = std::vector<Tally>;

}  // namespace inarow::values
