// `solve`, with its hard tests shared among the ranks. solve/drop/ranks/member.hpp says how.
#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "app/mpi/questions.hpp"
#include "inarow/errors.hpp"
#include "platform/console/interrupts.hpp"
#include "request/call.hpp"
#include "request/solve/solve.hpp"
#include "solve/drop/engine.hpp"
#include "solve/drop/ranks/helper.hpp"

namespace inarow::mpi {
namespace {

using solve::drop::Ranks;

// Carries the letters. MPI's own waiting would take a core from the search, and would never return to let
// rank 0 save its checkpoint once another rank has died.
class Post {
 public:
  std::vector<std::string> exchange(const std::string& letter) {
    heed_interrupt();
    own_ = letter;
    own_size_ = static_cast<int>(letter.size());
    MPI_Iallgather(&own_size_, 1, MPI_INT, sizes_.data(), 1, MPI_INT, MPI_COMM_WORLD, &request_);
    await_request();
    std::exclusive_scan(sizes_.begin(), sizes_.end(), starts_.begin(), 0);
    all_.resize(static_cast<std::size_t>(starts_.back()) + static_cast<std::size_t>(sizes_.back()));
    MPI_Iallgatherv(own_.data(), own_size_, MPI_BYTE, all_.data(), sizes_.data(), starts_.data(), MPI_BYTE,
                    MPI_COMM_WORLD, &request_);
    await_request();
    std::vector<std::string> letters;
    letters.reserve(sizes_.size());
    for (std::size_t rank = 0; rank < sizes_.size(); ++rank)
      letters.emplace_back(all_, starts_[rank], sizes_[rank]);
    return letters;
  }

 private:
  // The signal then ends the process, with no further call to MPI.
  static void heed_interrupt() {
    if (platform::interrupt_token().stop_requested()) throw Interrupted();
  }

  void await_request() {
    using std::chrono::microseconds;
    const auto began = std::chrono::steady_clock::now();
    while (true) {
      // Each test takes the exchange one step on.
      for (int tests = 0, is_done = 0; tests < 8; ++tests) {
        MPI_Test(&request_, &is_done, MPI_STATUS_IGNORE);
        if (is_done != 0) return;
      }
      heed_interrupt();
      const auto waited = std::chrono::duration_cast<microseconds>(std::chrono::steady_clock::now() - began);
      std::this_thread::sleep_for(std::clamp(waited / 4, microseconds(200), microseconds(5000)));
    }
  }

  // These are members because MPI may still use them after an interrupt.
  MPI_Request request_ = MPI_REQUEST_NULL;
  std::string own_;
  int own_size_ = 0;
  std::string all_;
  std::vector<int> sizes_ = std::vector<int>(number_of_ranks());
  std::vector<int> starts_ = std::vector<int>(number_of_ranks());
};

struct Unshared {
  std::string_view option;
  std::string_view cause;
};

constexpr std::array<Unshared, 4> unshared{
    {{"batch", "the ranks share one position; split the lines among runs of inarow solve"},
     {"best", "it is for a batch, and the ranks share one position"},
     {"estimate", "a forecast is for one machine; ask inarow solve"},
     {"no-gravity", "that search takes one core; ask inarow solve"}}};

void refuse_unshared(const request::Arguments& arguments) {
  for (const auto& [option, cause] : unshared) {
    if (arguments.is_given(option))
      throw InputError(support::concat("--", option, " is not for inarow-mpi: ", cause));
  }
}

Solver leading_solver(Start& start, const Ranks& ranks, const SolverOptions& options, Control& limits) {
  if (ranks.size == 1) {
    limits = start.begin(limits);
    return Solver(options);
  }
  if (!start.may_use_threads())
    throw InputError("this MPI library allows one thread a rank, and ranks that solve together need two");
  auto engine = solve::drop::make_drop_engine(options);
  engine->lead(ranks);
  limits = start.begin(limits);
  return {options, std::move(engine)};
}

void answer_as_first(Start& start, const Ranks& ranks, request::Call& call) {
  refuse_unshared(call.arguments);
  const auto part = [&] {
    if (!start.is_together()) return;
    solve::drop::dismiss(ranks);
    start.part();
  };
  const auto make = [&](const SolverOptions& options, Control& limits) {
    return leading_solver(start, ranks, options, limits);
  };
  try {
    request::solve_question(make).answer(call);
  } catch (const LimitError&) {
    part();
    throw;
  }
  part();
}

void answer_as_helper(Start& start, const Ranks& ranks, const request::Call& call) {
  Control limits = start.begin(call.control);
  limits.time_limit.reset();  // Rank 0 keeps the time, so that the limit is reported once.
  try {
    solve::drop::help(ranks, limits);
  } catch (const Interrupted&) {
    // After its SIGTERM, mpirun waits a second before its SIGKILL, but only until any rank ends. Rank 0 needs
    // that time to save.
    std::this_thread::sleep_for(std::chrono::seconds(2));
    throw;
  }
}

}  // namespace

request::Question solve_on_ranks(Start& start) {
  request::Question question = request::solve_question(nullptr);
  for (const Unshared& each : unshared)
    std::ranges::find(question.parameters, each.option, &request::Parameter::name)->help = "Only for inarow";
  question.examples = {
      "mpirun -n 4 --bind-to none inarow-mpi solve --board 12x4 --weak --checkpoint state ''"};
  question.answer = [&start, post = std::make_shared<Post>()](request::Call& call) {
    const Ranks ranks{own_rank(), number_of_ranks(),
                      [&](const std::string& letter) { return post->exchange(letter); }};
    ranks.own == 0 ? answer_as_first(start, ranks, call) : answer_as_helper(start, ranks, call);
  };
  return question;
}

}  // namespace inarow::mpi
