// The kinds of answer that `count` gives, and the options that each heeds. values.cpp has one more.
#include <algorithm>
#include <utility>

#include "count/rows.hpp"
#include "inarow/games.hpp"
#include "picture/svg.hpp"
#include "request/count/answers.hpp"

namespace inarow::request {
namespace {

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
  term.expect_rows(count::table_rows(term.question.size, by));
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
  term.expect_rows(count::table_rows(asked.size, by));
  write_counts(term, by, count_games_by(question, by, term.control, term.options));
}

void give_odds(Term& term) {
  term.expect_rows(3);
  const Odds odds = random_play(term.question.rules(), term.control, term.options);
  term.table({"outcome", "fraction", "decimal"});
  const auto write = [&](Outcome outcome, const Chance& chance) {
    term.row({outcome, to_string(chance), to_decimal(chance)});
  };
  write(Outcome::black, odds.black);
  write(Outcome::white, odds.white);
  write(Outcome::draw, odds.draw);
}

void give_estimate(Term& term) {
  write_estimate(term.call.reply, estimate_count(term.question, term.arguments().choices<Breakdown>("by"),
                                                 term.control, term.options));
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

CountKind odds_kind() {
  return {"--random-play", {"random-play", "no-gravity", "double-check", "checkpoint"}, give_odds};
}

// It forecasts the count that the same options ask for, wherever that would keep its files.
CountKind estimate_kind() {
  return {"--estimate",
          {"estimate", "no-gravity", "first-column", "outcome", "last-row", "last-column", "stones",
           "pattern", "up-to-mirror", "up-to-symmetry", "by", "double-check", "checkpoint", "spill"},
          give_estimate};
}

}  // namespace inarow::request
