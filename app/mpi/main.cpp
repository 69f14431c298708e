// inarow-mpi: `count` and `solve`, shared among the ranks that mpirun starts.
#include <mpi.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "app/cli/program.hpp"
#include "app/mpi/questions.hpp"

namespace inarow::mpi {
namespace {

int run_rank(std::vector<std::string> words, bool may_use_threads) {
  if (own_rank() != 0 && !Start::await_call()) return 0;
  // Options without a command are those of `count`.
  if (!words.empty() && words[0].starts_with("--") && words[0] != "--help" && words[0] != "--version" &&
      words[0] != "--man-page")
    words.emplace(words.begin(), "count");
  Start start(may_use_threads);
  const int status =
      cli::run_program("inarow-mpi", {count_on_ranks(start), solve_on_ranks(start)}, std::move(words));
  start.end(status);
  return status;
}

}  // namespace
}  // namespace inarow::mpi

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  const int status =
      inarow::mpi::run_rank({argv + std::min(argc, 1), argv + argc}, provided >= MPI_THREAD_FUNNELED);
  MPI_Finalize();
  return status;
}
