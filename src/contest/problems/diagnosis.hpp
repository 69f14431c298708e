// The search for the mistakes that a program's answers fit.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "contest/problems/model.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {

/// What the program did on one case.
struct Observation {
  Case input{};
  std::optional<std::int64_t> printed{};  ///< Nothing for a crash, or for anything but one number.
  bool starting_line = false;
  bool hung = false;     ///< It reached a limit, which fits only a search that has nothing to find.
  bool sampled = false;  ///< The case is not of the compact suite.
};

struct Diagnosis {
  std::vector<Explanation> explanations{};
  bool exact = true;    ///< If not, there is one explanation: the nearest.
  Quirks mistakes = 0;  ///< Those of the first explanation, without its readings of open points.
};

/// The smallest sets of mistakes whose predictions match every observation.
[[nodiscard]] Diagnosis diagnose(MistakeModel& model, std::span<const Observation> observations,
                                 support::Work& work);

/// For observations that nothing fits exactly: the mistakes that leave the fewest unmatched. They must
/// halve that number, on the compact suite or on all cases, so a sample never loses a diagnosis.
[[nodiscard]] Diagnosis approximate(MistakeModel& model, std::span<const Observation> observations,
                                    support::Work& work);

/// For a program whose only faults are crashes: a mistake that leaves its search with nothing to return on
/// each of those cases. That is undefined behaviour, so it may well get other such cases right.
[[nodiscard]] Diagnosis diagnose_crashes(MistakeModel& model, std::span<const Observation> observations,
                                         support::Work& work);

/// Whether a program with these quirks would do what was seen.
[[nodiscard]] bool accounts_for(MistakeModel& model, Quirks quirks, const Observation& seen);

}  // namespace inarow::contest
