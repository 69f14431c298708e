#include "values/block_maker.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "values/instructions.hpp"

namespace inarow::values {
namespace {

// So many states have their keys made at a time, which keeps those in the nearest cache.
constexpr std::size_t batch_states = 512;

Lines finishing_lines(const Layout& layout, Cells filled) noexcept {
  Cells bottoms = 0;
  for (std::size_t pile = 0; pile < layout.piles; ++pile) bottoms |= bit(pile * layout.depth);
  const Cells playable = ((filled << 1U) | bottoms) & ~filled;
  Lines finishing = 0;
  for (std::size_t i = 0; i < layout.crossing.size(); ++i) {
    const Cells empty = layout.crossing[i] & ~filled;
    if ((empty & (empty - 1)) == 0 && (empty & playable) != 0) finishing |= bit(i);
  }
  return finishing;
}

// Word w of key i is at `keys[w * batch_states + i]`.
template <std::size_t Width>
[[gnu::always_inline]] inline void add_keys(const Word* keys, std::span<const Id> states, RowSet& set, Id* classes) {
  std::array<Word, Width == 0 ? 64 : Width> key{};
  for (std::size_t i = 0; i < states.size(); ++i) {
    for (std::size_t word = 0; word < (Width == 0 ? set.width() : Width); ++word) key[word] = keys[(word * batch_states) + i];
    classes[states[i]] = set.add<Width>(key.data());
  }
}

}  // namespace

BlockMaker::BlockMaker(const Sides& sides, BlockPacker& packer, support::Work& work)
    : sides_(&sides),
      packer_(&packer),
      work_(&work),
      left_(work),
      right_(work),
      open_states_(work),
      keys_(work),
      picks_(work),
      finished_(work),
      row_(work),
      left_row_of_class_(work) {
  for (std::size_t pile = 0; pile < sides.layout.piles; ++pile) turned_.emplace_back(work);
}

Block BlockMaker::make(Profile profile, std::span<const Move> moves, std::span<const Block> children) {
  const Shape& left = sides_->left[profile.left];
  const Shape& right = sides_->right[profile.right];
  const Turn turn{.mover = sides_->stones(profile) % 2,
                  .finishing = finishing_lines(sides_->layout, sides_->cells(profile)),
                  .moves = moves,
                  .children = children};
  classify(turn, true, left, right, left_);
  classify(turn, false, right, left, right_);
  turn_children(turn);
  merge_moves(turn);
  Id* const left_rows = left_.of_state.data();
  const Id* const row_of_class = left_row_of_class_.data();
  for (std::size_t state = 0, end = left.states; state < end; ++state) left_rows[state] = row_of_class[left_rows[state]];
  return packer_->pack({left_rows, left.states}, {right_.of_state.data(), right.states});
}

void BlockMaker::classify(const Turn& turn, bool is_left, const Shape& shape, const Shape& other, Classes& classes) {
  // The fields fill the words of a key from the top of the lines on, and leave the first one's last bit free.
  classes.fields.clear();
  std::size_t word = 0;
  auto used = static_cast<unsigned>(std::bit_width(turn.finishing));
  for (const Block& child : turn.children) {
    const auto bits = static_cast<unsigned>(std::bit_width((is_left ? child.head().left_rows : child.head().right_rows) - 1));
    if (used + bits > 63) {
      ++word;
      used = 0;
    }
    classes.fields.push_back({word, used, bit(bits) - 1});
    used += bits;
  }
  const std::size_t width = std::max<std::size_t>(word + 1, 2);
  classes.keys.clear(width, std::min(shape.states, classes.keys.size()));
  Word* const keys = keys_.room(width * batch_states);
  std::fill_n(keys, width, 0);
  keys[1] = bit(63);
  classes.keys.add(keys);

  Id* const of_state = classes.of_state.room(shape.states);
  Id* const open = open_states_.room(batch_states);
  const Lines* const alive = shape.alive[turn.mover].data();
  const std::uint8_t* const threats = shape.threats.data();
  const Lines finishing = turn.finishing;
  const Lines sure = finishing & ~lines_touching(sides_->layout.crossing, other.cells);
  const Word threat = bit(turn.mover);
  with_best_vectors([&] {
    for (std::size_t first = 0; first < shape.states; first += batch_states) {
      if (first % 65536 == 65536 - batch_states) work_->poll();
      const std::size_t end = std::min(first + batch_states, shape.states);
      std::size_t count = 0;
      for (std::size_t state = first; state < end; ++state) {
        open[count] = static_cast<Id>(state);
        keys[count] = alive[state] & finishing;
        count += static_cast<std::size_t>(((threats[state] & threat) | (alive[state] & sure)) == 0);
      }
      std::fill(of_state + first, of_state + end, 0);
      for (std::size_t i = 1; i < width; ++i) std::fill_n(keys + (i * batch_states), count, 0);
      for (std::size_t move = 0; move < turn.moves.size(); ++move) {
        const StoredId* const rows = is_left ? turn.children[move].left_rows() : turn.children[move].right_rows();
        Word* const part = keys + (classes.fields[move].word * batch_states);
        const unsigned shift = classes.fields[move].shift;
        if (turn.moves[move].is_left == is_left) {
          const Id* const next = shape.next[(2 * turn.moves[move].pile) + turn.mover].data();
          for (std::size_t i = 0; i < count; ++i) part[i] |= Word{rows[next[open[i]]]} << shift;
        } else {
          for (std::size_t i = 0; i < count; ++i) part[i] |= Word{rows[open[i]]} << shift;
        }
      }
      if (width == 2) {
        add_keys<2>(keys, {open, count}, classes.keys, of_state);
      } else {
        add_keys<0>(keys, {open, count}, classes.keys, of_state);
      }
    }
  });
}

void BlockMaker::turn_children(const Turn& turn) {
  const std::size_t classes = right_.keys.size();
  Id* const picks = picks_.room(classes);
  for (std::size_t move = 0; move < turn.moves.size(); ++move) {
    for (std::size_t i = 0; i < classes; ++i) picks[i] = right_.fields[move].of(right_.keys[i]);
    prefetch(turn.children[move].matrix(), turn.children[move].head().right_rows);
    values::turn(turn.children[move].matrix(), {picks, classes}, turned_[move], *work_);
  }
  const std::size_t plane = plane_words(classes);
  Word* const finished = finished_.room(64 * plane);
  for (Lines lines = turn.finishing; lines != 0; lines &= lines - 1)
    std::fill_n(finished + (static_cast<std::size_t>(std::countr_zero(lines)) * plane), plane, 0);
  for (std::size_t i = 0; i < classes; ++i) {
    for (Lines lines = right_.keys[i][0] & turn.finishing; lines != 0; lines &= lines - 1)
      set_bit(finished + (static_cast<std::size_t>(std::countr_zero(lines)) * plane), i);
  }
}

void BlockMaker::merge_moves(const Turn& turn) {
  const std::size_t classes = left_.keys.size();
  const std::size_t plane = plane_words(right_.keys.size());
  const std::size_t plane_vectors = plane / vector_words;
  Word* const row = row_.room(3 * plane);
  Id* const row_of_class = left_row_of_class_.room(classes);
  packer_->start(right_.keys.size(), classes);
  row_of_class[0] = won_row;

  // Right class 0 wins, and so do the bits past the last class.
  Word* const won = row + (2 * plane);
  std::fill_n(won, plane, 0);
  set_bit(won, 0);
  for (std::size_t place = right_.keys.size(); place < 64 * plane; ++place) set_bit(won, place);

  with_best_vectors([&] {
    const std::size_t moves = turn.moves.size();
    const Vector drawn = moves == 0 ? ~Vector{} : Vector{};
    const Vector* replies[64];
    const Vector* finishes[64];
    for (std::size_t i = 1; i < classes; ++i) {
      if (i % 2048 == 0) work_->poll();
      const Word* const key = left_.keys[i];
      for (std::size_t move = 0; move < moves; ++move)
        replies[move] = vectors(turned_[move].data() + (std::size_t{left_.fields[move].of(key)} * 2 * plane));
      std::size_t ready = 0;
      for (Lines lines = key[0] & turn.finishing; lines != 0; lines &= lines - 1)
        finishes[ready++] = vectors(finished_.data() + (static_cast<std::size_t>(std::countr_zero(lines)) * plane));
      for (std::size_t at = 0; at < plane_vectors; ++at) {
        Vector at_once = vectors(won)[at];
        for (std::size_t line = 0; line < ready; ++line) at_once |= finishes[line][at];
        Vector all_win = ~drawn;
        Vector none_loses = ~Vector{};
        for (std::size_t move = 0; move < moves; ++move) {
          all_win &= replies[move][at];
          none_loses &= replies[move][plane_vectors + at];
        }
        vectors(row)[at] = at_once | ~none_loses;
        vectors(row)[plane_vectors + at] = at_once | ~all_win;
      }
      row_of_class[i] = packer_->add_row(row);
    }
  });
}

}  // namespace inarow::values
