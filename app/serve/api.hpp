// The questions of the JSON API (docs/api.md). Reading one is quick and gives a Job, which the
// scheduler may run more than once, with growing limits.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/json.hpp"
#include "app/serve/query.hpp"
#include "inarow/control.hpp"
#include "inarow/solve.hpp"

namespace inarow::app::serve {

/// These bound the size of a reply, which the engines' memory limit does not cover.
inline constexpr int max_count_cells = 1000;
inline constexpr int max_rows = 20'000;
inline constexpr int max_boards = 100;

struct Job {
  /// The command line that gives the same answer.
  std::string command{};
  /// Set if the job needs a solver, which is then kept for the game's next move.
  std::optional<SolverOptions> solver{};
  /// Adds the answer's members to `record`.
  std::function<void(Json& record, const Control& control, Solver* solver)> run{};
};

[[nodiscard]] Job count_job(Query& query);
[[nodiscard]] Job sample_job(Query& query);
[[nodiscard]] Job shortest_job(Query& query);
[[nodiscard]] Job survey_job(Query& query);
[[nodiscard]] Job puzzles_job(Query& query);
/// `shared` holds the server's cache, and its book with the size and `connect` that the book is for.
[[nodiscard]] Job solve_job(Query& query, const SolverOptions& shared);
[[nodiscard]] Job analyze_job(Query& query, const SolverOptions& shared);

}  // namespace inarow::app::serve
