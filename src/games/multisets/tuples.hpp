// Columns, and the lists of all sorted tuples of columns that have given heights.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "games/task.hpp"
#include "support/work/buffer.hpp"

namespace inarow::games {

inline constexpr int most_columns = 10;
inline constexpr int most_rows = 16;

/// A bit for each stone, from the bottom up, set for Black's, and a 1 above them.
/// So a taller column is a larger number.
using Column = std::uint32_t;
/// In ascending order.
using Heights = std::vector<int>;
/// In ascending order. A tuple has at most half of a board's columns.
using Tuple = std::array<Column, most_columns / 2>;

[[nodiscard]] constexpr int height_of(Column column) noexcept { return 31 - std::countl_zero(column | 1U); }
[[nodiscard]] constexpr Column stones_of(Column column) noexcept { return column ^ std::bit_floor(column); }
[[nodiscard]] constexpr int blacks_of(Column column) noexcept { return std::popcount(column) - 1; }
/// These two need a stone.
[[nodiscard]] constexpr bool has_black_top(Column column) noexcept {
  return (column & (std::bit_floor(column) >> 1U)) != 0;
}
[[nodiscard]] constexpr Column without_top(Column column) noexcept {
  const Column top = std::bit_floor(column) >> 1U;
  return top | (column & (top - 1));
}

/// The columns without a vertical line, by height, in ascending order.
using Alphabet = std::vector<std::vector<Column>>;
[[nodiscard]] Alphabet make_alphabet(const Task& task);

/// Tuples with the same number of black stones make a class. Each class is in descending order, so
/// those whose columns are all at least some column come first.
class Tuples {
 public:
  /// A tuple's index in its class, times 8, plus the copies that it has of some column.
  using Holder = std::uint32_t;

  Tuples(support::Work& work, const Alphabet& alphabet, Heights heights);

  [[nodiscard]] const Heights& heights() const noexcept { return heights_; }
  [[nodiscard]] int stones() const noexcept { return stones_; }
  [[nodiscard]] std::size_t size() const noexcept { return words_.size(); }
  /// Where a class starts, for up to `stones() + 1` black stones.
  [[nodiscard]] std::size_t start(int blacks) const noexcept { return starts_[to_size(blacks)]; }

  /// The stones of each tuple, with those of its first column in the highest bits.
  [[nodiscard]] const std::uint64_t* words() const noexcept { return words_.data(); }
  /// In how many ways the equal columns of each tuple can change places.
  [[nodiscard]] const std::uint8_t* symmetries() const noexcept { return symmetries_.data(); }
  [[nodiscard]] Tuple at(std::size_t index) const noexcept;
  [[nodiscard]] std::size_t index_of(const Tuple& tuple) const noexcept;
  /// How many tuples of a class have no column below `least`.
  [[nodiscard]] std::size_t count_from(int blacks, Column least) const noexcept;

  /// The tuples of a class that hold the column, in order. Taking it out of each keeps them in order.
  /// So two such lists match item by item, if the rest has the same heights and black stones.
  [[nodiscard]] std::span<const Holder> holders(int blacks, Column column) const noexcept {
    const std::uint32_t* bounds = &holder_starts_[(to_size(blacks) * columns_) + column];
    return {holders_.data() + bounds[0], holders_.data() + bounds[1]};
  }

 private:
  [[nodiscard]] std::uint64_t word_of(const Tuple& tuple) const noexcept;
  /// Calls `visit(column, copies)` for each distinct column.
  template <class Visit>
  void for_each_run(const Tuple& tuple, const Visit& visit) const;

  Heights heights_;
  int stones_;
  std::size_t columns_;  ///< Above every column of these heights.
  std::vector<std::size_t> starts_;
  support::Buffer<std::uint64_t> words_;
  support::Buffer<std::uint8_t> symmetries_;
  support::Buffer<std::uint32_t> holder_starts_;
  support::Buffer<Holder> holders_;
};

/// Makes each list once.
class TupleStore {
 public:
  TupleStore(support::Work& work, const Task& task) : work_(&work), alphabet_(make_alphabet(task)) {}

  [[nodiscard]] const Alphabet& alphabet() const noexcept { return alphabet_; }
  [[nodiscard]] const Tuples& of(const Heights& heights) {
    return lists_.try_emplace(heights, *work_, alphabet_, heights).first->second;
  }

 private:
  support::Work* work_;
  Alphabet alphabet_;
  std::map<Heights, Tuples> lists_;
};

}  // namespace inarow::games
