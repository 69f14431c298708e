// How the ranks begin and end together.
//
// Rank 0 reads the command line first and alone, so that help and mistakes are printed once.
#pragma once

#include <cstddef>
#include <cstdint>

#include "inarow/control.hpp"

namespace inarow::mpi {

[[nodiscard]] std::size_t own_rank();
[[nodiscard]] std::size_t number_of_ranks();

class Start {
 public:
  explicit Start(bool may_use_threads) : may_use_threads_(may_use_threads) {}

  /// For every rank but the first. False if that has ended without them.
  [[nodiscard]] static bool await_call();
  /// Every rank calls it, and the first only once the question is known to be sound. Returns this rank's
  /// limits.
  [[nodiscard]] Control begin(const Control& limits);
  /// From now on, no rank waits for this one.
  void part() noexcept { state_ = State::parted; }
  /// Leaves no rank waiting for this one, which is about to exit with `status`.
  void end(int status) const;

  [[nodiscard]] bool may_use_threads() const noexcept { return may_use_threads_; }
  [[nodiscard]] bool is_together() const noexcept { return state_ == State::together; }

 private:
  enum class State : std::uint8_t { before, together, parted };

  bool may_use_threads_;
  State state_ = State::before;
};

}  // namespace inarow::mpi
