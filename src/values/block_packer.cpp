#include "values/block_packer.hpp"

#include <algorithm>
#include <cstring>

#include "values/instructions.hpp"

namespace inarow::values {

void BlockPacker::start(std::size_t columns, std::size_t rows) {
  columns_ = columns;
  left_rows_.clear(2 * plane_words(columns), rows);
  Word* const won = room_.room(left_rows_.width());
  std::fill_n(won, left_rows_.width(), ~Word{0});
  add_row(won);
}

Block BlockPacker::pack(std::span<const Id> rows, std::span<const Id> columns) {
  const Rows by_column = turn_all({left_rows_[0], columns_}, left_rows_.size(), room_, *work_);
  Id* const row_of_column = row_of_column_.room(columns_);
  right_rows_.clear(by_column.width(), columns_);
  with_best_vectors([&] {
    for (std::size_t i = 0; i < columns_; ++i) row_of_column[i] = add_planes(right_rows_, by_column[i]);
  });

  const BlockHead head{static_cast<Id>(left_rows_.size()), static_cast<Id>(right_rows_.size()),
                       static_cast<Id>(rows.size()), static_cast<Id>(columns.size())};
  Word* const words = room_.room(head.block_words());
  std::fill_n(words, BlockHead::words, 0);
  words[head.block_words() - 1] = 0;
  std::memcpy(words, &head, sizeof head);
  auto* ids = reinterpret_cast<StoredId*>(std::copy_n(right_rows_[0], head.matrix_words(), words + BlockHead::words));
  for (const Id row : rows) *ids++ = row;
  for (const Id column : columns) *ids++ = row_of_column[column];
  return Block(words);
}

}  // namespace inarow::values
