#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "inarow/placing.hpp"
#include "inarow/solve.hpp"
#include "request/input/batch.hpp"
#include "request/input/position.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"
#include "request/solve/no_gravity.hpp"
#include "request/solve/solvers.hpp"
#include "support/text/concat.hpp"

namespace inarow::request {
namespace {

using support::concat;
using ColumnScores = std::vector<std::optional<int>>;

/// What Pascal Pons's solver prints for a full column.
constexpr int full_column_score = -1000;

/// Columns or cells, as they are shown.
struct PerfectPlay {
  Json best;
  Json line;
};

PerfectPlay perfect_play(const Call& call, const Solution& solution) {
  return {shown_columns(call, solution.best_columns), shown_columns(call, solution.line)};
}

PerfectPlay perfect_play(const Call& call, const PlacingSolution& solution) {
  return {shown_cells(call, solution.best_cells), shown_cells(call, solution.line)};
}

/// What is known of one position. Each part is there only if it was asked for and the game goes on.
struct Evaluation {
  Outcome outcome = Outcome::draw;
  std::optional<int> score{};
  std::optional<PerfectPlay> play{};
  std::optional<ColumnScores> columns{};
};

Strength strength_of(const Call& call) {
  return call.arguments.has("weak") ? Strength::weak : Strength::exact;
}

/// An array for JSON, and otherwise one field of numbers and spaces.
Json number_list(const ColumnScores& numbers, Format format) {
  if (format == Format::json) return numbers;
  std::string joined;
  for (const auto& number : numbers)
    support::append(joined, joined.empty() ? "" : " ", number.value_or(full_column_score));
  return joined;
}

Batch batch_of_scores(const Call& call) {
  Batch batch{.columns = {"moves", call.arguments.has("analyze") ? "scores" : "score"},
              .echo_line = true,
              .keep_blank_lines = true,
              .parallel = false};
  if (call.arguments.has("best")) batch.columns.emplace_back("best_columns");
  if (call.reply.format() == Format::json) batch.columns.emplace_back("board");
  return batch;
}

void solve_batch(Call& call) {
  const bool analyze = call.arguments.has("analyze");
  const Strength strength = strength_of(call);
  const bool best = call.arguments.has("best");
  Batch batch = batch_of_scores(call);
  BatchSolvers solvers(call, batch);
  const PositionLines lines(call, batch);
  batch.answer = [&](const BatchLine& line, Cells& cells) {
    Reading reading = lines.read(line);
    const DropGame game(std::move(reading.game));
    Solver& solver = solvers.of(line, game.board().size());
    cells.push_back(analyze
                        ? number_list(solver.column_scores(game, line.control, strength), call.reply.format())
                        : Json(solver.score(game, line.control, strength)));
    if (best) cells.emplace_back(shown_columns(call, solver.best_columns(game, line.control)));
    push_row_size(call, game.board().size(), reading.from_moves, cells);
  };
  run_batch(call, batch);
  lines.note_final_blank_line(call);
}

void solve_placing_batch(Call& call) {
  PlacingSolvers solvers(call);
  (void)solvers.of(
      call.arguments.get<Size>("board"));  // Refuses a board that is too large once, not for each line.
  Batch batch = batch_of_scores(call);
  const PositionLines lines(call, batch);
  batch.answer = [&](const BatchLine& line, Cells& cells) {
    const Reading reading = lines.read(line);
    const Game& game = reading.game;
    PlacingSolver& solver = solvers.of(game.rules().size);
    cells.push_back(
        call.arguments.has("analyze")
            ? number_list(solver.cell_scores(game, line.control, strength_of(call)), call.reply.format())
            : Json(solver.score(game, line.control, strength_of(call))));
    if (call.arguments.has("best")) cells.push_back(shown_cells(call, solver.best_cells(game, line.control)));
    push_row_size(call, game.rules().size, reading.from_moves, cells);
  };
  run_batch(call, batch);
  lines.note_final_blank_line(call);
}

/// `scores_of` is the solver's question about every move.
template <class AnySolver, class AnyGame, class ScoresOf>
Evaluation evaluate(const Call& call, AnySolver& solver, const AnyGame& game, ScoresOf scores_of) {
  const Strength strength = strength_of(call);
  Control control = call.control;
  Evaluation evaluation;
  if (call.arguments.has("analyze")) {
    const auto start = std::chrono::steady_clock::now();
    evaluation.columns = (solver.*scores_of)(game, control, strength);
    evaluation.score = *std::ranges::max_element(*evaluation.columns);
    if (control.time_limit) {  // It is for both questions together.
      const auto spent =
          std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
      control.time_limit = std::max(*control.time_limit - spent, std::chrono::milliseconds(1));
    }
  }
  if (strength == Strength::exact && !call.arguments.has("no-line")) {
    const auto solution = solver.solve(game, control);
    evaluation.play = perfect_play(call, solution);
    evaluation.score = solution.score;
  } else if (!evaluation.score) {
    evaluation.score = solver.score(game, control, strength);
  }
  evaluation.outcome = outcome_of_score(game, evaluation.score.value_or(0));
  return evaluation;
}

Evaluation find_evaluation(Call& call, const Game& game) {
  if (game.outcome() != Outcome::ongoing) return {.outcome = game.outcome()};
  const Size size = game.rules().size;
  if (game.rules().gravity)
    return evaluate(call, solver_for(call, size), DropGame(game), &Solver::column_scores);
  PlacingSolvers solvers(call);
  return evaluate(call, solvers.of(size), game, &PlacingSolver::cell_scores);
}

/// Cells are scored as a board is written.
int score_of_cell(const ColumnScores& scores, Size size, Cell cell) {
  return scores.at(static_cast<std::size_t>(((size.height - cell.row) * size.width) + cell.column - 1))
      .value_or(0);
}

void print_move_scores(Call& call, const Game& game, const ColumnScores& scores, Strength strength) {
  const auto describe = strength == Strength::exact ? describe_score : describe_winner;
  const auto print = [&](const Json& move, std::optional<int> score) {
    call.reply.line(right_aligned(move, 6),
                    score ? concat(right_aligned(*score, 7), "  ", describe(game, *score)) : "   full");
  };
  if (game.rules().gravity) {
    call.reply.write("\ncolumn  score\n");
    for (int column = 0; const std::optional<int>& score : scores) print(shown_column(call, ++column), score);
  } else {
    call.reply.write("\n  cell  score\n");
    for (const Cell cell : game.legal_moves())
      print(shown_move(call, cell), score_of_cell(scores, game.rules().size, cell));
  }
}

/// The `columns` that the API's route `analyze` has with gravity too.
Json cell_values(const Call& call, const Game& game, const Evaluation& evaluation) {
  Json values = Json::array();
  if (!evaluation.columns) return values;
  for (const Cell cell : game.legal_moves()) {
    const int score = score_of_cell(*evaluation.columns, game.rules().size, cell);
    values.push_back(
        {{"column", shown_move(call, cell)},
         {"score", score},
         {"outcome", outcome_of_score(game, score)},
         {"moves_to_end", call.arguments.has("weak") ? Json() : Json(moves_to_end(game, score))}});
  }
  return values;
}

void print_evaluation(Call& call, const Game& game, const Evaluation& evaluation, Strength strength) {
  Reply& out = call.reply;
  if (!evaluation.score) {
    const bool draw = evaluation.outcome == Outcome::draw;
    out.line("The game is over: ",
             draw ? "it is a draw" : concat(side_name(opponent(game.to_move())), " has won"), '.');
    return;
  }
  const bool exact = strength == Strength::exact;
  const int own = *evaluation.score;
  out.line(side_name(game.to_move()), " to move. ",
           exact ? describe_length(game, own) : describe_winner(game, own), " (score ", own, ").");
  if (exact && own != 0 && moves_to_end(game, own) > 1) {
    out.line("That counts both sides: ", describe_winner(game, own), ' ', describe_winning_stone(game, own),
             '.');
  }
  if (evaluation.play) {
    out.line(game.rules().gravity ? "Best columns: " : "Best cells: ", plain(evaluation.play->best));
    out.line("Perfect play: ", plain(evaluation.play->line));
  }
  if (evaluation.columns) print_move_scores(call, game, *evaluation.columns, strength);
}

void write_evaluation_row(Call& call, const Game& game, const Evaluation& evaluation) {
  Reply& reply = call.reply;
  const auto& play = evaluation.play;
  reply.question()["board"] = game.board().size();
  reply.table(
      {"moves", "position", "to_move", "outcome", "score", "moves_to_end", "best_columns", "line", "scores"});
  reply.row({shown_moves(call, game), game.board(), evaluation.score ? Json(game.to_move()) : Json(),
             evaluation.outcome, evaluation.score, play ? Json(play->line.size()) : Json(),
             play ? play->best : Json(), play ? play->line : Json(),
             evaluation.columns ? number_list(*evaluation.columns, reply.format()) : Json()});
  if (!game.rules().gravity && call.arguments.has("analyze"))
    reply.set("columns", cell_values(call, game, evaluation));
}

void answer_solve(Call& call) {
  refuse_options_of_gravity(call.arguments);
  if (call.arguments.has("best") && (call.arguments.has("weak") || call.arguments.has("no-line"))) {
    throw InputError("--best goes with neither --weak nor --no-line, which leave the best columns out");
  }
  if (call.arguments.has("batch")) {
    (call.arguments.has("no-gravity") ? solve_placing_batch : solve_batch)(call);
    return;
  }
  const Game game = read_position(call).game;
  const Evaluation evaluation = find_evaluation(call, game);
  if (call.reply.is_text()) {
    print_board(call, game);
    print_evaluation(call, game, evaluation, strength_of(call));
  } else {
    write_evaluation_row(call, game, evaluation);
  }
}

}  // namespace

Question solve_question() {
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
      .parameters = with_solver(
          {{"position", Type::game, "FILE", "The position"},
           board_parameter(),
           connect_parameter(),
           no_gravity_parameter(),
           zero_based_parameter(),
           first_player_parameter(),
           batch_parameter("Read a position a line, and print each with its score"),
           {.name = "weak",
            .help = "Give only the sign of a score, which is quicker",
            .fallback = "false",
            .alias = "w"},
           {.name = "analyze", .help = "Give the score of every column", .alias = "a", .recorded = false},
           {.name = "best", .help = "In a batch, add the best columns", .recorded = false},
           {.name = "no-line",
            .help = "Leave out the best columns and the line of perfect play, which is quicker",
            .recorded = false}}),
      .examples = {"inarow solve 4453", "inarow solve --board 5x4 --connect 3 -a ''",
                   "inarow solve --batch games.txt",
                   "inarow solve --no-gravity --board 3x3 --connect 3 b2,b1"},
      .uses_solver = true,
      .answer = answer_solve};
}

}  // namespace inarow::request
