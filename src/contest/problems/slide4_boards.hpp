// Where the boards of Slide4 and its variants come from. The sliding engine gives their distances.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "contest/problems/model.hpp"
#include "contest/problems/problem.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {

/// The original problem's compact suite.
[[nodiscard]] std::span<const std::string_view> compact_slide4_boards();
inline constexpr std::string_view slide4_sample = "BWBO/WBWB/BWBW/WBWO";

/// A shuffled pile of boards for each distance from 0.
using Piles = std::vector<std::vector<Case>>;

/// Whether the family is small enough to solve whole.
[[nodiscard]] bool can_survey(const ProblemRules& rules);

/// If it is, each pile is a uniform draw of up to `size` boards. If not, the piles hold what turned up
/// among some thousands of random boards, and a variant too hard for the model solution is refused.
[[nodiscard]] Piles draw_piles(const ProblemRules& rules, std::uint64_t size, std::uint64_t seed,
                               support::Work& work);

/// Refuses the variant unless the model solution solves this board in time.
void require_solved_in_time(const ProblemRules& rules, MistakeModel& model, std::uint64_t code);

}  // namespace inarow::contest
