// inarow-mpi: `count`, with its table split among the ranks that mpirun starts.
//
// Rank 0 reads the command line first and alone, so that help and mistakes are printed once.
#include <mpi.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <thread>
#include <vector>

#include "app/count/commands.hpp"
#include "count/counter.hpp"
#include "count/plan.hpp"

namespace inarow::app {
namespace {

constexpr int counting_began = -1;

int ask_mpi(int (*query)(MPI_Comm, int*), MPI_Comm ranks = MPI_COMM_WORLD) {
  int answer = 0;
  query(ranks, &answer);
  return answer;
}

class MpiCluster final : public count::Cluster {
 public:
  [[nodiscard]] std::size_t rank() const override { return static_cast<std::size_t>(ask_mpi(MPI_Comm_rank)); }
  [[nodiscard]] std::size_t size() const override { return static_cast<std::size_t>(ask_mpi(MPI_Comm_size)); }

  void pass_along(std::size_t shift, std::span<const count::Word> out, std::span<count::Word> in) override {
    const int to = out.empty() ? MPI_PROC_NULL : static_cast<int>((rank() + shift) % size());
    const int from = in.empty() ? MPI_PROC_NULL : static_cast<int>((rank() + size() - shift) % size());
    MPI_Sendrecv(out.data(), static_cast<int>(out.size()), MPI_UINT64_T, to, 0, in.data(),
                 static_cast<int>(in.size()), MPI_UINT64_T, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
};

// Rank 0's word to the others: `counting_began`, or the status with which it ended before that.
int hear_from_first_rank(int word) {
  MPI_Bcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD);
  return word;
}

// By default, the ranks on one machine share its cores and its memory.
Control share_of_machine(Control control) {
  MPI_Comm neighbours = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
  const auto ranks = static_cast<unsigned>(ask_mpi(MPI_Comm_size, neighbours));
  MPI_Comm_free(&neighbours);
  if (control.threads == 0)
    control.threads = std::clamp(std::thread::hardware_concurrency() / ranks, 1U, available_threads());
  if (control.memory_bytes == 0) control.memory_bytes = default_memory_bytes() / ranks;
  return control;
}

Status run_shared_count(Invocation& invocation, bool& has_begun) {
  const CountRequest request = read_count_request(invocation);
  support::Work planning(invocation.control());
  static_cast<void>(count::Plan(request.question, request.by, &planning));
  MpiCluster cluster;
  if (cluster.rank() == 0) hear_from_first_rank(counting_began);
  has_begun = true;
  Control control = share_of_machine(invocation.control());
  if (cluster.rank() != 0) control.on_progress = nullptr;
  const std::vector<CountRow> rows =
      count::count_rows(request.question, request.by, control, request.options, {.cluster = &cluster});
  if (cluster.rank() == 0) write_counts(invocation, request, rows);
  return Status::answered;
}

int run_rank(int argc, const char* const* argv) {
  const bool is_first = ask_mpi(MPI_Comm_rank) == 0;
  if (!is_first && hear_from_first_rank(0) != counting_began) return 0;
  Command command = count_command();
  bool has_begun = false;
  command.run = [&](Invocation& invocation) { return run_shared_count(invocation, has_begun); };
  command.examples = {"mpirun -n 4 inarow-mpi count --board 8x8 --by outcome --checkpoint state"};
  std::erase_if(command.options, [](const Option& option) { return option.name == "--estimate"; });
  // There is only one command, so its name may be left out.
  if (argc > 1 && std::string_view(argv[1]).starts_with("--") && argv[1] != std::string_view("--help"))
    command.name = "";
  const int status = run_program("inarow-mpi", {command}, argc, argv);
  if (!has_begun && is_first) {
    hear_from_first_rank(status);
  } else if (status != 0 && ask_mpi(MPI_Comm_size) > 1) {
    MPI_Abort(MPI_COMM_WORLD, status);  // The others may be waiting for this rank.
  }
  return status;
}

}  // namespace
}  // namespace inarow::app

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  const int status = inarow::app::run_rank(argc, argv);
  MPI_Finalize();
  return status;
}
