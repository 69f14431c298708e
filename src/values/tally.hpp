// Counts the positions of a block by their values.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "values/block.hpp"
#include "values/halves.hpp"

namespace inarow::values {

/// Positions with no line, by `Block::value`: those that the mover loses, draws and wins.
using Tally = std::array<std::uint64_t, 3>;

inline void add_to(Tally& sum, const Tally& more, std::uint64_t times = 1) noexcept {
  for (std::size_t value = 0; value < sum.size(); ++value) sum[value] += times * more[value];
}

/// For one thread.
class Tallier {
 public:
  Tallier(const Sides& sides, const Order& order, const Halves& halves, support::Work& work);

  /// The wins are incomplete if the halves skip them.
  [[nodiscard]] Tally count(Profile profile, const Block& block);
  /// Only the positions that are their own images.
  [[nodiscard]] Tally count_symmetric(Profile profile, const Block& block, const Symmetry& symmetry) const;

 private:
  /// A kind that needs counting, and which of the spread rows it has.
  struct Item {
    Id kind;
    Id row;
  };

  /// Picks the items, and gives each a row with a bit for each half of the group.
  std::span<const Item> spread(const Block& block, std::span<const Kind> kinds, const Group& group);
  [[nodiscard]] Tally count_group(const Shape& left, Lines closed, std::span<const Kind> kinds,
                                  std::span<const Item> items, const Group& group) const;

  const Sides* sides_;
  const Order* order_;
  const Halves* halves_;
  support::Work* work_;
  bool is_turned_ = false;  ///< Whether `by_left_row_` is of the present block.
  Scratch<Item> items_;
  Scratch<Id> place_of_row_;
  Scratch<Id> used_rows_;
  Scratch<Id> picks_;
  Scratch<Word> by_left_row_;
  Scratch<Word> used_part_;
  Scratch<Word> spread_;
};

}  // namespace inarow::values
