#include "values/fold.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "values/instructions.hpp"

namespace inarow::values {

Fold::Fold(const Sides& sides, support::Work& work) : sides_(&sides) {
  const Layout& layout = sides.layout;
  if (!layout.folds) return;
  const Symmetry mirror = layout.mirror();
  right_image_.resize(sides.right.size());
  for (std::size_t shape = 0; shape < sides.right.size(); ++shape) {
    left_image_.push_back(sides.left.shape_of(image_of(sides.right[shape].cells, mirror)));
    right_image_[left_image_.back()] = shape;
    twins_.emplace_back(work, sides.right[shape].states);
  }
  for (std::size_t shape = 0; shape < sides.right.size(); ++shape) {
    const Shape& right = sides.right[shape];
    for (std::size_t move = 0; move < right.next.size(); ++move) {
      work.poll();
      const std::size_t pile = mirror[(layout.right.first + (move / 2)) * layout.depth] / layout.depth;
      const support::Buffer<Id>& left_next = sides.left[left_image_[shape]].next[(2 * pile) + (move % 2)];
      for (std::size_t state = 0; state < right.next[move].size(); ++state) {
        if (const Id next = right.next[move][state]; next != no_state)
          twins_[shape + sides.right.stride(move / 2)][next] = left_next[twins_[shape][state]];
      }
    }
  }
}

unsigned Fold::weight(Profile profile) const noexcept {
  if (!sides_->layout.folds) return 1;
  const std::size_t image = right_image_[outer(profile.left)];
  const std::pair on_left{sides_->right[image].stones, image};
  const std::pair on_right{sides_->right[profile.right].stones, profile.right};
  if (on_left == on_right) return 1;
  return on_left < on_right ? 2 : 0;
}

bool Fold::is_reflected(Profile profile) const noexcept {
  if (weight(profile) != 0) return false;
  // A stone on the right or in the middle never turns a made profile into another kind.
  for (std::size_t pile = 0; pile < sides_->layout.right.piles; ++pile) {
    if (sides_->left.height(profile.left, pile) != 0 &&
        weight({profile.left - sides_->left.stride(pile), profile.right}) != 0)
      return true;
  }
  return false;
}

Profile Fold::image(Profile profile) const noexcept {
  return {profile.left - outer(profile.left) + left_image_[profile.right], right_image_[outer(profile.left)]};
}

std::size_t Fold::join(std::size_t left_shape, Scratch<Id>& table, Scratch<Id>& spare) const {
  const Side& left = sides_->left;
  std::size_t shape = outer(left_shape);
  const support::Buffer<Id>& twins = twins_[right_image_[shape]];
  const std::size_t states = twins.size();
  if (states == 0) return 0;
  std::ranges::copy(twins, table.room(states));
  std::size_t colourings = 1;
  for (Cells middle = left[left_shape].cells & ~left[shape].cells; middle != 0; middle &= middle - 1) {
    const std::size_t pile = static_cast<std::size_t>(std::countr_zero(middle)) / sides_->layout.depth;
    Id* to = spare.room(std::uint64_t{2} * colourings * states);
    for (std::size_t longer = 0; longer < 2 * colourings; ++longer) {
      const Id* const from = table.data() + (longer / 2 * states);
      const Id* const next = left[shape].next[(2 * pile) + (longer % 2)].data();
      if (next[from[0]] == no_state) continue;  // A line within the column, whatever is beside it.
      for (std::size_t state = 0; state < states; ++state) *to++ = next[from[state]] & ~makes_line;
    }
    colourings = static_cast<std::size_t>(to - spare.data()) / states;
    std::swap(table, spare);
    shape += left.stride(pile);
  }
  return colourings;
}

Reflector::Reflector(const Fold& fold, BlockPacker& packer, support::Work& work)
    : fold_(&fold),
      packer_(&packer),
      work_(&work),
      joined_(work),
      spare_(work),
      key_(work),
      columns_(work),
      column_of_state_(work),
      row_of_state_(work),
      picks_(work),
      by_left_row_(work),
      by_right_row_(work) {}

// The middle column stays on the left, while the other columns change sides. So for each colouring of it,
// the new rows are the image's columns.
Block Reflector::reflect(Profile profile, const Shape& left, const Shape& right, const Block& image) {
  Id* const row_of_state = row_of_state_.room(left.states);
  Id* const column_of_state = column_of_state_.room(right.states);
  const std::size_t colourings = fold_->join(fold_->image(profile).left, joined_, spare_);
  const bool is_empty = left.states == 0 || right.states == 0;
  std::fill_n(row_of_state, left.states, is_empty ? won_row : no_state);
  if (is_empty) {
    std::fill_n(column_of_state, right.states, 0);
    packer_->start(1, 1);
    return packer_->pack({row_of_state, left.states}, {column_of_state, right.states});
  }

  // A column's key is the image's left row for each colouring.
  columns_.clear((colourings + 1) / 2, image.head().right_rows);
  Word* const key = key_.room(columns_.width());
  for (std::size_t state = 0; state < right.states; ++state) {
    if (state % 4096 == 4095) work_->poll();
    std::fill_n(key, columns_.width(), 0);
    for (std::size_t i = 0; i < colourings; ++i)
      key[i / 2] |= Word{image.left_rows()[joined_.data()[(i * right.states) + state]]} << (32 * (i % 2));
    column_of_state[state] = columns_.add(key);
  }

  const BlockHead& head = image.head();
  const Rows by_left_row = turn_all(image.matrix(), head.right_rows, by_left_row_, *work_);
  fold_->join(profile.left, joined_, spare_);
  Id* const picks = picks_.room(columns_.size());
  Id* const new_row = spare_.room(head.right_rows);
  packer_->start(columns_.size(), head.left_rows);
  for (std::size_t i = 0; i < colourings; ++i) {
    work_->poll();
    for (std::size_t column = 0; column < columns_.size(); ++column)
      picks[column] = static_cast<Id>(columns_[column][i / 2] >> (32 * (i % 2)));
    const Rows by_right_row = turn(by_left_row, {picks, columns_.size()}, by_right_row_, *work_);
    std::fill_n(new_row, head.right_rows, no_state);
    const Id* const states = joined_.data() + (i * head.right_states);
    with_best_vectors([&] {
      for (std::size_t twin = 0; twin < head.right_states; ++twin) {
        if (row_of_state[states[twin]] != no_state) continue;
        const Id row = image.right_rows()[twin];
        if (new_row[row] == no_state) new_row[row] = packer_->add_row(by_right_row[row]);
        row_of_state[states[twin]] = new_row[row];
      }
    });
  }
  return packer_->pack({row_of_state, left.states}, {column_of_state, right.states});
}

}  // namespace inarow::values
