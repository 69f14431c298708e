// The solver of a call, which the session keeps for the next one.
#pragma once

#include <optional>
#include <vector>

#include "inarow/solve.hpp"
#include "request/call.hpp"
#include "request/input/batch.hpp"

namespace inarow::request {

[[nodiscard]] Parameter no_book_parameter();

/// `own`, followed by the parameters that `solver_for` reads, but for `connect`.
[[nodiscard]] std::vector<Parameter> with_solver(std::vector<Parameter> own);

/// Lasts until the next call of this function. The question must set `uses_solver`.
[[nodiscard]] Solver& solver_for(Call& call, Size size);

/// A solver for each worker of a batch, all with one table.
class BatchSolvers {
 public:
  /// Lets the lines of `batch` be answered side by side.
  BatchSolvers(Call& call, Batch& batch);

  /// A drawn board has its own size. With a book, the solver says that it is the wrong one.
  [[nodiscard]] Solver& of(const BatchLine& line, Size size);

 private:
  Call* call_;
  Solver* first_;
  std::vector<std::optional<Solver>> siblings_;  ///< By worker.
};

}  // namespace inarow::request
