// Command lines that start inarow-mpi.
#pragma once

#include <string>
#include <vector>

#include "harness/harness.hpp"

namespace inarow::mpi {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// All but the means of transport and the program.
inline Words mpirun(int ranks) {
  return Words{"mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"} +
         Words{"--mca", "pml", "ob1", "-n", std::to_string(ranks)};
}

/// The ranks talk through shared memory, and the launcher over loopback alone.
inline Words on_ranks(int ranks, const Words& arguments) {
  return mpirun(ranks) + Words{"--mca", "btl", "^tcp,openib,ofi,uct", "--mca", "oob_tcp_if_include", "lo"} +
         Words{harness::program_path("inarow-mpi")} + arguments;
}

}  // namespace inarow::mpi
