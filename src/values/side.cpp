#include "values/side.hpp"

namespace inarow::values {

Side::Side(const Layout& layout, const Span& span, const Spine& spine, support::Work& work)
    : layout_(&layout), span_(&span), charge_(work), by_stones_((piles() * layout.depth) + 1) {
  std::size_t count = 1;
  for (std::size_t pile = 0; pile < piles(); ++pile, count *= layout.depth + 1) strides_.push_back(count);
  strides_.push_back(count);
  charge_.add(std::uint64_t{count} * (sizeof(Shape) + (2 * (piles() + 1) * sizeof(OwnLines))));
  shapes_.resize(count);
  for (std::size_t number = 0; number < count; ++number) {
    Shape& shape = shapes_[number];
    for (std::size_t pile = 0; pile < piles(); ++pile)
      shape.cells |= (bit(number / strides_[pile] % (layout.depth + 1)) - 1) << span.bottoms[pile];
    shape.stones = static_cast<std::size_t>(std::popcount(shape.cells));
    shape.rank = by_stones_[shape.stones].size();
    shape.next.resize(2 * piles());
    by_stones_[shape.stones].push_back(number);
  }

  std::vector<OwnLines> own(count);
  std::vector<RowSet> sets;
  sets.reserve(work.threads());
  for (unsigned worker = 0; worker < work.threads(); ++worker) sets.emplace_back(work);
  for (std::size_t stones = 0; stones <= most_stones(); ++stones) {
    const std::span<const std::size_t> level = with_stones(stones);
    work.parallel_for(level.size(), 1, [&](std::size_t place, std::size_t /*end*/, unsigned worker) {
      find_states(level[place], spine, own, sets[worker], work);
    });
    for (const std::size_t number : with_stones(stones - 1)) own[number] = {};
  }
}

// A state's key is the crossing lines that each colour can still make, and then the side's own.
void Side::find_states(std::size_t number, const Spine& spine, std::vector<OwnLines>& own, RowSet& states,
                       support::Work& work) {
  Shape& shape = shapes_[number];
  const Cells board = shape.cells | spine.cells;
  const Lines filled = lines_within(span_->lines, board);
  states.clear(4, states.size());
  if (number == 0) {
    const auto open = [&](const std::vector<Cells>& lines, std::size_t colour) {
      return lines_touching(lines, ~Cells{0}) & ~lines_touching(lines, spine.of(1 - colour));
    };
    states.add(std::array{open(layout_->crossing, black), open(layout_->crossing, white),
                          open(span_->lines, black), open(span_->lines, white)}
                   .data());
  }
  for (std::size_t move = 0; move < shape.next.size(); ++move) {
    const std::size_t pile = move / 2;
    const std::size_t colour = move % 2;
    if (height(number, pile) == 0) continue;
    const Cells top = bit(span_->bottoms[pile] + height(number, pile) - 1);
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
      next[state] = (key[2 + colour] & filled) != 0 ? no_state : states.add<4>(key.data());
    }
  }
  shape.states = states.size();
  shape.alive = {support::Buffer<Lines>(work, shape.states), support::Buffer<Lines>(work, shape.states)};
  shape.threats = {work, shape.states};
  own[number] = {work, shape.states};
  const Lines finishing = lines_one_short(span_->lines, board, layout_->playable(board));
  for (std::size_t state = 0; state < shape.states; ++state) {
    const Word* key = states[state];
    for (const std::size_t colour : {black, white}) {
      shape.alive[colour][state] = key[colour];
      own[number][state][colour] = key[2 + colour];
      shape.threats[state] |= static_cast<std::uint8_t>((key[2 + colour] & finishing) != 0 ? bit(colour) : 0);
    }
  }
}

Id Side::state_of(Cells filled, Cells blacks) const noexcept {
  std::size_t shape = 0;
  Id state = 0;
  for (std::size_t pile = 0; pile < piles(); ++pile) {
    const std::size_t bottom = span_->bottoms[pile];
    for (std::size_t cell = bottom; cell < bottom + layout_->depth && (filled & bit(cell)) != 0; ++cell) {
      state = shapes_[shape].next[(2 * pile) + ((blacks & bit(cell)) != 0 ? black : white)][state];
      shape += strides_[pile];
    }
  }
  return state;
}

// The same moves are made beside both spines. Every half is reached by adding to its last pile.
Link Side::link_to(const Side& beside_taller, support::Work& work) const {
  Link link;
  link.reserve(size());
  link.emplace_back(work, 1);
  for (std::size_t number = 1, pile = 0; number < size(); ++number) {
    work.poll();
    if (number == strides_[pile + 1]) ++pile;
    support::Buffer<Id>& to = link.emplace_back(work, shapes_[number].states);
    const std::size_t before = number - strides_[pile];
    for (const std::size_t move : {2 * pile, (2 * pile) + 1}) {
      const support::Buffer<Id>& next = shapes_[before].next[move];
      const support::Buffer<Id>& next_there = beside_taller[before].next[move];
      for (std::size_t state = 0; state < next.size(); ++state) {
        const Id there = link[before][state];
        if (next[state] != no_state) to[next[state]] = there == no_state ? no_state : next_there[there];
      }
    }
  }
  return link;
}

}  // namespace inarow::values
