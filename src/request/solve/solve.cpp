#include "request/solve/solve.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "inarow/solve.hpp"
#include "request/input/batch.hpp"
#include "request/input/position.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"
#include "request/reply/forecast.hpp"
#include "request/solve/solvers.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

using support::concat;

/// What Pascal Pons's solver prints for a full column.
constexpr int full_column_score = -1000;

/// What is known of one position. Each part is there only if it was asked for and the game goes on.
struct Evaluation {
  Strength strength = Strength::exact;
  std::optional<int> score{};
  std::optional<MoveScores> moves{};
  std::optional<Solution> solution{};
  Sources sources{};
  std::optional<LimitError> limit{};  ///< That came after the score, and before the solution.
};

Strength strength_of(const Call& call) {
  return call.arguments.has("weak") ? Strength::weak : Strength::exact;
}

/// An array for JSON, and otherwise one field of numbers and spaces.
Json number_list(const MoveScores& numbers, Format format) {
  if (format == Format::json) return numbers;
  std::string joined;
  for (const auto& number : numbers)
    support::append(joined, joined.empty() ? "" : " ", number.value_or(full_column_score));
  return joined;
}

void solve_batch(Call& call) {
  const bool analyze = call.arguments.has("analyze");
  const bool best = call.arguments.has("best");
  const Strength strength = strength_of(call);
  Batch batch{
      .columns = {"moves", analyze ? "scores" : "score"}, .echo_line = true, .keep_blank_lines = true};
  if (best) batch.columns.emplace_back("best_columns");
  if (call.reply.format() == Format::json) batch.columns.emplace_back("board");
  BatchSolvers solvers(call, batch, true);
  const PositionLines lines(call, batch);
  batch.answer = [&](const BatchLine& line, Cells& cells) {
    const Reading reading = lines.read(line);
    const Game& game = reading.game;
    Solver& solver = solvers.of(line, game.rules());
    cells.push_back(analyze
                        ? number_list(solver.move_scores(game, line.control, strength), call.reply.format())
                        : Json(solver.score(game, line.control, strength)));
    if (best) cells.push_back(shown_cells(call, solver.best_moves(game, line.control)));
    push_row_size(call, game.rules().size, reading.from_moves, cells);
  };
  run_batch(call, batch);
  lines.note_final_blank_line(call);
  state_sources(call, solvers.take_sources());
}

/// Fills `found` as far as it comes.
void ask(const Call& call, Solver& solver, const Game& game, const Control& control, Evaluation& found) {
  support::Work work(control);
  const auto limits = [&] { return work.part(1, support::Shown::part); };
  if (call.arguments.has("analyze")) {
    found.moves = solver.move_scores(game, limits(), found.strength);
    found.score = std::ranges::max(*found.moves);
  }
  if (found.strength == Strength::exact && !call.arguments.has("no-line")) {
    found.solution = solver.solve(game, limits(), [&](int score) { found.score = score; });
  } else if (!found.score) {
    found.score = solver.score(game, limits(), found.strength);
  }
}

/// Nothing if the session's will do. That would keep a checkpoint locked after the call.
std::optional<Solver> own_solver(Call& call, const Rules& rules, const SolverMaker& make, Control& limits) {
  SolverOptions options = solver_options(call, rules);
  options.checkpoint = call.arguments.find<std::string>("checkpoint");
  if (!options.checkpoint && !make) return std::nullopt;
  if (options.checkpoint) call.warn_if_unlockable(*options.checkpoint, "checkpoint");
  call.session.solver.reset();  // Its memory is this call's.
  return make ? make(options, limits) : Solver(options);
}

Evaluation evaluate(Call& call, const Game& game, const SolverMaker& make) {
  Evaluation found{.strength = strength_of(call)};
  if (game.outcome() != Outcome::ongoing) return found;
  Control limits = call.control;
  std::optional<Solver> own = own_solver(call, game.rules(), make, limits);
  Solver& solver = own ? *own : solver_for(call, game.rules());
  found.limit = until_limit(call, [&] { ask(call, solver, game, limits, found); });
  if (!found.score) throw LimitError(*found.limit);
  found.sources = solver.take_sources();
  return found;
}

void forecast(Call& call, const Game& game) {
  const auto question = [&](Solver& solver, const Game& tried, const Control& control) {
    Evaluation unused{.strength = strength_of(call)};
    ask(call, solver, tried, control, unused);
  };
  call.reply.question()["board"] = game.board().size();
  write_estimate(call.reply,
                 estimate_solving(solver_options(call, game.rules()), game, question, call.control));
}

void print_move_scores(Call& call, const Game& game, const MoveScores& scores, bool exact) {
  const Rules& rules = game.rules();
  call.reply.line(rules.gravity ? "\ncolumn" : "\n  cell", exact ? "  score" : "  outcome");
  // A full column is listed, but a cell that is taken is not.
  for (const Cell move : (rules.gravity ? Game(rules) : game).legal_moves()) {
    const std::optional<int> score = scores[slot_of(rules, move)];
    call.reply.write(right_aligned(shown_move(call, move), 6));
    if (score && exact) call.reply.write(right_aligned(*score, 7));
    call.reply.line("  ", score   ? (exact ? describe_score : describe_winner)(game, *score)
                          : exact ? " full"
                                  : "full");
  }
  call.reply.line();
}

void print_evaluation(Call& call, const Game& game, const Evaluation& found) {
  Reply& out = call.reply;
  print_board(call, game);
  if (!found.score) {
    const bool draw = game.outcome() == Outcome::draw;
    out.line("The game is over: ",
             draw ? "it is a draw" : concat(side_name(opponent(game.to_move())), " has won"), '.');
    return;
  }
  const bool exact = found.strength == Strength::exact;
  const int own = *found.score;
  out.line(side_name(game.to_move()), " to move. ",
           exact ? concat(describe_length(game, own), " (score ", own, ')') : describe_winner(game, own),
           '.');
  if (exact && own != 0 && moves_to_end(game, own) > 1) {
    out.line("That counts both sides: ", describe_winner(game, own), ' ', describe_winning_stone(game, own),
             '.');
  }
  if (const auto& solution = found.solution; solution || found.limit) {
    out.line(game.rules().gravity ? "Best columns: " : "Best cells: ",
             solution ? plain(shown_cells(call, solution->best_moves)) : "unknown");
    out.line("Perfect play: ", solution ? plain(shown_cells(call, solution->line)) : "unknown");
  }
  if (found.moves) print_move_scores(call, game, *found.moves, exact);
}

/// A weak score is no score, so it gives only the outcome.
Json values_of(const Game& game, int score, Strength strength) {
  const bool exact = strength == Strength::exact;
  return {{"score", exact ? Json(score) : Json()},
          {"outcome", outcome_of_score(game, score)},
          {"moves_to_end", exact ? Json(moves_to_end(game, score)) : Json()}};
}

/// The scores of the moves, or if they are weak their outcomes.
Json move_list(const Game& game, const MoveScores& scores, Strength strength, Format format) {
  if (strength == Strength::exact) return number_list(scores, format);
  const Json no_move = format == Format::json ? Json() : Json("none");
  Json outcomes = Json::array();
  for (const auto& score : scores) outcomes.push_back(score ? Json(outcome_of_score(game, *score)) : no_move);
  return outcomes;
}

void write_evaluation(Call& call, const Reading& reading, const Evaluation& found) {
  Reply& reply = call.reply;
  const Game& game = reading.game;
  const bool over = !found.score;
  const Json own = over ? Json{{"score", nullptr}, {"outcome", game.outcome()}, {"moves_to_end", 0}}
                        : values_of(game, *found.score, found.strength);
  const std::optional<Solution> solution = over ? Solution{} : found.solution;
  reply.question()["board"] = game.board().size();
  reply.table({"moves", "position", "to_move", "outcome", "score", "moves_to_end", "best_columns", "line",
               found.strength == Strength::exact ? "scores" : "outcomes"});
  reply.row({shown_moves(call, game), game.board(), over ? Json() : Json(game.to_move()), own["outcome"],
             own["score"], own["moves_to_end"], solution ? shown_cells(call, solution->best_moves) : Json(),
             solution ? shown_cells(call, solution->line) : Json(),
             found.moves ? move_list(game, *found.moves, found.strength, reply.format()) : Json()});
  reply.set("moves_given", reading.from_moves);
  if (!call.arguments.has("analyze")) return;
  Json columns = Json::array();
  for (const Cell move : game.legal_moves()) {
    columns.push_back({{"column", shown_move(call, move)}});
    columns.back().update(values_of(game, *(*found.moves)[slot_of(game.rules(), move)], found.strength));
  }
  reply.set("columns", columns);
}

void answer_solve(Call& call, const SolverMaker& make) {
  refuse_options_of_gravity(call.arguments);
  if (call.arguments.has("best") && (call.arguments.has("weak") || call.arguments.has("no-line"))) {
    throw InputError("--best goes with neither --weak nor --no-line, which leave the best columns out");
  }
  if (call.arguments.has("batch")) {
    call.arguments.refuse_beside("--batch", {"estimate", "checkpoint"});
    return solve_batch(call);
  }
  const Reading reading = read_position(call);
  if (call.arguments.has("estimate")) return forecast(call, reading.game);
  const Evaluation found = evaluate(call, reading.game, make);
  if (call.reply.is_text()) {
    print_evaluation(call, reading.game, found);
  } else {
    write_evaluation(call, reading, found);
  }
  state_basis(call, reading.game.rules(), found.sources);
  call.reply.flush();
  if (found.limit) call.note(found.limit->message());
}

}  // namespace

Question solve_question() { return solve_question(nullptr); }

Question solve_question(const SolverMaker& make) {
  return {
      .name = "solve",
      .summary = "Say who wins a position, and how",
      .description =
          "Draws the position and says who wins, in how many moves, the best columns and a line of perfect "
          "play. A position is its moves (4453), or a board.\n"
          "The score is for the side to move: 0 for a draw, one more than the winner's unplayed stones for a "
          "win, and the negative of that for a loss.\n"
          "The 7x6 openings come from a built-in book. Without --book, hard results are kept in "
          "$XDG_CACHE_HOME/inarow, or else ~/.cache/inarow.\n"
          "Without gravity, cells stand for columns, and a board has at most 64 of them.",
      .parameters = with_solver(with_reading(
          {{"position", Type::game, "FILE", "The position"},
           board_parameter(),
           connect_parameter(),
           no_gravity_parameter(),
           batch_parameter("Read a position a line, and print each with its score"),
           {.name = "weak",
            .help = "Say only who wins, which is quicker; a batch gives the sign of the score",
            .fallback = "false",
            .alias = "w"},
           {.name = "analyze", .help = "Give the score of every column", .alias = "a", .recorded = false},
           {.name = "best", .help = "In a batch, add the best columns", .recorded = false},
           {.name = "no-line",
            .help = "Leave out the best columns and the line of perfect play, which is quicker",
            .recorded = false},
           {.name = "checkpoint",
            .type = Type::path,
            .value = "DIR",
            .help = "Save progress there; the same command resumes",
            .recorded = false},
           {.name = "estimate",
            .help = "Predict the time and the memory instead of solving",
            .recorded = false}})),
      .examples = {"inarow solve 4453", "inarow solve --board 5x4 --connect 3 -a ''",
                   "inarow solve --batch games.txt", "inarow solve --no-gravity --board 3x3 b2,b1"},
      .uses_solver = true,
      .answer = [make](Call& call) { answer_solve(call, make); }};
}

}  // namespace inarow::request
