#include "solve/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "solve/engine.hpp"

namespace inarow {
namespace solve {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds time_for_question{1000};
constexpr milliseconds time_for_smaller_boards{3000};
/// A smaller search is mostly its fixed costs.
constexpr double least_trial_nodes = 2000;
constexpr double table_bytes_per_node = 6;
/// With the freedom beyond the largest trial, searches rise above the line, and the factor of doubt grows.
/// docs/methods/solving.md holds them against the known boards.
constexpr double steepening = 0.06;
constexpr double least_doubt = 4;
constexpr double doubt_growth = 0.02;

double log_factorial(int n) {
  double sum = 0;
  for (int i = 2; i <= n; ++i) sum += std::log(i);
  return sum;
}

/// Those that fit into this one and have lines in the same directions, the easiest first.
std::vector<Game> smaller_boards(const Rules& rules) {
  const auto [width, height] = rules.size;
  std::vector<Game> games;
  for (int columns = width < rules.connect ? 1 : rules.connect; columns <= width; ++columns) {
    for (int rows = height < rules.connect ? 1 : rules.connect; rows <= height; ++rows)
      games.emplace_back(Rules{{columns, rows}, rules.connect, true});
  }
  games.pop_back();
  std::ranges::sort(games, {}, freedom_of);
  return games;
}

struct Attempt {
  bool is_finished = true;
  double nodes = 0;
  std::chrono::duration<double> time{0};
};

Attempt attempt(const SolverOptions& options, const Game& game, const SolverQuestion& question,
                milliseconds time, support::Work& work) {
  Solver solver(options);
  Control control = work.part();
  control.time_limit = std::min(time, control.time_limit.value_or(time));
  const auto start = std::chrono::steady_clock::now();
  Attempt result;
  try {
    question(solver, game, control);
  } catch (const LimitError& error) {
    if (error.limit() != Limit::time) throw;
    work.poll();
    result.is_finished = false;
  }
  result.nodes = static_cast<double>(solver.positions_searched());
  result.time = std::chrono::steady_clock::now() - start;
  return result;
}

std::vector<Trial> try_smaller_boards(const Rules& rules, const SolverQuestion& question,
                                      support::Work& work) {
  const milliseconds end = work.elapsed() + time_for_smaller_boards;
  std::vector<Trial> trials;
  for (const Game& game : smaller_boards(rules)) {
    const SolverOptions options{.size = game.rules().size, .connect = rules.connect, .built_in_book = false};
    const Attempt tried =
        attempt(options, game, question, std::max(end - work.elapsed(), milliseconds(1)), work);
    if (!tried.is_finished) break;
    if (tried.nodes >= least_trial_nodes) trials.push_back({freedom_of(game), tried.nodes, tried.time});
  }
  return trials;
}

std::uint64_t table_bytes(double nodes) {
  const double bytes = std::max(nodes * table_bytes_per_node, 32768.0);
  return bytes < 1e19 ? static_cast<std::uint64_t>(bytes) : never;
}

}  // namespace

double freedom_of(const Game& game) {
  const Size size = game.rules().size;
  double freedom = log_factorial(size.cells() - static_cast<int>(game.moves().size()));
  for (const Cell move : game.legal_moves()) freedom -= log_factorial(size.height - move.row + 1);
  return freedom;
}

std::optional<double> extrapolate_nodes(std::span<const Trial> trials, double freedom) {
  const auto mean = [&](const auto& value) {
    double sum = 0;
    for (const Trial& trial : trials) sum += value(trial.freedom, std::log(trial.nodes));
    return sum / static_cast<double>(trials.size());
  };
  if (trials.size() < 2) return std::nullopt;
  const double mean_x = mean([](double x, double) { return x; });
  const double mean_y = mean([](double, double y) { return y; });
  const double covariance = mean([&](double x, double y) { return (x - mean_x) * (y - mean_y); });
  const double variance = mean([&](double x, double) { return (x - mean_x) * (x - mean_x); });
  if (covariance <= 0 || variance < 1) return std::nullopt;
  return std::exp(mean_y + ((freedom - mean_x) * covariance / variance));
}

}  // namespace solve

SolveEstimate estimate_solving(const SolverOptions& options, const Game& game, const SolverQuestion& question,
                               const Control& control) {
  if (!options.gravity) throw InputError("the time of a solve can be forecast only with gravity");
  solve::check_ongoing(game);
  SolverOptions afresh = options;
  afresh.checkpoint.reset();
  support::Work work(control);
  work.stage(support::say("solving", "solving"));
  const solve::Attempt own = solve::attempt(afresh, game, question, solve::time_for_question, work);
  if (own.is_finished) return {own.time, own.time / 2, own.time * 2, solve::table_bytes(own.nodes)};

  const std::vector<solve::Trial> trials = solve::try_smaller_boards(game.rules(), question, work);
  const double freedom = solve::freedom_of(game);
  const std::optional<double> nodes = solve::extrapolate_nodes(trials, freedom);
  if (!nodes) {
    throw LimitError(Limit::size,
                     "this takes over a second, and too few smaller boards are quick enough to say more");
  }
  const double beyond = freedom - trials.back().freedom;
  const double growth = *nodes / trials.back().nodes * std::exp(solve::steepening * std::max(beyond, 0.0));
  // Not the pace of the question's own first second, which goes mostly into ordering the first moves.
  const auto time = std::max(trials.back().time * growth, own.time * 2);
  const double doubt = solve::least_doubt * std::exp(solve::doubt_growth * std::abs(beyond));
  return {time, std::max(time / doubt, own.time), time * doubt,
          solve::table_bytes(std::max(*nodes, own.nodes))};
}

}  // namespace inarow
