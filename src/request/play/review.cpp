#include "picture/review.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "inarow/placing.hpp"
#include "inarow/play.hpp"
#include "picture/svg.hpp"
#include "request/input/batch.hpp"
#include "request/input/position.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"
#include "request/solve/no_gravity.hpp"
#include "request/solve/solvers.hpp"
#include "support/text/concat.hpp"

namespace inarow::request {
namespace {

/// A reviewed move of either game, with its columns or cells as they are shown.
struct ShownMove {
  int move;
  Colour player;
  Json column;
  int score_before;
  int score_after;
  Judgement verdict;
  Json best_columns;
};

struct ShownReview {
  std::vector<ShownMove> moves;
  std::optional<int> deciding_move;
  Review of_drops{};  ///< For the picture.
};

Game played_game(Reading reading) {
  if (reading.from_moves) return std::move(reading.game);
  throw InputError(support::say("review_needs_moves",
                                "a review needs the moves, since a board does not show their order"));
}

ShownReview review_of(Call& call, PlacingSolvers& solvers, const Game& game, const Control& control) {
  const Size size = game.rules().size;
  const int from = call.arguments.get<int>("from");
  std::vector<ShownMove> moves;
  if (!game.rules().gravity) {
    const PlacingReview review = review_game(solvers.of(size), game, control, from);
    for (const auto& [move, player, cell, before, after, verdict, best] : review.moves)
      moves.push_back(
          {move, player, shown_move(call, cell), before, after, verdict, shown_cells(call, best)});
    return {moves, review.deciding_move};
  }
  const Review review = review_game(solver_for(call, size), DropGame(game), control, from);
  for (const auto& [move, player, column, before, after, verdict, best] : review.moves)
    moves.push_back(
        {move, player, shown_column(call, column), before, after, verdict, shown_columns(call, best)});
  return {moves, review.deciding_move, review};
}

Game after_moves(const Game& game, int moves) {
  Game start(game.rules());
  for (int i = 0; i < moves; ++i) start.play(game.moves()[static_cast<std::size_t>(i)]);
  return start;
}

/// How the game stands once the move is made.
std::string describe_result(const Game& game, const ShownMove& move) {
  const Game after = after_moves(game, move.move);
  if (after.outcome() == Outcome::ongoing || move.score_after == 0)
    return describe_score(after, -move.score_after);
  return support::concat(side_name(move.player), " has won");
}

void print_turning_point(Call& call, const Game& game, const ShownMove& move) {
  const Game before = after_moves(game, move.move - 1);
  const bool was_won = move.score_before > 0;
  call.reply.line("Move ", move.move, " decided the result: ", side_name(move.player), " played ",
                  plain(move.column), " and turned a ", was_won ? "win" : "draw", " into a ",
                  move.score_after < 0 ? "loss" : "draw", '.');
  std::vector<std::string> columns;
  columns.reserve(move.best_columns.size());
  for (const Json& column : move.best_columns) columns.push_back(plain(column));
  call.reply.line("Play ", either_of({columns.begin(), columns.end()}), " instead",
                  was_won ? ": " + describe_score(before, move.score_before) : " to keep the draw", '.');
}

void print_review(Call& call, const Game& game, const ShownReview& review) {
  print_board(call, game);
  std::size_t widest = 4;
  for (const ShownMove& move : review.moves) widest = std::max(widest, plain(move.best_columns).size());
  call.reply.line("move  player  ", game.rules().gravity ? "column" : "  cell", "  verdict  ",
                  left_aligned("best", widest), "  then");
  for (const ShownMove& move : review.moves) {
    call.reply.line(right_aligned(move.move, 4), "  ", side_name(move.player), right_aligned(move.column, 9),
                    "  ", left_aligned(to_string(move.verdict), 9),
                    left_aligned(plain(move.best_columns), widest + 2), describe_result(game, move));
  }
  call.reply.line();
  const auto deciding = std::ranges::find(review.moves, review.deciding_move.value_or(0), &ShownMove::move);
  if (deciding == review.moves.end()) {
    call.reply.line("None of these moves changed the result.");
  } else {
    print_turning_point(call, game, *deciding);
  }
}

void write_review(Call& call, const Game& game, const ShownReview& review) {
  call.reply.question()["board"] = game.board().size();
  call.reply.table({"move", "player", "column", "score_before", "score_after", "verdict", "best_columns"});
  for (const ShownMove& move : review.moves) {
    call.reply.row({move.move, move.player, move.column, move.score_before, move.score_after,
                    to_string(move.verdict), move.best_columns});
  }
  call.reply.set("moves", shown_moves(call, game));
  call.reply.set("deciding_move", review.deciding_move);
}

void review_batch(Call& call, PlacingSolvers& solvers) {
  if (call.arguments.has("svg")) throw InputError("--svg draws one game, so it does not go with --batch");
  Batch batch{.columns = {"moves", "deciding_move", "instead", "verdicts", "scores_before", "scores_after"},
              .echo_line = true,
              .parallel = false};
  const PositionLines lines(call, batch);
  batch.answer = [&](const BatchLine& line, Cells& cells) {
    const ShownReview review = review_of(call, solvers, played_game(lines.read(line)), line.control);
    Json instead;
    Json verdicts = Json::array();
    Json scores_before = Json::array();
    Json scores_after = Json::array();
    for (const ShownMove& move : review.moves) {
      verdicts.push_back(to_string(move.verdict));
      scores_before.push_back(move.score_before);
      scores_after.push_back(move.score_after);
      if (move.move == review.deciding_move) instead = move.best_columns;
    }
    if (call.reply.is_text()) {
      cells = {review.deciding_move ? Json(*review.deciding_move) : Json("none"), verdicts};
    } else {
      cells = {review.deciding_move, instead, verdicts, scores_before, scores_after};
    }
  };
  run_batch(call, batch);
}

void answer_review(Call& call) {
  refuse_options_of_gravity(call.arguments);
  PlacingSolvers solvers(call);
  if (call.arguments.has("batch")) {
    review_batch(call, solvers);
    return;
  }
  const Game game = played_game(read_position(call));
  const auto drawing = call.arguments.find<std::string>("svg");
  if (drawing) svg::check_target(*drawing);
  const ShownReview review = review_of(call, solvers, game, call.control);
  if (call.reply.is_text()) {
    print_review(call, game, review);
  } else {
    write_review(call, game, review);
  }
  call.reply.finish();
  if (drawing) svg::save(*drawing, svg::draw_review(DropGame(game), review.of_drops, shown_column(call, 1)));
}

}  // namespace

Question review_question() {
  return {
      .name = "review",
      .summary = "Judge each move of a game, and show where it was decided",
      .description =
          "A move is best if it keeps the score, good if it keeps the outcome, and otherwise a blunder. The "
          "last blunder decided the result. Both scores are the mover's.\n"
          "A batch prints each game with its deciding move, or none, and its verdicts.",
      .parameters = with_solver({{"position", Type::game, "GAME", "The moves"},
                                 board_parameter(),
                                 connect_parameter(),
                                 no_gravity_parameter(),
                                 zero_based_parameter(),
                                 batch_parameter("Read a game a line"),
                                 {"from", Type::integer, "N",
                                  "Start at this move, for a board whose openings are too hard", "1", 1},
                                 {"svg", Type::path, "FILE", "Also draw the review"}}),
      .examples = {"inarow review 4453", "inarow review --batch games.txt --format csv",
                   "inarow review --no-gravity --board 3x3 --connect 3 b2,b1,a1"},
      .uses_solver = true,
      .answer = answer_review};
}

}  // namespace inarow::request
