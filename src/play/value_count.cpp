#include <cstddef>
#include <numeric>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "play/steps.hpp"
#include "solve/drop/stored/built_in_book.hpp"
#include "solve/engine.hpp"

namespace inarow {
namespace {

/// With this many empty cells and K of 4 or more, a search takes some milliseconds at the least.
constexpr int slow_empty_cells = 30;
constexpr std::uint64_t most_slow_searches = 200'000;

/// `counts` are by stones, from `least`.
void refuse_if_slow(const SolverOptions& solver, const std::vector<std::uint64_t>& counts, int least) {
  if (solver.connect < 4 || solver.book) return;
  const solve::drop::PackedBook* book = solver.built_in_book && solver.gravity
                                            ? solve::drop::built_in_book(solver.size, solver.connect)
                                            : nullptr;
  std::uint64_t slow = 0;
  for (int stones = least; const std::uint64_t count : counts) {
    const bool booked = book != nullptr && stones <= book->depth();
    if (solver.size.cells() - stones++ >= slow_empty_cells && !booked) slow += count;
  }
  if (slow <= most_slow_searches) return;
  throw LimitError(Limit::size,
                   support::say("too_many_openings",
                                "there are {} such positions with {} or more empty cells, and at "
                                "most {} can be solved without a book of them",
                                slow, slow_empty_cells, most_slow_searches));
}

void add_value(ValueRow& row, Outcome value) {
  if (value == Outcome::black) ++row.black;
  if (value == Outcome::white) ++row.white;
  if (value == Outcome::draw) ++row.draw;
}

}  // namespace

std::vector<ValueRow> count_by_value(Solver& solver, const CountQuestion& question, const Control& control) {
  const SolverOptions& options = solver.options();
  solve::check_rules({question.size, question.connect, question.gravity}, options.rules());
  const int cells = question.size.cells();
  const StoneRange range{question.stones.value_or(0), question.stones.value_or(cells)};
  support::Work work(control);
  const std::vector<std::uint64_t> counts = play::count_to_list(question, range, work);
  if (question.outcome.value_or(Outcome::ongoing) == Outcome::ongoing)
    refuse_if_slow(options, counts, range.least);

  std::vector<ValueRow> rows;
  for (int stones = 0; stones <= cells; ++stones) rows.push_back({.stones = stones});
  const auto tally = [&](const Game& game, Outcome value) {
    add_value(rows[game.moves().size()], value);
    work.advance();
  };
  play::Batcher batcher(work, [&](std::span<Game> games) {
    const auto tally_sign = [&](std::size_t i, const Label& label) {
      tally(games[i], outcome_of_score(games[i], label.score));
    };
    solver.label(games, {.strength = Strength::weak, .score_only = true}, tally_sign, work.part(2));
  });
  const auto solve_or_tally = [&](Game game) {
    if (game.outcome() == Outcome::ongoing) {
      batcher.add(std::move(game));
    } else {
      tally(game, game.outcome());
    }
  };

  work.stage(support::say("solving_each", "solving each position"),
             std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
  CountQuestion layer = question;
  // The fullest first, so that each search finds the results of the easier ones in the table.
  for (std::size_t i = counts.size(); i-- > 0;) {
    layer.stones = range.least + static_cast<int>(i);
    if (counts[i] != 0) play::list_games(layer, solve_or_tally, work);
  }
  batcher.flush();
  return rows;
}

}  // namespace inarow
