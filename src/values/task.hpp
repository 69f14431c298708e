// What a sweep is asked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "inarow/board.hpp"
#include "values/block.hpp"
#include "values/layout.hpp"

namespace inarow::values {

/// Which boards count as one.
enum class Alike : std::uint8_t { none, mirrored, upside_down, symmetric };

struct Task {
  Rules rules{};
  Alike alike = Alike::none;
  /// The positions with so many stones are surveyed. All fuller ones are solved.
  std::size_t least_stones = 0;
  std::size_t most_stones = 0;
  bool is_exact = false;  ///< Whether values are scores, and not just their signs.

  [[nodiscard]] Scale scale() const noexcept {
    return {static_cast<std::size_t>(rules.size.cells()), is_exact};
  }
  [[nodiscard]] std::string describe() const;
  /// All that make boards alike, but the identity.
  [[nodiscard]] std::vector<Symmetry> symmetries(const Layout& layout) const;
};

}  // namespace inarow::values
