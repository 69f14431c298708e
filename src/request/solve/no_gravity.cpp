#include "request/solve/no_gravity.hpp"

namespace inarow::request {

void refuse_options_of_gravity(const Arguments& arguments) {
  if (arguments.has("no-gravity")) arguments.refuse_beside("--no-gravity", {"book", "svg", "zero-based"});
}

PlacingSolver& PlacingSolvers::of(Size size) {
  call_->session.solver.reset();  // Its memory is this call's.
  if (!solver_ || solver_->rules().size != size)
    solver_ = PlacingSolver(size, call_->arguments.get<int>("connect"));
  return *solver_;
}

}  // namespace inarow::request
