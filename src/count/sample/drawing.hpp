// What samples and lists have in common, with gravity and without.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "inarow/count.hpp"
#include "legal/goal.hpp"
#include "support/numbers/random.hpp"
#include "support/work/work.hpp"

namespace inarow::count {

using Receiver = std::function<void(const Position&)>;

[[nodiscard]] inline legal::Goal goal_of(const CountQuestion& question) {
  return {question.connect, question.first_column, question.outcome, question.last_row, question.last_column};
}

[[noreturn]] void refuse_empty_set();

[[nodiscard]] BigCount random_below(const BigCount& bound, support::Random& random);

/// Up to `most` numbers from `next` on, all below `end`. Moves `next` past them.
[[nodiscard]] std::vector<BigCount> next_ranks(BigCount& next, const BigCount& end, std::size_t most);

/// Has all threads call `draw` with the number of a sample and room for it and some that follow.
/// `receive` gets the samples in order, on the calling thread.
void sample_in_rounds(support::Work& work, Size size, std::uint64_t samples, const Receiver& receive,
                      const std::function<void(std::uint64_t, std::span<Position>)>& draw);

}  // namespace inarow::count
