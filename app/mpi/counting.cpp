// `count`, with its table or its parts split among the ranks.
#include <mpi.h>

#include <algorithm>
#include <span>
#include <vector>

#include "app/mpi/questions.hpp"
#include "count/counter.hpp"
#include "count/plan.hpp"
#include "request/count/count.hpp"
#include "values/ranks.hpp"

namespace inarow::mpi {
namespace {

class MpiCluster final : public count::Cluster {
 public:
  [[nodiscard]] std::size_t rank() const override { return own_rank(); }
  [[nodiscard]] std::size_t size() const override { return number_of_ranks(); }

  void pass_along(std::size_t shift, std::span<const count::Word> out, std::span<count::Word> in) override {
    const int to = out.empty() ? MPI_PROC_NULL : static_cast<int>((rank() + shift) % size());
    const int from = in.empty() ? MPI_PROC_NULL : static_cast<int>((rank() + size() - shift) % size());
    MPI_Sendrecv(out.data(), static_cast<int>(out.size()), MPI_UINT64_T, to, 0, in.data(),
                 static_cast<int>(in.size()), MPI_UINT64_T, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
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

}  // namespace

request::Question count_on_ranks(Start& start) {
  request::Question question =
      request::count_question([&](const auto&... asked) { return count_together(start, asked...); },
                              [&](const auto&... asked) { return values_together(start, asked...); });
  question.examples = {
      "mpirun -n 4 --bind-to none inarow-mpi count --board 8x8 --by outcome --checkpoint state"};
  return question;
}

}  // namespace inarow::mpi
