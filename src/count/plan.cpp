#include "count/plan.hpp"

#include <algorithm>
#include <utility>

#include "count/rows.hpp"

namespace inarow::count {

Plan::Plan(const CountQuestion& question, std::vector<Breakdown> by, support::Work* work)
    : work_(work), question_(question), by_(std::move(by)) {
  validate(question);
  question_.up_to_mirror = joins_mirror_images(question);
  const std::uint64_t rows = checked_rows(question.size, by_);
  if (work_ != nullptr) work_->charge(rows * sizeof(CountRow));
  if (!is_by(by_, Breakdown::last_cell)) {
    add_slice(question.last_row, question.last_column);
    return;
  }
  for (int column = 1; column <= question.size.width; ++column) {
    if (question.last_column.value_or(column) != column) continue;
    if (!question_.up_to_mirror || question.last_row) {
      add_slice(question.last_row, column);
      continue;
    }
    // The rows that no stone reaches all have the same sweep, which counts nothing.
    const int top = std::min(question.size.height, question.stones.value_or(max_side) + 2);
    for (int row = 1; row <= top; ++row) add_slice(row, column);
  }
}

const Sweep* Plan::typical_sweep() const {
  const auto whole = std::ranges::find(sweeps_, false, &Sweep::folded);
  return whole == sweeps_.end() ? nullptr : &*whole;
}

void Plan::add_slice(std::optional<int> row, std::optional<int> column) {
  if (work_ != nullptr) work_->poll();
  CountQuestion part = question_;
  part.last_row = row;
  part.last_column = column;
  std::optional<Sweep> sweep = sweep_for(part);
  if (!sweep) return;
  sweep->by_outcome |= is_by(by_, Breakdown::outcome);
  sweep->by_stones = is_by(by_, Breakdown::stones);
  // A last stone is the top of its column, so that column's height is its row.
  if (column && !row && is_by(by_, Breakdown::last_cell)) sweep->by_height_of = *column - 1;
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

std::vector<CountRow> Plan::rows(const std::vector<Totals>& totals) const {
  std::vector<CountRow> parts;
  for (const Slice& slice : slices_) {
    for (const std::optional<std::size_t> sweep : {std::optional(slice.sweep), slice.symmetric_sweep}) {
      if (!sweep) continue;
      for (const auto& [total_key, count] : totals.at(*sweep)) {
        const Cell last{slice.row.value_or(total_key.height), slice.column.value_or(0)};
        parts.push_back({total_key.outcome, total_key.stones, last, count});
      }
    }
  }
  return gather_rows(question_, by_, parts, question_.up_to_mirror ? 2 : 1);
}

}  // namespace inarow::count
