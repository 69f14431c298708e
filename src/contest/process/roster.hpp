// Who is in a class, and which of their files are programs for this problem.
#pragma once

#include <span>

#include "contest/process/isolation/view.hpp"
#include "inarow/contest.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {

/// Gives `report` its pupils, its skipped files and a row for each program, and returns those rows' files.
/// A row that already has an error is not to be run.
[[nodiscard]] Paths enrol(const CheckQuestion& question, std::span<const std::filesystem::path> paths,
                          ClassReport& report, support::Work& work);

}  // namespace inarow::contest
