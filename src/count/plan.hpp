// The sweeps that answer a question, and which rows each of them is for.
#pragma once

#include <optional>
#include <vector>

#include "count/question.hpp"
#include "count/totals.hpp"
#include "support/work/work.hpp"

namespace inarow::count {

class Plan {
 public:
  /// A table by last cell on a large board has thousands of sweeps. They and the rows are charged to `work`,
  /// if it is given, for as long as that lasts.
  Plan(const CountQuestion& question, std::vector<Breakdown> by, support::Work* work = nullptr);

  [[nodiscard]] const std::vector<Sweep>& sweeps() const noexcept { return sweeps_; }
  /// The one that forecasts are made for, or null if there are none.
  [[nodiscard]] const Sweep* typical_sweep() const;
  /// From the totals of each sweep.
  [[nodiscard]] std::vector<CountRow> rows(const std::vector<Totals>& totals) const;

 private:
  // A part of the table: all of it, or one last column, or one last cell.
  struct Slice {
    std::optional<int> row;
    std::optional<int> column;
    std::size_t sweep;
    std::optional<std::size_t> symmetric_sweep;
  };

  void add_slice(std::optional<int> row, std::optional<int> column);
  std::size_t add_sweep(Sweep sweep);

  support::Work* work_;
  CountQuestion question_;
  std::vector<Breakdown> by_;
  std::vector<Sweep> sweeps_;
  std::vector<Slice> slices_;
};

}  // namespace inarow::count
