// A whole count is a fixed list of parts. This runs them, with their double check and their checkpoints.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "count/counter.hpp"

namespace inarow::count {

struct Parts {
  std::size_t size = 0;
  std::string question{};  ///< In words, for the checkpoint.
  std::function<void(const SweepOptions&)> refuse_if_hopeless{};
  std::function<Totals(std::size_t part, Route, const SweepOptions&)> count{};
};

/// The totals of each part come first. Throws CheckError if the two routes differ.
[[nodiscard]] std::vector<Totals> count_parts(support::Work& work, const Parts& parts,
                                              const CountOptions& options, const InternalOptions& internal);

}  // namespace inarow::count
