// The solver of a call, which the session keeps for the next one.
#pragma once

#include <optional>
#include <vector>

#include "inarow/solve.hpp"
#include "request/call.hpp"
#include "request/input/batch.hpp"

namespace inarow::request {

[[nodiscard]] Parameter no_book_parameter();

/// `own`, followed by the parameters that `solver_for` reads.
[[nodiscard]] std::vector<Parameter> with_solver(std::vector<Parameter> own);

/// Those that the options give, for a question that reads no position.
[[nodiscard]] Rules rules_of(Call& call);
/// With --no-gravity, throws ParameterError for an option that only the drop game has.
void refuse_options_of_gravity(const Arguments& arguments);

[[nodiscard]] SolverOptions solver_options(const Call& call, const Rules& rules);
/// Lasts until the next call of this function. The question must set `uses_solver`.
[[nodiscard]] Solver& solver_for(Call& call, const Rules& rules);

/// The solvers for the lines of a batch. With gravity, each worker has one, and all share a table.
class BatchSolvers {
 public:
  /// `parallel`: the lines may be answered side by side, where the solvers gain by it.
  BatchSolvers(Call& call, Batch& batch, bool parallel);

  /// A line may have rules of its own. With a book, the solver says that they are the wrong ones.
  [[nodiscard]] Solver& of(const BatchLine& line, const Rules& rules);
  /// What the answers were drawn from. Ask after the batch.
  [[nodiscard]] Sources take_sources();

 private:
  Call* call_;
  Solver* first_;
  std::vector<std::optional<Solver>> siblings_;  ///< By worker.
  Sources sources_;                              ///< Of the solvers that have gone.
};

}  // namespace inarow::request
