#include "count/rows.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow::count {
namespace {

constexpr std::uint64_t max_table_rows = 4'000'000;

int values_of(Breakdown breakdown, Size size) {
  return breakdown == Breakdown::outcome ? 4 : size.cells() + (breakdown == Breakdown::stones ? 1 : 0);
}

}  // namespace

std::vector<CountRow> empty_rows(Size size, const std::vector<Breakdown>& by) {
  std::vector<CountRow> rows(1);
  for (const Breakdown breakdown : by) {
    const int values = values_of(breakdown, size);
    std::vector<CountRow> coarser = std::exchange(rows, {});
    rows.reserve(coarser.size() * static_cast<std::size_t>(values));
    for (CountRow& row : coarser) {
      for (int value = 0; value < values; ++value) {
        if (breakdown == Breakdown::outcome) row.outcome = static_cast<Outcome>(value);
        if (breakdown == Breakdown::stones) row.stones = value;
        if (breakdown == Breakdown::last_cell)
          row.last_cell = Cell{value / size.width + 1, value % size.width + 1};
        rows.push_back(row);
      }
    }
  }
  return rows;
}

std::uint64_t table_rows(Size size, const std::vector<Breakdown>& by) {
  std::uint64_t rows = 1;
  for (const Breakdown breakdown : by) {
    if (std::ranges::count(by, breakdown) > 1)
      throw InputError(support::say("breakdown_twice", "a breakdown is given twice"));
    rows *= static_cast<std::uint64_t>(values_of(breakdown, size));
  }
  return rows;
}

std::uint64_t checked_rows(Size size, const std::vector<Breakdown>& by) {
  const std::uint64_t rows = table_rows(size, by);
  if (rows > max_table_rows)
    throw LimitError(Limit::size,
                     support::say("table_too_long", "the table would have over {} rows", max_table_rows));
  return rows;
}

std::vector<CountRow> gather_rows(const CountQuestion& question, const std::vector<Breakdown>& by,
                                  const std::vector<CountRow>& parts, std::size_t symmetries) {
  const auto when_by = [&](Breakdown breakdown, auto value) {
    return is_by(by, breakdown) ? value : std::nullopt;
  };
  std::map<std::tuple<std::optional<Outcome>, std::optional<int>, std::optional<Cell>>, BigCount> counts;
  for (const CountRow& part : parts) {
    if (question.outcome && question.outcome != part.outcome) continue;
    counts[{when_by(Breakdown::outcome, part.outcome), when_by(Breakdown::stones, part.stones),
            when_by(Breakdown::last_cell, part.last_cell)}] += part.count;
  }
  std::vector<CountRow> rows = empty_rows(question.size, by);
  for (CountRow& row : rows) {
    const auto found = counts.find({row.outcome, row.stones, row.last_cell});
    if (found == counts.end()) continue;
    if (found->second % symmetries != 0) throw CheckError("internal error: mirror images do not pair up");
    row.count = found->second / symmetries;
  }
  return rows;
}

}  // namespace inarow::count
