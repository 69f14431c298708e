// Takes a block's left rows one by one, and drops the rows and columns that are copies.
#pragma once

#include <cstddef>
#include <span>

#include "values/block.hpp"

namespace inarow::values {

/// For one thread.
class BlockPacker {
 public:
  explicit BlockPacker(support::Work& work)
      : work_(&work), left_rows_(work), right_rows_(work), room_(work), row_of_column_(work) {}

  /// Begins a block with `won_row`. About `rows` will come, each with `columns` bits in a plane.
  void start(std::size_t columns, std::size_t rows);
  /// The bits past the last column must tell no two rows apart.
  [[gnu::always_inline]] Id add_row(const Word* row) { return add_planes(left_rows_, row); }
  /// Takes the row of each left state and the column of each right state. Valid until the next `start`.
  Block pack(std::span<const Id> rows, std::span<const Id> columns);

 private:
  support::Work* work_;
  std::size_t columns_ = 0;
  RowSet left_rows_;
  RowSet right_rows_;
  Scratch<Word> room_;
  Scratch<Id> row_of_column_;
};

}  // namespace inarow::values
