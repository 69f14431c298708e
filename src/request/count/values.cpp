#include "request/count/values.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "inarow/values.hpp"
#include "picture/svg.hpp"
#include "request/count/answers.hpp"

namespace inarow::request {
namespace {

constexpr std::array<std::pair<Outcome, std::uint64_t ValueRow::*>, 3> value_members{
    {{Outcome::black, &ValueRow::black},
     {Outcome::white, &ValueRow::white},
     {Outcome::draw, &ValueRow::draw}}};

Columns breakdown_names(const Arguments& arguments) {
  Columns names;
  for (const auto place : arguments.choices<std::size_t>("by"))
    names.push_back(arguments.parameter("by").words[place]);
  return names;
}

void write_values(Term& term, Columns by, const std::vector<ValueRow>& rows) {
  const bool stones_first = by.front() == "stones";
  const bool with_stones = by.size() > 1;
  by.emplace_back("count");
  term.table(by);
  if (stones_first) {
    for (const ValueRow& row : rows) {
      for (const auto& [value, member] : value_members) term.row({row.stones, value, BigCount(row.*member)});
    }
    return;
  }
  for (const auto& [value, member] : value_members) {
    BigCount total;
    for (const ValueRow& row : rows) {
      total += row.*member;
      if (with_stones) term.row({value, row.stones, BigCount(row.*member)});
    }
    if (!with_stones) term.row({value, total});
  }
}

void answer_by_value(const ValueCounter& counter, Term& term) {
  const Arguments& arguments = term.arguments();
  const Columns by = breakdown_names(arguments);
  if (by.size() > 2 || (by.size() == 2 && std::ranges::count(by, "stones") != 1)) {
    throw ParameterError(arguments.parameter("by"),
                         support::say("value_with", "takes value alone, or with stones"));
  }
  CountQuestion question = term.question;
  if (term.is_void) question.outcome = Outcome::black;  // No empty board is won, so nothing is solved.
  const ValueOptions options{.count = term.options, .built_in_book = !arguments.has("no-book")};
  if (arguments.is_given("estimate")) {
    arguments.refuse_beside("--estimate", {"svg"});
    write_estimate(term.call.reply, estimate_values(question, term.control, options));
    return;
  }
  term.expect_rows(value_members.size() *
                   static_cast<std::uint64_t>(by.size() == 1 ? 1 : question.size.cells() + 1));
  const auto drawing = arguments.find<std::string>("svg");
  if (drawing) svg::check_target(*drawing);
  const std::vector<ValueRow> rows = counter(question, term.control, options);
  if (rows.empty()) return;
  write_values(term, by, rows);
  if (!drawing) return;
  term.call.reply.finish();
  svg::save(*drawing, svg::draw_values(question, rows, by.size() > 1));
}

}  // namespace

bool is_by_value(const Arguments& arguments) {
  return std::ranges::count(breakdown_names(arguments), "value") != 0;
}

CountKind count_by_value_kind(const ValueCounter& counter) {
  return {
      "--by value",
      {"by", "no-gravity", "first-column", "outcome", "last-row", "last-column", "stones", "pattern",
       "up-to-mirror", "up-to-symmetry", "no-book", "double-check", "checkpoint", "spill", "estimate", "svg"},
      [&counter](Term& term) { answer_by_value(counter, term); }};
}

}  // namespace inarow::request
