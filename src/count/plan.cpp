#include "count/plan.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "inarow/errors.hpp"
#include "support/concat.hpp"

namespace inarow::count {
namespace {

using support::concat;

// The order automaton is built by recursion, one level a cell.
constexpr int max_cells = 10'000;
constexpr std::int64_t max_table_rows = 4'000'000;

void require_within(std::string_view what, std::optional<int> value, int least, int most) {
  if (value && (*value < least || *value > most)) {
    throw InputError(concat(what, " must be from ", least, " to ", most, ", not ", *value));
  }
}

void check_engine_limits(const Sweep& sweep) {
  const std::int64_t rows = sweep.size.height + 1;
  const std::int64_t contexts =
      2 * rows * std::min<std::int64_t>(sweep.connect, rows) * (sweep.stones.value_or(0) + 1);
  if (sweep.size.cells() > max_cells || contexts > std::int64_t{1} << 31U) {
    throw LimitError(Limit::size, concat("this count cannot be done: ", to_string(sweep.size),
                                         " is too large a board (the most is ", max_cells, " cells)"));
  }
}

// Of all the rows of the question's board.
std::uint8_t rule_of_cell(const CountQuestion& question, Cell cell, bool is_free) {
  unsigned rule = any_content;
  if (question.pattern && !is_free) {
    const std::optional<Colour> stone = question.pattern->board.at(cell);
    rule = stone ? 1U << static_cast<unsigned>(*stone) : unsigned{may_be_empty};
  }
  if (question.outcome == Outcome::draw) rule &= ~unsigned{may_be_empty};
  const bool last = question.last_row.value_or(cell.row) == cell.row &&
                    question.last_column.value_or(cell.column) == cell.column;
  return static_cast<std::uint8_t>(last ? rule | may_be_last : rule);
}

Conditions mirror_image(const Conditions& conditions) { return {conditions.rbegin(), conditions.rend()}; }

}  // namespace

bool Sweep::is_symmetric() const {
  const auto has_its_image = [&](const Conditions& conditions) {
    return std::ranges::count(alternatives, mirror_image(conditions)) != 0;
  };
  return !folded && !by_height_of && std::ranges::all_of(alternatives, has_its_image);
}

void validate(const CountQuestion& question) {
  const Size size = question.size;
  require_within("the width", size.width, 1, max_side);
  require_within("the height", size.height, 1, max_side);
  require_within("the length of a line", question.connect, 1, max_side);
  require_within("the first column", question.first_column, 1, size.width);
  require_within("the last row", question.last_row, 1, size.height);
  require_within("the last column", question.last_column, 1, size.width);
  require_within("the number of stones", question.stones, 0, size.cells());
  if (!question.pattern) return;
  if (question.pattern->board.size() != size) {
    throw InputError(concat("the pattern is ", to_string(question.pattern->board.size()),
                            " but the board is ", to_string(size)));
  }
  static_cast<void>(to_string(*question.pattern));
}

std::optional<Sweep> sweep_for(const CountQuestion& question) {
  Sweep sweep;
  // With few stones the upper rows stay empty. One is kept, so that the board is never taken for full.
  sweep.size = {question.size.width, std::min(question.size.height, question.stones.value_or(max_side) + 1)};
  sweep.connect = question.connect;
  sweep.stones = question.stones;
  check_engine_limits(sweep);
  sweep.needs_last_stone = question.last_row || question.last_column;
  if (question.outcome) {
    sweep.wants_win = {question.outcome == Outcome::black, question.outcome == Outcome::white};
    sweep.wants_no_line = !sweep.wants_win[0] && !sweep.wants_win[1];
    sweep.by_outcome = true;
  }
  std::vector<Cell> free_cells = question.pattern ? question.pattern->free_cells : std::vector<Cell>{};
  std::ranges::sort(free_cells);
  // Without a pattern, the first row above the sweep's board speaks for them all.
  const int top =
      question.pattern ? question.size.height : std::min(question.size.height, sweep.size.height + 1);
  Conditions& conditions = sweep.alternatives.emplace_back();
  for (int column = 1; column <= question.size.width; ++column) {
    ColumnRule& rules = conditions.emplace_back(ColumnRule{{}, question.first_column == column});
    for (int row = 1; row <= top; ++row) {
      const std::uint8_t rule =
          rule_of_cell(question, {row, column}, std::ranges::binary_search(free_cells, Cell{row, column}));
      if (row <= sweep.size.height) {
        rules.cells.push_back(rule);
      } else if ((rule & may_be_empty) == 0) {
        return std::nullopt;
      }
    }
  }
  return sweep;
}

Plan::Plan(const CountQuestion& question, std::vector<Breakdown> by, support::Work* work)
    : work_(work), question_(question), by_(std::move(by)) {
  validate(question);
  std::int64_t rows = 1;
  for (const Breakdown breakdown : by_) {
    if (std::ranges::count(by_, breakdown) > 1) throw InputError("a breakdown is given twice");
    rows *= breakdown == Breakdown::outcome ? 4 : question.size.cells() + 1;
  }
  if (rows > max_table_rows)
    throw LimitError(Limit::size, concat("the table would have over ", max_table_rows, " rows"));
  if (work_ != nullptr) work_->charge(static_cast<std::uint64_t>(rows) * sizeof(CountRow));
  if (!is_by(Breakdown::last_cell)) {
    add_slice(question.last_row, question.last_column);
    return;
  }
  for (int column = 1; column <= question.size.width; ++column) {
    if (question.last_column.value_or(column) != column) continue;
    if (!question.up_to_mirror || question.last_row) {
      add_slice(question.last_row, column);
      continue;
    }
    // The rows that no stone reaches all have the same sweep, which counts nothing.
    const int top = std::min(question.size.height, question.stones.value_or(max_side) + 2);
    for (int row = 1; row <= top; ++row) add_slice(row, column);
  }
}

bool Plan::is_by(Breakdown breakdown) const { return std::ranges::find(by_, breakdown) != by_.end(); }

void Plan::add_slice(std::optional<int> row, std::optional<int> column) {
  if (work_ != nullptr) work_->poll();
  CountQuestion part = question_;
  part.last_row = row;
  part.last_column = column;
  std::optional<Sweep> sweep = sweep_for(part);
  if (!sweep) return;
  sweep->by_outcome |= is_by(Breakdown::outcome);
  sweep->by_stones = is_by(Breakdown::stones);
  // A last stone is the top of its column, so that column's height is its row.
  if (column && !row && is_by(Breakdown::last_cell)) sweep->by_height_of = *column - 1;
  // A mark is cheapest when it is read late. Mirrored slices then share their sweep too.
  if (column && 2 * *column <= sweep->size.width) {
    sweep->alternatives.front() = mirror_image(sweep->alternatives.front());
    if (sweep->by_height_of) sweep->by_height_of = sweep->size.width - *column;
  }
  std::optional<std::size_t> symmetric_sweep;
  if (question_.up_to_mirror) {
    // Pairs = (boards of which either image qualifies + those that are their own image) / 2.
    Sweep folded = *sweep;
    folded.folded = true;
    symmetric_sweep = add_sweep(std::move(folded));
    Conditions image = mirror_image(sweep->alternatives.front());
    if (image != sweep->alternatives.front()) sweep->alternatives.push_back(std::move(image));
  }
  slices_.push_back({row, column, add_sweep(*std::move(sweep)), symmetric_sweep});
}

std::size_t Plan::add_sweep(Sweep sweep) {
  const auto index = static_cast<std::size_t>(std::ranges::find(sweeps_, sweep) - sweeps_.begin());
  if (index != sweeps_.size()) return index;
  const std::size_t column_bytes = 2 * (sizeof(ColumnRule) + static_cast<std::size_t>(sweep.size.height));
  if (work_ != nullptr)
    work_->charge(sweep.alternatives.size() * sweep.alternatives.front().size() * column_bytes);
  sweeps_.push_back(std::move(sweep));
  return index;
}

std::vector<CountRow> Plan::empty_rows() const {
  std::vector<CountRow> rows(1);
  for (const Breakdown breakdown : by_) {
    const int width = question_.size.width;
    const int values = breakdown == Breakdown::outcome
                           ? 4
                           : question_.size.cells() + (breakdown == Breakdown::stones ? 1 : 0);
    std::vector<CountRow> coarser = std::exchange(rows, {});
    rows.reserve(coarser.size() * static_cast<std::size_t>(values));
    for (CountRow& row : coarser) {
      for (int value = 0; value < values; ++value) {
        if (breakdown == Breakdown::outcome) row.outcome = static_cast<Outcome>(value);
        if (breakdown == Breakdown::stones) row.stones = value;
        if (breakdown == Breakdown::last_cell) row.last_cell = Cell{value / width + 1, value % width + 1};
        rows.push_back(row);
      }
    }
  }
  return rows;
}

std::vector<CountRow> Plan::rows(const std::vector<Totals>& totals) const {
  using Key = std::tuple<std::optional<Outcome>, std::optional<int>, std::optional<Cell>>;
  const auto when_by = [&](Breakdown breakdown, auto value) {
    return is_by(breakdown) ? std::optional(value) : std::nullopt;
  };
  std::map<Key, BigCount> counts;
  for (const Slice& slice : slices_) {
    for (const std::optional<std::size_t> sweep : {std::optional(slice.sweep), slice.symmetric_sweep}) {
      if (!sweep) continue;
      for (const auto& [tally, count] : totals.at(*sweep)) {
        if (question_.outcome.value_or(tally.outcome) != tally.outcome) continue;
        const Cell last{slice.row.value_or(tally.height), slice.column.value_or(0)};
        counts[{when_by(Breakdown::outcome, tally.outcome), when_by(Breakdown::stones, tally.stones),
                when_by(Breakdown::last_cell, last)}] += count;
      }
    }
  }

  std::vector<CountRow> rows = empty_rows();
  for (CountRow& row : rows) {
    const auto found = counts.find({row.outcome, row.stones, row.last_cell});
    if (found == counts.end()) continue;
    if (question_.up_to_mirror && found->second % 2 != 0)
      throw CheckError("internal error: mirror images do not pair up");
    row.count = question_.up_to_mirror ? found->second / 2 : found->second;
  }
  return rows;
}

std::string Plan::describe() const {
  std::string text = concat(to_string(question_.size), ", connect ", question_.connect);
  const auto add = [&](std::string_view name, std::optional<int> value) {
    if (value) support::append(text, ", ", name, ' ', *value);
  };
  add("first column", question_.first_column);
  add("last row", question_.last_row);
  add("last column", question_.last_column);
  add("stones", question_.stones);
  if (question_.outcome) support::append(text, ", outcome ", to_string(*question_.outcome));
  if (question_.up_to_mirror) text += ", up to mirror";
  if (is_by(Breakdown::outcome)) text += ", by outcome";
  if (is_by(Breakdown::stones)) text += ", by stones";
  if (is_by(Breakdown::last_cell)) text += ", by last cell";
  if (question_.pattern) support::append(text, ", pattern ", to_string(*question_.pattern));
  return text;
}

}  // namespace inarow::count
