#include "request/solve/no_gravity.hpp"

namespace inarow::request {

void refuse_options_of_gravity(const Arguments& arguments) {
  if (!arguments.has("no-gravity")) return;
  for (const std::string_view name : {"book", "svg", "zero-based"}) {
    if (!arguments.is_given(name)) continue;
    throw ParameterError(arguments.parameter(name),
                         support::say("not_with", "does not go with {}", "--no-gravity"));
  }
}

PlacingSolver& PlacingSolvers::of(Size size) {
  call_->session.solver.reset();  // Its memory is this call's.
  if (!solver_ || solver_->rules().size != size)
    solver_ = PlacingSolver(size, call_->arguments.get<int>("connect"));
  return *solver_;
}

}  // namespace inarow::request
