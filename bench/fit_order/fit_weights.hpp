// Fits the weights of the linear order to the size of real searches, by simultaneous perturbation (SPSA).
// Each step nudges every weight up or down, solves one random position that way and the opposite way, and
// moves towards the cheaper.
#pragma once

#include <cstdint>
#include <ostream>
#include <span>

#include "solve/drop/ordering/weights.hpp"

namespace inarow::fit {

/// Starts from the library's weights. Tells `log` how the result compares with them on other positions.
[[nodiscard]] solve::drop::OrderModel fit_weights(std::span<const Size> sizes, std::uint64_t steps,
                                                  std::uint64_t seed, std::ostream& log);

/// As src/solve/drop/ordering/weights.hpp holds them.
void print_weights(const solve::drop::OrderModel& model, std::ostream& out);

}  // namespace inarow::fit
