// Runs one built program on a suite, judges each run, and has the differences diagnosed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "contest/problems/setter.hpp"
#include "contest/process/runner.hpp"
#include "inarow/contest.hpp"

namespace inarow::contest {

/// The cases of one question, which every program of a class gets.
struct Suite {
  /// Throws InputError for limits that make no sense.
  Suite(const CheckQuestion& question, support::Work& work);

  ProblemRules rules;
  bool strict;
  std::unique_ptr<const Setter> setter;
  std::vector<Case> cases;
  std::size_t compact = 0;   ///< How many of the first cases are the compact suite.
  std::vector<bool> marked;  ///< For each case, whether it counts for the score.
};

struct Examined {
  CheckReport report{};
  std::uint64_t peak_bytes = 0;
};

/// Throws UnfinishedCheck if a limit on the whole work cuts it short.
[[nodiscard]] Examined examine(const Suite& suite, const Program& program, support::Work& work);

/// What it answers, if it ends well with one number.
[[nodiscard]] std::optional<std::int64_t> number_from(const Program& program, const std::string& input,
                                                      support::Work& work);
/// Whether the program gets right what was once a failure.
[[nodiscard]] bool passes(const Program& program, const FailedCase& failure, support::Work& work);
/// Whether it ends well with the very output that was once a wrong answer.
[[nodiscard]] bool repeats(const Program& program, const FailedCase& failure, support::Work& work);

}  // namespace inarow::contest
