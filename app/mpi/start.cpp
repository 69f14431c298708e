#include "app/mpi/start.hpp"

#include <mpi.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <thread>
#include <vector>

#include "app/cli/console.hpp"
#include "platform/machine.hpp"
#include "support/text/concat.hpp"

namespace inarow::mpi {
namespace {

int ask_mpi(int (*query)(MPI_Comm, int*), MPI_Comm ranks = MPI_COMM_WORLD) {
  int answer = 0;
  query(ranks, &answer);
  return answer;
}

// Rank 0's word to the others.
bool hear_from_first_rank(bool is_wanted) {
  int word = is_wanted ? 1 : 0;
  MPI_Bcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD);
  return word != 0;
}

// The cores that any rank on this machine may use. A cpuset or `taskset` leaves them fewer than it has.
std::uint64_t cores_of(MPI_Comm neighbours) {
  const std::vector<unsigned> own = platform::allowed_cores();
  int end = own.empty() ? 1 : static_cast<int>(own.back()) + 1;
  MPI_Allreduce(MPI_IN_PLACE, &end, 1, MPI_INT, MPI_MAX, neighbours);
  std::vector<int> is_allowed(static_cast<std::size_t>(end));
  for (const unsigned core : own) is_allowed[core] = 1;
  MPI_Allreduce(MPI_IN_PLACE, is_allowed.data(), end, MPI_INT, MPI_MAX, neighbours);
  return static_cast<std::uint64_t>(std::ranges::count(is_allowed, 1));
}

// By default, the ranks on one machine share its cores and its memory. A `ulimit` is each rank's own.
Control share_of_machine(Control control, bool may_use_threads) {
  MPI_Comm neighbours = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
  const auto ranks = static_cast<unsigned>(ask_mpi(MPI_Comm_size, neighbours));
  const std::uint64_t allowed = cores_of(neighbours);
  MPI_Comm_free(&neighbours);
  const auto share_of = [&, asked = control.threads](std::uint64_t cores) {
    cores = std::min(cores, platform::core_quota().value_or(cores));
    return asked != 0 ? asked : std::max(1U, static_cast<unsigned>(cores / ranks));
  };
  const unsigned wanted = share_of(std::thread::hardware_concurrency());
  const auto warn = [&](std::string_view warning) {
    if (wanted > 1 && ask_mpi(MPI_Comm_rank) == 0) cli::print_note(support::concat("warning: ", warning));
  };
  if (control.threads == 0) control.threads = std::min(share_of(allowed), available_threads());
  if (!may_use_threads) {
    control.threads = 1;
    warn("this MPI library allows one thread a rank");
  } else if (available_threads() == 1) {
    warn("the rank is bound to one core; give mpirun --bind-to none");
  }
  if (control.memory_bytes == 0) {
    control.memory_bytes =
        std::min(default_memory_bytes(), platform::free_memory().value_or(UINT64_MAX) / 5 * 4 / ranks);
  }
  return control;
}

}  // namespace

std::size_t own_rank() { return static_cast<std::size_t>(ask_mpi(MPI_Comm_rank)); }
std::size_t number_of_ranks() { return static_cast<std::size_t>(ask_mpi(MPI_Comm_size)); }

bool Start::await_call() { return hear_from_first_rank(false); }

Control Start::begin(const Control& limits) {
  if (own_rank() == 0) hear_from_first_rank(true);
  state_ = State::together;
  Control control = share_of_machine(limits, may_use_threads_);
  if (own_rank() != 0) control.on_progress = nullptr;
  return control;
}

void Start::end(int status) const {
  if (state_ == State::before && own_rank() == 0) {
    hear_from_first_rank(false);
  } else if (status != 0 && state_ != State::parted && number_of_ranks() > 1) {
    MPI_Abort(MPI_COMM_WORLD, status);  // The others may be waiting for this rank.
  }
}

}  // namespace inarow::mpi
