// What one row of a table counts.
#pragma once

#include <optional>

#include "inarow/count.hpp"

namespace inarow::oracle {

struct RowQuestion {
  CountQuestion question;
  bool is_possible = true;  ///< False if the row contradicts a condition of the table's question.
};

[[nodiscard]] inline RowQuestion question_of_row(const CountQuestion& question, const CountRow& row) {
  RowQuestion part{question};
  const auto narrow = [&](auto& condition, const auto& value) {
    part.is_possible = part.is_possible && condition.value_or(value) == value;
    condition = value;
  };
  if (row.outcome) narrow(part.question.outcome, *row.outcome);
  if (row.stones) narrow(part.question.stones, *row.stones);
  if (row.last_cell) narrow(part.question.last_row, row.last_cell->row);
  if (row.last_cell) narrow(part.question.last_column, row.last_cell->column);
  return part;
}

}  // namespace inarow::oracle
