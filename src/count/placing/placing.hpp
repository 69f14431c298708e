// Counts, samples and lists without gravity. The public functions hand such questions to these.
#pragma once

#include <functional>
#include <vector>

#include "count/counter.hpp"
#include "inarow/count.hpp"

namespace inarow::count::placing {

[[nodiscard]] std::vector<CountRow> count_rows(const CountQuestion& question,
                                               const std::vector<Breakdown>& by, const Control& control,
                                               const CountOptions& options, const InternalOptions& internal);

[[nodiscard]] CountEstimate estimate(const CountQuestion& question, const std::vector<Breakdown>& by,
                                     const Control& control, const CountOptions& options);

void sample(const CountQuestion& question, const SampleOptions& options,
            const std::function<void(const Position&)>& receive, const Control& control);

/// `total` is the question's count.
void list(support::Work& work, const CountQuestion& question, const BigCount& total, bool with_games,
          const std::function<void(const Position&)>& receive);

}  // namespace inarow::count::placing
