// One side of the cut, beside one spine. A half is a filling of it that makes no line with the spine or
// without, and its shape is the cells that it fills.
// The halves of one shape in which each colour can still make the same lines are one state.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "support/work/buffer.hpp"
#include "values/layout.hpp"
#include "values/row_set.hpp"

namespace inarow::values {

/// In place of the state after a move that makes a line.
inline constexpr Id no_state = ~Id{0};

struct Shape {
  Cells cells = 0;
  std::size_t stones = 0;
  std::size_t rank = 0;  ///< Its place among the shapes with as many stones.
  std::size_t states = 0;
  /// For each colour and state, the crossing lines on which this side and the spine have no stone of the
  /// other colour.
  std::array<support::Buffer<Lines>, 2> alive;
  /// For each state, bit `colour` tells that some move of that colour makes one of the side's own lines.
  support::Buffer<std::uint8_t> threats;
  /// The states after a move: at `2 * pile + colour`, with the side's first pile as 0. Empty for a full pile.
  std::vector<support::Buffer<Id>> next;
};

/// By shape and state, the state beside a spine with one more stone.
using Link = std::vector<support::Buffer<Id>>;

/// Two sides that are images of each other number their shapes and states alike.
class Side {
 public:
  Side(const Layout& layout, const Span& span, const Spine& spine, support::Work& work);

  [[nodiscard]] const Span& span() const noexcept { return *span_; }
  /// A shape's number has the heights of its piles as digits, the first pile lowest.
  [[nodiscard]] const Shape& operator[](std::size_t shape) const noexcept { return shapes_[shape]; }
  [[nodiscard]] std::size_t size() const noexcept { return shapes_.size(); }
  /// What a stone on that pile adds to a shape's number. Past the last pile, the number of shapes.
  [[nodiscard]] std::size_t stride(std::size_t pile) const noexcept { return strides_[pile]; }
  [[nodiscard]] std::size_t piles() const noexcept { return span_->bottoms.size(); }
  [[nodiscard]] std::size_t height(std::size_t shape, std::size_t pile) const noexcept {
    return static_cast<std::size_t>(
        std::countr_one((shapes_[shape].cells >> span_->bottoms[pile]) & (bit(layout_->depth) - 1)));
  }
  [[nodiscard]] std::size_t most_stones() const noexcept { return by_stones_.size() - 1; }
  [[nodiscard]] std::span<const std::size_t> with_stones(std::size_t stones) const noexcept {
    return stones < by_stones_.size() ? by_stones_[stones] : std::span<const std::size_t>();
  }

  /// Ignores the cells off this side. The half must have no line.
  [[nodiscard]] Id state_of(Cells filled, Cells blacks) const noexcept;
  [[nodiscard]] Link link_to(const Side& beside_taller, support::Work& work) const;

 private:
  /// For each state, the side's own lines that each colour can still make.
  using OwnLines = support::Buffer<std::array<Lines, 2>>;

  void find_states(std::size_t number, const Spine& spine, std::vector<OwnLines>& own, RowSet& states,
                   support::Work& work);

  const Layout* layout_;
  const Span* span_;
  support::Charge charge_;
  std::vector<std::size_t> strides_;
  std::vector<Shape> shapes_;
  std::vector<std::vector<std::size_t>> by_stones_;
};

}  // namespace inarow::values
