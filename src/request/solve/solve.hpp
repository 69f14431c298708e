// `solve` with a solver of the caller's, for inarow-mpi.
#pragma once

#include <functional>

#include "inarow/solve.hpp"
#include "request/question/question.hpp"

namespace inarow::request {

/// It may change the `limits` within which its solver is asked.
using SolverMaker = std::function<Solver(const SolverOptions& options, Control& limits)>;

/// `make` is called once the position is known to be sound, and not for a batch or a forecast.
[[nodiscard]] Question solve_question(const SolverMaker& make);

}  // namespace inarow::request
