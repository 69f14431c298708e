// One rank's part in a test that all ranks search.
//
// They work as the threads of one search do (search/search.hpp), but each has a table of its own. In every
// round, a rank tells the others its costliest new results, which go into their tables, and where its threads
// are, which they take as busy marks. The first answer ends the test. A result is a fact about the game, so a
// late or a dropped one costs only time.
//
// The search has a thread of its own, and never waits for a round.
#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "solve/drop/ranks/letter.hpp"
#include "solve/drop/search/kernel.hpp"
#include "solve/drop/stored/journal.hpp"

namespace inarow::solve::drop {

/// The most results in one round, of all ranks together. Each rank must store them all.
inline constexpr std::size_t results_per_round = 8192;

class Member {
 public:
  /// `journal` is told what the others settle, unless it is null.
  Member(Ranks ranks, Kernel& kernel, Journal* journal);

  [[nodiscard]] const Ranks& ranks() const noexcept { return ranks_; }
  /// A result for the next round. For any thread.
  void tell(const Result& result);
  /// Searches until a rank has the answer, and returns that, or until rank 0 stops. What ends this rank's
  /// search is thrown: by rank 0 once the others have stopped, and by those at once.
  Bounds search(const Letter::Head& test, support::Work& work);

 private:
  [[nodiscard]] std::vector<Result> take_news();
  void keep_costliest();
  /// Returns rank 0's head, with the answers of all.
  Letter::Head round(const Letter::Head& own);

  Ranks ranks_;
  Kernel* kernel_;
  Journal* journal_;
  std::size_t most_news_;
  std::mutex mutex_;
  std::vector<Result> news_;
};

}  // namespace inarow::solve::drop
