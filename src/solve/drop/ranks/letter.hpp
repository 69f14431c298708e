// What the processes of one solve, its ranks, tell each other. They talk in rounds: each sends one letter,
// and gets everyone's. So all know the same, and no queue can grow.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "solve/drop/search/observer.hpp"

namespace inarow::solve::drop {

/// The caller's way to the other ranks. The library knows nothing of MPI.
struct Ranks {
  std::size_t own = 0;
  std::size_t size = 1;
  /// Waits until every rank has called it, and returns their bytes by rank. It is called only by the thread
  /// that asks the solver, or that calls `help`. It may throw, to end the solve.
  std::function<std::vector<std::string>(const std::string&)> exchange{};
  /// Between two rounds of a test.
  std::chrono::microseconds pause{4000};
  /// They are quicker on one rank. This is for checking the sharing on small boards.
  bool shares_easy_tests = false;
};

/// What rank 0 wants of the others.
enum class Order : std::uint8_t {
  none,
  resume,  ///< Keep these results of the checkpoint.
  search,  ///< Begin this test, or go on with it.
  stop,    ///< Leave the test unsettled.
  leave,   ///< There will be no more.
};

struct Letter {
  struct Head {
    Order order = Order::none;
    Size size{};
    int connect = 0;
    BitPosition position{};
    int wanted = 0;
    Bounds answer{};  ///< What the sender has proved of the test.
  };

  Head head{};
  std::vector<Result> results{};
  std::vector<Mark> marks{};
};

/// One round. Throws InputError if the ranks are of different versions, whose keys may differ in meaning.
[[nodiscard]] std::vector<Letter> exchange_letters(const Ranks& ranks, const Letter& own);

}  // namespace inarow::solve::drop
