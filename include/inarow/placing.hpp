// A Solver for the games without gravity, by name. See solve.hpp.
#pragma once

#include "inarow/play.hpp"
#include "inarow/solve.hpp"

namespace inarow {

class PlacingSolver : public Solver {
 public:
  PlacingSolver(Size size, int connect) : Solver({.size = size, .connect = connect, .gravity = false}) {}
};

using PlacingSolution = Solution;

}  // namespace inarow
