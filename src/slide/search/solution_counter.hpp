// Remembers how many shortest solutions pass through each state, so that they are counted, not listed.
#pragma once

#include <cstdint>
#include <deque>

#include "inarow/big_count.hpp"
#include "slide/search/state_map.hpp"

namespace inarow::slide {

class SolutionCounter {
 public:
  explicit SolutionCounter(support::Work& work) : work_(&work), charge_(work), numbers_(work) {}

  /// The solutions of a board whose distance is `moves`, at least 1. `leads_on(state, left)` says
  /// whether a state that can be no nearer than `left` moves is exactly that far.
  template <class LeadsOn>
  BigCount count(const Geometry& geometry, const Start& start, int moves, const LeadsOn& leads_on) {
    BigCount total;
    for (const Colour colour : both_colours) {
      if (start.allows(colour)) total += count(geometry, state_of(start.stones, colour), moves, leads_on);
    }
    return total;
  }

 private:
  template <class LeadsOn>
  const BigCount& count(const Geometry& geometry, State state, int moves, const LeadsOn& leads_on) {
    if (moves == 0) return one_;
    if (const std::uint64_t number = numbers_[state]; number != 0) return counts_[number - 1];
    BigCount sum;
    geometry.any_step(state, [&](Mask step) {
      const State next = state.after(step);
      if (leads_on(next, moves - 1)) sum += count(geometry, next, moves - 1, leads_on);
      return false;
    });
    charge_.add(bytes_per_count);
    counts_.push_back(std::move(sum));
    numbers_[state] = counts_.size();
    if (counts_.size() % poll_interval == 0) work_->poll();
    return counts_.back();
  }

  static constexpr std::uint64_t bytes_per_count = 64;
  static constexpr std::uint64_t poll_interval = 256;

  support::Work* work_;
  support::Charge charge_;
  StateMap numbers_;  ///< A state's place in `counts_`, from 1.
  std::deque<BigCount> counts_;
  BigCount one_ = 1;
};

}  // namespace inarow::slide
