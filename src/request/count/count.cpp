#include "request/count/count.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "picture/svg.hpp"
#include "request/count/conditions.hpp"
#include "request/play/values.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"
#include "support/work.hpp"

namespace inarow::request {
namespace {

std::string describe_milliseconds(std::uint64_t time) {
  constexpr std::array<std::pair<std::uint64_t, std::string_view>, 5> units{
      {{1000, " ms"}, {60, " s"}, {60, " min"}, {24, " h"}, {365, " days"}}};
  for (const auto& [per_next, name] : units) {
    if (time < 3 * per_next) return support::concat(time, name);
    time = (time + per_next / 2) / per_next;
  }
  return support::concat(time, " years");
}

void write_estimate(Reply& reply, const CountEstimate& estimate) {
  constexpr double longest = 1e18;
  const double exact = std::ceil(estimate.time.count() * 1000);
  const auto milliseconds = static_cast<std::uint64_t>(std::min(exact, longest));
  if (reply.is_text()) {
    const bool boundless = estimate.memory_bytes == std::numeric_limits<std::uint64_t>::max();
    reply.line("time: ", exact > longest ? "over " : "about ", describe_milliseconds(milliseconds));
    reply.line("memory: ", boundless ? "over " : "about ", support::describe_bytes(estimate.memory_bytes));
  } else {
    reply.table({"milliseconds", "memory_bytes"});
    reply.row({BigCount(milliseconds), BigCount(estimate.memory_bytes)});
  }
}

std::uint64_t rows_of(const std::vector<Breakdown>& by, Size size) {
  std::uint64_t rows = 1;
  for (const Breakdown breakdown : by) {
    const int values =
        breakdown == Breakdown::outcome ? 4 : size.cells() + (breakdown == Breakdown::stones ? 1 : 0);
    rows *= static_cast<std::uint64_t>(values);
  }
  return rows;
}

void write_counts(Reply& reply, const std::vector<Breakdown>& by, const std::vector<CountRow>& rows) {
  if (by.empty() && reply.format() != Format::csv) {
    reply.set("count", rows.front().count);
    if (reply.is_text()) reply.line(rows.front().count.to_string());
    return;
  }
  Columns columns;
  for (const Breakdown breakdown : by) {
    if (breakdown == Breakdown::outcome) columns.emplace_back("outcome");
    if (breakdown == Breakdown::stones) columns.emplace_back("stones");
    if (breakdown == Breakdown::last_cell) columns.insert(columns.end(), {"row", "column"});
  }
  columns.emplace_back("count");
  reply.table(columns);
  for (const CountRow& row : rows) {
    Cells cells;
    for (const Breakdown breakdown : by) {
      if (breakdown == Breakdown::outcome) cells.emplace_back(row.outcome);
      if (breakdown == Breakdown::stones) cells.emplace_back(row.stones);
      if (breakdown == Breakdown::last_cell)
        cells.insert(cells.end(), {row.last_cell->row, row.last_cell->column});
    }
    cells.emplace_back(row.count);
    reply.row(cells);
  }
  reply.finish();
}

void answer_count(Call& call, const std::function<decltype(count_by)>& counter) {
  const Arguments& arguments = call.arguments;
  const CountQuestion question = read_conditions(call);
  if (is_by_value(arguments)) return answer_count_by_value(call, question);
  const auto by = arguments.choices<Breakdown>("by");
  const CountOptions options{.double_check = arguments.has("double-check"),
                             .checkpoint = arguments.find<std::string>("checkpoint"),
                             .spill_folder = arguments.find<std::string>("spill")};
  const auto drawing = arguments.find<std::string>("svg");
  if (drawing && by.empty()) throw InputError("--svg draws a table, so it needs --by");
  if (arguments.is_given("estimate")) {
    if (drawing) throw InputError("--estimate counts nothing for --svg to draw");
    write_estimate(call.reply, estimate_count(question, by, call.control, options));
    return;
  }
  call.reply.expect_rows(rows_of(by, question.size));
  if (drawing) svg::check_target(*drawing);
  const std::vector<CountRow> rows = counter(question, by, call.control, options);
  if (rows.empty()) return;
  write_counts(call.reply, by, rows);
  if (drawing) svg::save(*drawing, svg::draw_counts(question, rows));
}

}  // namespace

Question count_question() { return count_question(count_by); }

Question count_question(const std::function<decltype(count_by)>& counter) {
  return {
      .name = "count",
      .summary = "Count the positions of the drop game",
      .description =
          "A position is a board that some legal game reaches. Conditions may be combined; those on "
          "the first column and the last stone speak of one and the same game.",
      .parameters = with_conditions(
          {{.name = "by",
            .type = Type::choices,
            .value = "LIST",
            .help = "Give a table by these",
            .words = {"outcome", "stones", "last-cell", "value"}},
           no_book_parameter(),
           {.name = "double-check", .help = "Count again by a second route, and fail if the two differ"},
           {"checkpoint", Type::path, "DIR", "Save progress there; the same command resumes"},
           {"spill", Type::path, "DIR",
            "Where a table past --memory goes (default: the checkpoint folder, TMPDIR or /var/tmp)"},
           {.name = "estimate",
            .help = "Predict the time and the memory instead of counting",
            .recorded = false},
           {"svg", Type::path, "FILE", "Also draw the table of --by"}}),
      .examples = {"inarow count --board 7x6", "inarow count --board 7x6 --by stones,outcome --format csv",
                   "inarow count --board 4x4 --connect 3 --first-column 2 --outcome white --by last-cell"},
      .answer = [counter](Call& call) { answer_count(call, counter); }};
}

}  // namespace inarow::request
