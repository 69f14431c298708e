#include "values/side.hpp"

#include <bit>

namespace inarow::values {

Side::Side(const Layout& layout, const Span& span, support::Work& work)
    : layout_(&layout), span_(&span), charge_(work), by_stones_((span.piles * layout.depth) + 1) {
  std::size_t count = 1;
  for (std::size_t pile = 0; pile < span.piles; ++pile, count *= layout.depth + 1) strides_.push_back(count);
  strides_.push_back(count);
  charge_.add(std::uint64_t{count} * (sizeof(Shape) + (2 * (span.piles + 1) * sizeof(OwnLines))));
  shapes_.resize(count);
  for (std::size_t number = 0; number < count; ++number) {
    Shape& shape = shapes_[number];
    for (std::size_t pile = 0; pile < span.piles; ++pile)
      shape.cells |= (bit(number / strides_[pile] % (layout.depth + 1)) - 1) << ((span.first + pile) * layout.depth);
    shape.stones = static_cast<std::size_t>(std::popcount(shape.cells));
    shape.rank = by_stones_[shape.stones].size();
    shape.next.resize(2 * span.piles);
    by_stones_[shape.stones].push_back(number);
  }

  std::vector<OwnLines> own(count);
  std::vector<RowSet> sets;
  for (unsigned worker = 0; worker < work.threads(); ++worker) sets.emplace_back(work);
  for (std::size_t stones = 0; stones <= most_stones(); ++stones) {
    const std::span<const std::size_t> level = with_stones(stones);
    work.parallel_for(level.size(), 1, [&](std::size_t place, std::size_t /*end*/, unsigned worker) {
      find_states(level[place], own, sets[worker], work);
    });
    for (const std::size_t number : with_stones(stones - 1)) {
      own[number] = {};
      Shape& shape = shapes_[number];
      for (std::size_t move = 0; move < shape.next.size(); ++move) {
        work.poll();
        for (std::size_t state = 0; state < shape.next[move].size(); ++state)
          shape.threats[state] |= static_cast<std::uint8_t>(shape.next[move][state] >= makes_line ? bit(move % 2) : 0);
      }
    }
  }
}

void Side::find_states(std::size_t number, std::vector<OwnLines>& own, RowSet& states, support::Work& work) {
  Shape& shape = shapes_[number];
  const Lines filled = lines_within(span_->lines, shape.cells);
  states.clear(4);
  if (number == 0) {
    const Lines crossing = lines_touching(layout_->crossing, span_->cells);
    const Lines within = lines_touching(span_->lines, span_->cells);
    states.add(std::array{crossing, crossing, within, within}.data());
  }
  for (std::size_t move = 0; move < shape.next.size(); ++move) {
    const std::size_t pile = move / 2;
    const std::size_t colour = move % 2;
    if (height(number, pile) == 0) continue;
    const Cells top = bit(((span_->first + pile) * layout_->depth) + height(number, pile) - 1);
    const Lines crossing_blocked = lines_touching(layout_->crossing, top);
    const Lines own_blocked = lines_touching(span_->lines, top);
    Shape& before = shapes_[number - strides_[pile]];
    const OwnLines& own_before = own[number - strides_[pile]];
    support::Buffer<Id>& next = before.next[move] = {work, before.states};
    for (std::size_t state = 0; state < before.states; ++state) {
      if (state % 65536 == 65535) work.poll();
      std::array key{before.alive[black][state], before.alive[white][state], own_before[state][black],
                     own_before[state][white]};
      key[1 - colour] &= ~crossing_blocked;
      key[3 - colour] &= ~own_blocked;
      const Lines made = key[2 + colour] & filled;
      key[2 + colour] &= ~filled;
      next[state] = (made & ~span_->tolerated) != 0 ? no_state : states.add<4>(key.data()) | (made != 0 ? makes_line : 0);
    }
  }
  shape.states = states.size();
  shape.alive = {support::Buffer<Lines>(work, shape.states), support::Buffer<Lines>(work, shape.states)};
  shape.threats = {work, shape.states};
  own[number] = {work, shape.states};
  for (std::size_t state = 0; state < shape.states; ++state) {
    const Word* key = states[state];
    shape.alive[black][state] = key[black];
    shape.alive[white][state] = key[white];
    own[number][state] = {key[2 + black], key[2 + white]};
  }
}

std::size_t Side::shape_of(Cells filled) const noexcept {
  std::size_t shape = 0;
  for (std::size_t pile = 0; pile < span_->piles; ++pile)
    shape += strides_[pile] * layout_->height(filled, span_->first + pile);
  return shape;
}

Id Side::state_of(Cells filled, Cells blacks) const noexcept {
  std::size_t shape = 0;
  Id state = 0;
  for (filled &= span_->cells; filled != 0; filled &= filled - 1) {
    const auto cell = static_cast<std::size_t>(std::countr_zero(filled));
    const std::size_t pile = (cell / layout_->depth) - span_->first;
    state = shapes_[shape].next[(2 * pile) + ((blacks & bit(cell)) != 0 ? black : white)][state];
    shape += strides_[pile];
  }
  return state;
}

}  // namespace inarow::values
