// /api/v1/solve and /api/v1/analyze.
#include "app/serve/api.hpp"
#include "support/concat.hpp"

namespace inarow::app::serve {
namespace {

DropGame read_game(Query& query) {
  const Size size = query.size("board", Size{});
  const int connect = query.connect();
  const DropGame game =
      query.read("moves", [&](std::string_view moves) { return parse_game(moves, size, connect); })
          .value_or(DropGame(size, connect));
  query.record("moves", to_string(game));
  return game;
}

/// A job for `game` that still lacks its `run`. A finished game needs no solver.
Job job_for(const DropGame& game, const Query& query, SolverOptions solver, std::string_view flags) {
  if (solver.size != game.board().size() || solver.connect != game.connect()) solver.book.reset();
  if (solver.book) solver.cache.reset();
  solver.size = game.board().size();
  solver.connect = game.connect();
  Job job{.command = support::concat("inarow solve", query.options(), flags, ' ',
                                     game.moves().empty() ? "''" : to_string(game))};
  if (game.outcome() == Outcome::ongoing) job.solver = std::move(solver);
  return job;
}

void add_position(Json& record, const DropGame& game) {
  const bool over = game.outcome() != Outcome::ongoing;
  record.set("position", to_string(game.board())).set("to_move", over ? Json() : to_string(game.to_move()));
}

void add_value(Json& record, const DropGame& game, int score) {
  record.set("score", score)
      .set("outcome", to_string(outcome_of_score(game, score)))
      .set("moves_to_end", moves_to_end(game, score));
}

}  // namespace

Job solve_job(Query& query, const SolverOptions& shared) {
  const DropGame game = read_game(query);
  Job job = job_for(game, query, shared, "");
  job.run = [=](Json& record, const Control& control, Solver* solver) {
    add_position(record, game);
    Solution solution;
    if (solver == nullptr) {
      record.set("score", Json()).set("outcome", to_string(game.outcome())).set("moves_to_end", 0);
    } else {
      solution = solver->solve(game, control);
      add_value(record, game, solution.score);
    }
    record.set("best_columns", solution.best_columns).set("line", solution.line);
  };
  return job;
}

Job analyze_job(Query& query, const SolverOptions& shared) {
  const DropGame game = read_game(query);
  Job job = job_for(game, query, shared, " --analyze");
  job.run = [=](Json& record, const Control& control, Solver* solver) {
    add_position(record, game);
    std::vector<std::optional<int>> scores;
    if (solver != nullptr) scores = solver->column_scores(game, control);
    Json columns = Json::array();
    int column = 0;
    for (const std::optional<int> score : scores) {
      Json value = Json::object({{"column", ++column}});
      if (!score) continue;
      add_value(value, game, *score);
      columns.push(value);
    }
    record.set("columns", columns);
  };
  return job;
}

}  // namespace inarow::app::serve
