// Two hosts on one machine: two network namespaces, joined by a veth pair and to nothing else.
#pragma once

#include <cstdint>
#include <string>

#include "harness/harness.hpp"
#include "mpirun.hpp"

namespace inarow::mpi {

/// The hosts, and every process on them, end with this object. It needs no privilege.
class TwoHosts {
 public:
  /// Skips the test where the system refuses the namespaces.
  TwoHosts();

  /// Even ranks run on the near host and odd ones on the far host. They talk by TCP alone.
  [[nodiscard]] Words on_ranks(int ranks, const Words& arguments) const;
  /// The bytes that the far host has sent to the near one.
  [[nodiscard]] std::uint64_t traffic() const;
  /// Sends SIGKILL to a rank of the last run.
  void kill_rank(int rank) const;
  [[nodiscard]] bool is_running(int rank) const;

 private:
  [[nodiscard]] Words on_near_host(const Words& command) const;
  [[nodiscard]] std::string id_of(int rank) const;

  harness::TemporaryFolder folder_;
  harness::Process holder_;  ///< Its child is the first process of the hosts.
  std::string holder_id_;
};

}  // namespace inarow::mpi
