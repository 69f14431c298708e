#include "request/play/values.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "inarow/play.hpp"
#include "support/concat.hpp"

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

void write_values(Reply& reply, Columns by, const std::vector<ValueRow>& rows) {
  const bool stones_first = by.front() == "stones";
  const bool with_stones = by.size() > 1;
  by.emplace_back("count");
  reply.table(by);
  if (stones_first) {
    for (const ValueRow& row : rows) {
      for (const auto& [value, member] : value_members) reply.row({row.stones, value, BigCount(row.*member)});
    }
    return;
  }
  for (const auto& [value, member] : value_members) {
    BigCount total;
    for (const ValueRow& row : rows) {
      total += row.*member;
      if (with_stones) reply.row({value, row.stones, BigCount(row.*member)});
    }
    if (!with_stones) reply.row({value, total});
  }
}

}  // namespace

bool is_by_value(const Arguments& arguments) {
  return std::ranges::count(breakdown_names(arguments), "value") != 0;
}

void answer_count_by_value(Call& call, const CountQuestion& question) {
  const Arguments& arguments = call.arguments;
  const Columns by = breakdown_names(arguments);
  if (std::ranges::count(by, "value") != 1 || by.size() > 2 ||
      (by.size() == 2 && std::ranges::count(by, "stones") != 1)) {
    throw ParameterError(arguments.parameter("by"),
                         support::say("value_with", "takes value alone, or with stones"));
  }
  for (const std::string_view name : {"double-check", "checkpoint", "spill", "estimate", "svg"}) {
    if (!arguments.is_given(name)) continue;
    throw ParameterError(arguments.parameter(name),
                         support::say("not_with", "does not go with {}", "--by value"));
  }
  Solver solver(
      {.size = question.size, .connect = question.connect, .built_in_book = !arguments.has("no-book")});
  write_values(call.reply, by, count_by_value(solver, question, call.control));
}

}  // namespace inarow::request
