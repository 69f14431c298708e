#include "picture/review.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "inarow/play.hpp"
#include "picture/svg.hpp"
#include "request/explain/reasons.hpp"
#include "request/explain/sentences.hpp"
#include "request/input/batch.hpp"
#include "request/input/position.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

/// A review, as far back as the limits let it get.
struct Reviewed {
  Review review{};
  int first_move = 1;
  int first_judged = 1;  ///< The moves from `first_move` up to this one are unknown.
  std::optional<LimitError> limit{};
  std::map<int, MoveExplanation> reasons{};  ///< Of the blunders, by their numbers.

  /// Only the last blunder counts, so earlier moves that are unknown do not matter once there is one.
  [[nodiscard]] bool is_undecided() const { return limit && !review.deciding_move; }
  [[nodiscard]] Message describe_unknown() const {
    return support::say("review_stopped", "{}; nothing is known of the moves up to number {}",
                        limit->message(), first_judged - 1);
  }
};

constexpr std::string_view unknown_verdict = "unknown";

Game played_game(Reading reading) {
  if (reading.from_moves) return std::move(reading.game);
  throw InputError(support::say("review_needs_moves",
                                "a review needs the moves, since a board does not show their order"));
}

Reviewed review_of(Call& call, Solver& solver, const Game& game, const Control& control) {
  Reviewed found{.first_move = call.arguments.get<int>("from")};
  const auto keep = [&](const ReviewedMove& move) { found.review.add_earlier(move); };
  found.limit = until_limit(call, [&] { review_game(solver, game, control, found.first_move, keep); });
  found.first_judged = static_cast<int>(game.moves().size() - found.review.moves.size()) + 1;
  return found;
}

Colour player_of(int move) { return move % 2 == 1 ? Colour::black : Colour::white; }

Json shown_played(const Call& call, const Game& game, int move) {
  return shown_move(call, game.moves()[static_cast<std::size_t>(move) - 1]);
}

Game after_moves(const Game& game, int moves) {
  Game start(game.rules());
  for (int i = 0; i < moves; ++i) start.play(game.moves()[static_cast<std::size_t>(i)]);
  return start;
}

/// After all the verdicts, so that a limit costs reasons first. Returns that limit.
std::optional<LimitError> explain_blunders(Call& call, Solver& solver, const Game& game, support::Work& work,
                                           Reviewed& found) {
  if (found.limit || call.arguments.has("no-reasons")) return std::nullopt;
  return until_limit(call, [&] {
    for (auto move = found.review.moves.rbegin(); move != found.review.moves.rend(); ++move) {
      if (move->verdict != Judgement::blunder) continue;
      found.reasons.emplace(move->move, explain_move(solver, after_moves(game, move->move - 1), move->played,
                                                     work.part(1, support::Shown::part)));
    }
  });
}

/// How the game stands once the move is made.
std::string describe_result(const Game& game, const ReviewedMove& move) {
  const Game after = after_moves(game, move.move);
  if (after.outcome() == Outcome::ongoing || move.score_after == 0)
    return describe_score(after, -move.score_after);
  return support::concat(side_name(move.player), " has won");
}

void print_turning_point(Call& call, const Game& game, const ReviewedMove& move) {
  const Game before = after_moves(game, move.move - 1);
  const bool was_won = move.score_before > 0;
  call.reply.line("Move ", move.move, " decided the result: ", side_name(move.player), " played ",
                  plain(shown_move(call, move.played)), " and turned a ", was_won ? "win" : "draw",
                  " into a ", move.score_after < 0 ? "loss" : "draw", '.');
  std::vector<std::string> columns;
  columns.reserve(move.best_moves.size());
  for (const Cell best : move.best_moves) columns.push_back(plain(shown_move(call, best)));
  call.reply.line("Play ", either_of({columns.begin(), columns.end()}), " instead",
                  was_won ? ": " + describe_score(before, move.score_before) : " to keep the draw", '.');
}

void print_review(Call& call, const Game& game, const Reviewed& found) {
  const Review& review = found.review;
  const auto best_of = [&](const ReviewedMove& move) { return plain(shown_cells(call, move.best_moves)); };
  const auto start_row = [&](int move) {
    call.reply.write(right_aligned(move, 4), "  ", side_name(player_of(move)),
                     right_aligned(shown_played(call, game, move), 9), "  ");
  };
  print_board(call, game);
  std::size_t widest = 4;
  for (const ReviewedMove& move : review.moves) widest = std::max(widest, best_of(move).size());
  call.reply.line("move  player  ", game.rules().gravity ? "column" : "  cell", "  verdict  ",
                  left_aligned("best", widest), "  then");
  for (int move = found.first_move; move < found.first_judged; ++move) {
    start_row(move);
    call.reply.line(unknown_verdict);
  }
  for (const ReviewedMove& move : review.moves) {
    start_row(move.move);
    call.reply.line(left_aligned(to_string(move.verdict), 9), left_aligned(best_of(move), widest + 2),
                    describe_result(game, move));
  }
  call.reply.line();
  for (const auto& [move, reasons] : found.reasons) {
    const Game before = after_moves(game, move - 1);
    call.reply.line(Sentences(call, before).say("Why move {} is a blunder:", "第 {} 手为什么是败着：", move));
    print_reasons(call, before, reasons);
    call.reply.line();
  }
  if (review.deciding_move) {
    print_turning_point(call, game,
                        *std::ranges::find(review.moves, *review.deciding_move, &ReviewedMove::move));
  } else {
    call.reply.line(found.limit ? "Which move decided the result is unknown."
                                : "None of these moves changed the result.");
  }
}

void write_review(Call& call, const Game& game, const Reviewed& found) {
  call.reply.question()["board"] = game.board().size();
  call.reply.table(with_reason_columns(
      call, {"move", "player", "column", "score_before", "score_after", "verdict", "best_columns"}));
  for (int move = found.first_move; move < found.first_judged; ++move) {
    call.reply.row(with_reason_cells(
        call, game, std::nullopt,
        {move, player_of(move), shown_played(call, game, move), Json(), Json(), unknown_verdict, Json()}));
  }
  for (const ReviewedMove& move : found.review.moves) {
    const auto reasons = found.reasons.find(move.move);
    call.reply.row(
        with_reason_cells(call, after_moves(game, move.move - 1),
                          reasons == found.reasons.end() ? std::nullopt : std::optional(reasons->second),
                          {move.move, move.player, shown_move(call, move.played), move.score_before,
                           move.score_after, to_string(move.verdict), shown_cells(call, move.best_moves)}));
  }
  call.reply.set("moves", shown_moves(call, game));
  call.reply.set("deciding_move",
                 found.is_undecided() ? Json(unknown_verdict) : Json(found.review.deciding_move));
}

Cells batch_row(const Call& call, const Reviewed& found) {
  const auto unknown = static_cast<std::size_t>(found.first_judged - found.first_move);
  const Json no_score = call.reply.format() == Format::json ? Json() : Json(unknown_verdict);
  Cells verdicts(unknown, unknown_verdict);
  Cells scores_before(unknown, no_score);
  Cells scores_after(unknown, no_score);
  Json instead;
  for (const ReviewedMove& move : found.review.moves) {
    verdicts.emplace_back(to_string(move.verdict));
    scores_before.emplace_back(move.score_before);
    scores_after.emplace_back(move.score_after);
    if (move.move == found.review.deciding_move) instead = shown_cells(call, move.best_moves);
  }
  const Json deciding = found.is_undecided() ? Json(unknown_verdict) : Json(found.review.deciding_move);
  if (call.reply.is_text()) return {deciding.is_null() ? Json("none") : deciding, verdicts};
  return {deciding, instead, verdicts, scores_before, scores_after};
}

void review_batch(Call& call) {
  if (call.arguments.has("svg")) throw InputError("--svg draws one game, so it does not go with --batch");
  Batch batch{.columns = {"moves", "deciding_move", "instead", "verdicts", "scores_before", "scores_after"},
              .echo_line = true};
  BatchSolvers solvers(call, batch, false);
  const PositionLines lines(call, batch, {.wanted = text::Wanted::moves});
  batch.answer = [&](const BatchLine& line, Cells& cells) {
    const Game game = played_game(lines.read(line));
    const Reviewed found = review_of(call, solvers.of(line, game.rules()), game, line.control);
    if (found.limit && found.review.moves.empty()) throw LimitError(*found.limit);
    if (found.limit) line.notes.push_back(found.describe_unknown());
    cells = batch_row(call, found);
  };
  run_batch(call, batch);
  state_sources(call, solvers.take_sources());
}

void answer_review(Call& call) {
  refuse_options_of_gravity(call.arguments);
  if (call.arguments.has("batch")) return review_batch(call);
  const Game game = played_game(read_position(call));
  const auto drawing = call.arguments.find<std::string>("svg");
  if (drawing) svg::check_target(*drawing);
  Solver& solver = solver_for(call, game.rules());
  support::Work work(call.control);
  Reviewed found = review_of(call, solver, game, work.part(1, support::Shown::part));
  const std::optional<LimitError> reasons_limit = explain_blunders(call, solver, game, work, found);
  (call.reply.is_text() ? print_review : write_review)(call, game, found);
  state_basis(call, game.rules(), solver.take_sources());
  call.reply.flush();
  if (found.limit) call.note(found.describe_unknown());
  if (reasons_limit) {
    call.note(support::say("reasons_stopped", "{}; some blunders are left without a reason",
                           reasons_limit->message()));
  }
  if (!drawing) return;
  call.reply.finish();
  svg::save(*drawing, svg::draw_review(game, found.review, call.arguments.has("zero-based")));
}

}  // namespace

Question review_question() {
  return {
      .name = "review",
      .summary = "Judge each move of a game, and show where it was decided",
      .description =
          "A move is best if it keeps the score, good if it keeps the outcome, and otherwise a blunder. The "
          "last blunder decided the result. Both scores are the mover's. Each blunder gets its reasons, as "
          "explain gives them.\n"
          "It works from the last move back. If a limit stops it, the earlier moves are unknown, and the "
          "status is 3.\n"
          "A batch prints each game with its deciding move, or none, and its verdicts, without reasons.",
      .parameters = with_solver(with_reading(
          {{"position", Type::game, "GAME", "The moves"},
           board_parameter(),
           connect_parameter(),
           no_gravity_parameter(),
           batch_parameter("Read a game a line"),
           {"from", Type::integer, "N", "Start at this move, for a board whose openings are too hard", "1",
            1},
           {"svg", Type::path, "FILE", "Also draw the review"},
           {.name = "no-reasons", .help = "Leave out the reasons, which is quicker", .recorded = false},
           reasons_language_parameter()})),
      .examples = {"inarow review 4453", "inarow review --batch games.txt --format csv",
                   "inarow review --no-gravity --board 3x3 b2,b1,a1"},
      .uses_solver = true,
      .answer = answer_review};
}

}  // namespace inarow::request
