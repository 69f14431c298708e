// Counts of positions and of games: a total, or the table of --by.
#include <algorithm>
#include <utility>

#include "inarow/games.hpp"
#include "picture/svg.hpp"
#include "request/count/answers.hpp"

namespace inarow::request {
namespace {

std::uint64_t rows_of(const std::vector<Breakdown>& by, Size size) {
  std::uint64_t rows = 1;
  for (const Breakdown breakdown : by) {
    const int values =
        breakdown == Breakdown::outcome ? 4 : size.cells() + (breakdown == Breakdown::stones ? 1 : 0);
    rows *= static_cast<std::uint64_t>(values);
  }
  return rows;
}

void write_counts(Term& term, const std::vector<Breakdown>& by, const std::vector<CountRow>& rows) {
  const BigCount none;
  if (by.empty()) return term.total(term.is_void ? none : rows.front().count);
  Columns columns;
  for (const Breakdown breakdown : by) {
    if (breakdown == Breakdown::outcome) columns.emplace_back("outcome");
    if (breakdown == Breakdown::stones) columns.emplace_back("stones");
    if (breakdown == Breakdown::last_cell) columns.insert(columns.end(), {"row", "column"});
  }
  columns.emplace_back("count");
  term.table(columns);
  for (const CountRow& row : rows) {
    Cells cells;
    for (const Breakdown breakdown : by) {
      if (breakdown == Breakdown::outcome) cells.emplace_back(row.outcome);
      if (breakdown == Breakdown::stones) cells.emplace_back(row.stones);
      if (breakdown == Breakdown::last_cell)
        cells.insert(cells.end(), {row.last_cell->row, row.last_cell->column});
    }
    cells.emplace_back(term.is_void ? none : row.count);
    term.row(std::move(cells));
  }
}

void count_positions_with(const Counter& counter, Term& term) {
  const auto by = term.arguments().choices<Breakdown>("by");
  const auto drawing = term.arguments().find<std::string>("svg");
  term.expect_rows(rows_of(by, term.question.size));
  if (drawing) svg::check_target(*drawing);
  const std::vector<CountRow> rows = counter(term.question, by, term.control, term.options);
  if (rows.empty()) return;
  write_counts(term, by, rows);
  if (!drawing) return;
  term.call.reply.finish();
  svg::save(*drawing, svg::draw_counts(term.question, rows));
}

void count_move_sequences(Term& term) {
  const auto by = term.arguments().choices<Breakdown>("by");
  if (std::ranges::any_of(by, [](Breakdown each) { return each > Breakdown::stones; })) {
    throw ParameterError(term.arguments().parameter("by"),
                         support::say("games_by", "takes only outcome and stones with --games"));
  }
  const CountQuestion& asked = term.question;
  const GamesQuestion question{asked.size, asked.connect, asked.gravity, asked.outcome, asked.stones};
  term.expect_rows(rows_of(by, asked.size));
  write_counts(term, by, count_games_by(question, by, term.control, term.options));
}

}  // namespace

CountKind positions_kind(const Counter& counter) {
  return {"a count of positions",
          {"no-gravity", "first-column", "outcome", "last-row", "last-column", "stones", "pattern",
           "up-to-mirror", "up-to-symmetry", "by", "double-check", "checkpoint", "spill", "svg"},
          [&counter](Term& term) { count_positions_with(counter, term); }};
}

CountKind games_kind() {
  return {"--games",
          {"games", "no-gravity", "outcome", "stones", "by", "double-check", "checkpoint"},
          count_move_sequences};
}

}  // namespace inarow::request
