// inarow-mpi: `count`, with its table or its parts split among the ranks that mpirun starts.
//
// Rank 0 reads the command line first and alone, so that help and mistakes are printed once.
#include <mpi.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "app/cli/console.hpp"
#include "app/cli/program.hpp"
#include "count/counter.hpp"
#include "count/plan.hpp"
#include "platform/machine.hpp"
#include "request/count/count.hpp"
#include "support/text/concat.hpp"
#include "values/ranks.hpp"

namespace inarow::mpi {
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

// Calls the other ranks in, once the question is known to be sound.
class Start {
 public:
  explicit Start(bool may_use_threads) : may_use_threads_(may_use_threads) {}

  [[nodiscard]] bool has_begun() const noexcept { return has_begun_; }
  // Returns this rank's limits.
  Control begin(const Control& limits) {
    const bool is_first = ask_mpi(MPI_Comm_rank) == 0;
    if (is_first) hear_from_first_rank(counting_began);
    has_begun_ = true;
    Control control = share_of_machine(limits, may_use_threads_);
    if (!is_first) control.on_progress = nullptr;
    return control;
  }

 private:
  bool may_use_threads_;
  bool has_begun_ = false;
};

// Only rank 0 gets the rows.
std::vector<CountRow> count_together(Start& start, const CountQuestion& question,
                                     const std::vector<Breakdown>& by, const Control& limits,
                                     const CountOptions& options) {
  support::Work planning(limits);
  static_cast<void>(count::Plan(question, by, &planning));
  MpiCluster cluster;
  const std::vector<CountRow> rows =
      count::count_rows(question, by, start.begin(limits), options, {.cluster = &cluster});
  return cluster.rank() == 0 ? rows : std::vector<CountRow>();
}

// MPI counts the words of a message in an int.
template <class Item, class Pass>
void in_messages(std::span<Item> words, const Pass& pass) {
  constexpr std::size_t most_words = std::size_t{1} << 27U;
  for (std::size_t first = 0; first < words.size(); first += most_words)
    pass(&words[first], static_cast<int>(std::min(most_words, words.size() - first)));
}

// Rank 0 answers alone what no sweep can.
std::vector<ValueRow> values_together(Start& start, const CountQuestion& question, const Control& limits,
                                      const ValueOptions& options) {
  const MpiCluster cluster;
  if (cluster.size() == 1 || !values::can_share(question, options.count))
    return count_values(question, limits, options);
  const auto send = [](std::size_t rank, std::span<const values::Word> words) {
    in_messages(words, [&](const values::Word* first, int count) {
      MPI_Send(first, count, MPI_UINT64_T, static_cast<int>(rank), 0, MPI_COMM_WORLD);
    });
  };
  const auto receive = [](std::size_t rank, std::span<values::Word> words) {
    in_messages(words, [&](values::Word* first, int count) {
      MPI_Recv(first, count, MPI_UINT64_T, static_cast<int>(rank), 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    });
  };
  return values::count_on_ranks(question, start.begin(limits), options.count,
                                {cluster.rank(), cluster.size(), send, receive});
}

int run_rank(std::vector<std::string> words, bool may_use_threads) {
  const bool is_first = ask_mpi(MPI_Comm_rank) == 0;
  if (!is_first && hear_from_first_rank(0) != counting_began) return 0;
  Start start(may_use_threads);
  request::Question question =
      request::count_question([&](const auto&... asked) { return count_together(start, asked...); },
                              [&](const auto&... asked) { return values_together(start, asked...); });
  question.examples = {
      "mpirun -n 4 --bind-to none inarow-mpi count --board 8x8 --by outcome --checkpoint state"};
  // There is only one command, so its name may be left out.
  if (!words.empty() && words[0].starts_with("--") && words[0] != "--help" && words[0] != "--version" &&
      words[0] != "--man-page")
    words.emplace(words.begin(), "count");
  const int status = cli::run_program("inarow-mpi", {question}, std::move(words));
  if (!start.has_begun() && is_first) {
    hear_from_first_rank(status);
  } else if (status != 0 && ask_mpi(MPI_Comm_size) > 1) {
    MPI_Abort(MPI_COMM_WORLD, status);  // The others may be waiting for this rank.
  }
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
