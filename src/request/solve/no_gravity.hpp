// What the questions about perfect play share when they are asked without gravity.
#pragma once

#include <optional>

#include "inarow/placing.hpp"
#include "request/call.hpp"

namespace inarow::request {

/// With --no-gravity, throws ParameterError for an option that only the drop game has.
void refuse_options_of_gravity(const Arguments& arguments);

/// The solver of one call, which is kept while its positions have one size.
class PlacingSolvers {
 public:
  explicit PlacingSolvers(Call& call) : call_(&call) {}

  [[nodiscard]] PlacingSolver& of(Size size);

 private:
  Call* call_;
  std::optional<PlacingSolver> solver_;
};

}  // namespace inarow::request
