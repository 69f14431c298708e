// Solving mirror images once. Of a profile and its image, the one with fewer stones left of the middle
// is made. Where a move leads from a made profile to the other kind, that block is reflected.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "values/block_packer.hpp"
#include "values/sides.hpp"

namespace inarow::values {

/// Where the layout does not fold, every profile is made and stands for itself alone.
class Fold {
 public:
  Fold(const Sides& sides, support::Work& work);

  /// How many profiles this one stands for. It is made unless that is 0.
  [[nodiscard]] unsigned weight(Profile profile) const noexcept;
  [[nodiscard]] bool is_reflected(Profile profile) const noexcept;
  [[nodiscard]] Profile image(Profile profile) const noexcept;

  /// The states of a left shape, as a table: for each line-free colouring of its stones in the middle
  /// column, for each state of the right shape that is the image of its other stones.
  /// Returns the number of colourings, whose order depends on those stones' cells alone.
  std::size_t join(std::size_t left_shape, Scratch<Id>& table, Scratch<Id>& spare) const;

 private:
  /// The part of a left shape's number that lies outside the middle column.
  [[nodiscard]] std::size_t outer(std::size_t left_shape) const noexcept { return left_shape % sides_->right.size(); }

  const Sides* sides_;
  std::vector<std::size_t> left_image_;     ///< By right shape.
  std::vector<std::size_t> right_image_;    ///< By outer left shape.
  std::vector<support::Buffer<Id>> twins_;  ///< By right shape and state: the state of the image.
};

/// For one thread.
class Reflector {
 public:
  Reflector(const Fold& fold, BlockPacker& packer, support::Work& work);

  /// The block of `profile`, from that of its image. Valid until the packer is used again.
  Block reflect(Profile profile, const Shape& left, const Shape& right, const Block& image);

 private:
  const Fold* fold_;
  BlockPacker* packer_;
  support::Work* work_;
  Scratch<Id> joined_;
  Scratch<Id> spare_;
  Scratch<Word> key_;
  RowSet columns_;
  Scratch<Id> column_of_state_;
  Scratch<Id> row_of_state_;
  Scratch<Id> picks_;
  Scratch<Word> by_left_row_;
  Scratch<Word> by_right_row_;
};

}  // namespace inarow::values
