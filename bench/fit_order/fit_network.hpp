// Fits the network by value iteration. No position is solved: the network plays itself, and learns for
// each move the ease that it finds by looking two moves further. Only the static proofs are true.
#pragma once

#include <cstdint>
#include <memory>
#include <ostream>
#include <span>

#include "solve/drop/ordering/network.hpp"

namespace inarow::fit {

/// Each size must fit 64 bits, and be at least 4x4. Reports its error to `log` ten times.
[[nodiscard]] std::unique_ptr<solve::drop::Network> fit_network(std::span<const Size> sizes,
                                                                std::uint64_t games, std::uint64_t seed,
                                                                std::ostream& log);

}  // namespace inarow::fit
