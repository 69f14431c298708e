// Tells positions apart, whatever the order of their moves.
#pragma once

#include <cstdint>
#include <string>

#include "inarow/board.hpp"

namespace inarow::play {

/// Which images of a board count as the same. With gravity, the mirror image is the only one.
enum class Likeness : std::uint8_t { none, mirror, symmetry };

/// Equal for two games of one size only if their boards are alike. Two bits a cell.
[[nodiscard]] std::string position_key(const Game& game, Likeness likeness);

/// About what a key takes in a std::set.
inline constexpr std::uint64_t bytes_per_key = 96;

}  // namespace inarow::play
