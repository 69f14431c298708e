// puzzles --win-in: positions with one winning move.
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "inarow/play.hpp"
#include "request/explain/reasons.hpp"
#include "request/explain/sentences.hpp"
#include "request/input/position.hpp"
#include "request/play/stone_range.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

using support::say;

void answer_win_puzzles(Call& call) {
  const Arguments& arguments = call.arguments;
  arguments.refuse_beside("--win-in", {"black", "white", "distance", "unique"});
  if (arguments.has("no-gravity")) arguments.refuse_beside("--no-gravity", {"zero-based"});
  const Rules rules = rules_of(call);
  const WinPuzzleQuestion question{.size = rules.size,
                                   .connect = rules.connect,
                                   .win_in = arguments.get<int>("win-in"),
                                   .puzzles = arguments.get<std::uint64_t>("number"),
                                   .seed = arguments.get<std::uint64_t>("seed"),
                                   .stones = read_stone_range(arguments),
                                   .built_in_book = !arguments.has("no-book"),
                                   .gravity = rules.gravity};
  Reply& reply = call.reply;
  reply.question()["board"] = question.size;
  reply.question().erase("unique");
  reply.expect_rows(question.puzzles);
  if (!reply.is_text()) reply.table(with_reason_columns(call, {"moves", "column", "board", "to_move"}));
  // In words a puzzle is one line, which programs read, unless its reasons are asked for.
  const bool explains = !reply.is_text() || arguments.has("reasons");
  const unsigned solvers = explains ? 2 : 1;
  support::Work work(call.control);
  std::optional<Solver> solver;
  const auto reasons_of = [&](const WinPuzzle& puzzle) -> std::optional<MoveExplanation> {
    if (!explains) return std::nullopt;
    if (!solver) {
      solver.emplace(SolverOptions{.size = rules.size,
                                   .connect = rules.connect,
                                   .built_in_book = question.built_in_book,
                                   .gravity = rules.gravity});
    }
    return explain_move(*solver, puzzle.game, puzzle.move, work.part(solvers));
  };
  const auto write = [&](const WinPuzzle& puzzle) {
    const std::string moves = shown_moves(call, puzzle.game);
    const std::optional<MoveExplanation> reasons = reasons_of(puzzle);
    if (reply.is_text()) {
      reply.line(moves, ' ', plain(shown_move(call, puzzle.move)));
      if (reasons) print_reasons(call, puzzle.game, *reasons);
    } else {
      reply.row(with_reason_cells(
          call, puzzle.game, reasons,
          {moves, shown_move(call, puzzle.move), puzzle.game.board(), puzzle.game.to_move()}));
    }
    reply.flush();
  };
  const std::uint64_t found = make_win_puzzles(question, write, work.part(solvers, support::Shown::part));
  if (found == question.puzzles) return;
  call.note(say("too_few_puzzles",
                "too few were found: {}, not {}; {} more random games gave none, but more may exist", found,
                question.puzzles, fruitless_games));
  call.status = Status::limit;
}

}  // namespace

Question with_drop_puzzles(Question sliding) {
  sliding.summary = "Make sliding boards of an exact distance, or puzzles with one winning move";
  static const std::string description =
      std::string(sliding.description) +
      "\nSliding boards need --black, --white and --distance. With --win-in it makes puzzles of perfect play "
      "instead, on 7x6 unless given: a line each, with moves that reach the puzzle and the only move that "
      "wins.";
  sliding.description = description;
  for (Parameter& parameter : sliding.parameters) parameter.required = false;
  sliding.parameters.insert(
      sliding.parameters.end(),
      {{"win-in", Type::integer, "N", "The side to move wins with its Nth stone from there", "", 1},
       stone_range_parameter("How many stones such a puzzle has"),
       no_gravity_parameter(),
       zero_based_parameter(),
       no_book_parameter(),
       {.name = "reasons",
        .help = "Say why each solution wins, as CSV and JSON always do",
        .recorded = false},
       reasons_language_parameter()});
  sliding.examples.emplace_back("inarow puzzles --win-in 5 -n 10 --seed 1");
  sliding.answer = [answer_sliding = std::move(sliding.answer)](Call& call) {
    if (call.arguments.has("win-in")) return answer_win_puzzles(call);
    for (const std::string_view name : {"stones", "no-gravity", "zero-based", "no-book", "reasons", "lang"}) {
      if (call.arguments.has(name))
        throw ParameterError(call.arguments.parameter(name), say("needs_win_in", "needs --win-in"));
    }
    answer_sliding(call);
  };
  return sliding;
}

}  // namespace inarow::request
