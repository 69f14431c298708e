#include "values/block_maker.hpp"

#include <algorithm>
#include <bit>

#include "values/instructions.hpp"

namespace inarow::values {
namespace {

// So many states have their keys made at a time, which keeps those in the nearest cache.
constexpr std::size_t batch_states = 512;

// Word w of the key of state i of the batch is at `keys[w * batch_states + i]`.
template <std::size_t Width>
[[gnu::always_inline]] inline void add_keys(const Word* keys, std::span<const Id> states, RowSet& set,
                                            Id* classes) {
  std::array<Word, Width == 0 ? 64 : Width> key{};
  for (const Id state : states) {
    for (std::size_t word = 0; word < (Width == 0 ? set.width() : Width); ++word)
      key[word] = keys[(word * batch_states) + state];
    classes[state] = set.add<Width>(key.data());
  }
}

[[nodiscard]] bool is_stored_left(const Move& move, std::size_t side) noexcept {
  return (side == 0) != move.is_flipped;
}

// All ones if that digit of the code is 1.
[[nodiscard]] Word digit_of(int code, std::size_t plane) noexcept {
  return Word{0} - ((static_cast<Word>(code) >> plane) & 1U);
}

// `kept` is the last plane that the row has, which is its sign.
template <std::size_t Planes>
[[gnu::always_inline]] inline void keep_least(Vector (&least)[Planes], const Vector* row,
                                              std::size_t kept) noexcept {
  Vector code[Planes];
  Vector is_less{};
#pragma GCC unroll 6
  for (std::size_t i = 0; i < Planes; ++i) {
    code[i] = row[i + 1 == Planes ? kept : i];
    const Vector differs = code[i] ^ least[i];
    is_less = (differs & (i + 1 == Planes ? code[i] : least[i])) | (~differs & is_less);
  }
#pragma GCC unroll 6
  for (std::size_t i = 0; i < Planes; ++i) least[i] = (is_less & code[i]) | (~is_less & least[i]);
}

}  // namespace

BlockMaker::BlockMaker(const Layout& layout, Scale scale, support::Work& work)
    : layout_(&layout),
      scale_(scale),
      work_(&work),
      left_(work),
      right_(work),
      keys_(work),
      line_sets_(work),
      sources_(work),
      wins_at_once_(work),
      values_(work) {
  for (std::size_t pile = 0; pile < layout.piles; ++pile) {
    unflipped_.emplace_back(work);
    turned_.emplace_back(work);
  }
}

Block BlockMaker::make(const Sides& sides, Profile profile, std::span<const Move> moves, Layer& layer) {
  const Shape& left = sides.left[profile.left];
  const Shape& right = sides.right[profile.right];
  const Cells filled = sides.cells(profile);
  const Turn turn{.stones = sides.stones(profile),
                  .planes = scale_.planes(sides.stones(profile)),
                  .finishing = lines_one_short(layout_->crossing, filled, layout_->playable(filled)),
                  .moves = moves};
  for (const Move& move : moves) prefetch(move.block.words());
  classify(turn, 0, left, right, left_);
  classify(turn, 1, right, left, right_);
  prepare_moves(turn);

  const std::size_t columns = right_.keys.size();
  const std::size_t stride = turn.planes * padded_words(columns);
  Word* const values = values_.room(std::uint64_t{left_.keys.size()} * stride);
  for (std::size_t first = 0; first < columns; first += vector_bits) {
    if (first % 1024 == 1024 - vector_bits) work_->poll();
    const std::size_t count = std::min(vector_bits, columns - first);
    for (std::size_t move = 0; move < moves.size(); ++move) {
      std::array<Id, vector_bits> picks;  // NOLINT(*-member-init): the loop fills what is used.
      for (std::size_t i = 0; i < count; ++i) picks[i] = right_.fields[move].of(right_.keys[first + i]);
      values::turn(children_[move], picks.data(), count, vector_words, turned_[move], *work_);
    }
    find_wins_at_once(turn, first, count);
    constexpr std::array merges{&BlockMaker::merge_strip<2>, &BlockMaker::merge_strip<3>,
                                &BlockMaker::merge_strip<4>, &BlockMaker::merge_strip<5>,
                                &BlockMaker::merge_strip<most_planes>};
    (this->*merges[turn.planes - 2])(turn, values + (first / 64 * turn.planes), stride);
  }
  drop_copies(turn, values, stride);

  const BlockHead head{static_cast<Id>(left_.rows.size()), static_cast<Id>(right_.rows.size()),
                       static_cast<Id>(left.states), static_cast<Id>(right.states), turn.planes};
  Word* const words = layer.add(profile, head);
  auto* rows =
      reinterpret_cast<StoredId*>(std::copy_n(right_.rows[0], head.matrix_words(), words + BlockHead::words));
  for (const auto& [classes, states] : {std::pair{&left_, left.states}, {&right_, right.states}}) {
    const Id* const row_of_class = classes->row_of_class.data();
    for (const Id each : std::span(classes->of_state.data(), states)) *rows++ = row_of_class[each];
  }
  return Block(words);
}

[[gnu::always_inline]] inline void BlockMaker::classify_batch(const Turn& turn, std::size_t side,
                                                              const Shape& shape, std::size_t first,
                                                              Lines sure, Classes& classes) {
  const std::size_t states = std::min(batch_states, shape.states - first);
  const std::size_t width = classes.keys.width();
  const std::size_t mover = turn.stones % 2;
  const Lines finishing = turn.finishing;
  const Lines* const alive = shape.alive[mover].data() + first;
  const std::uint8_t* const threats = shape.threats.data() + first;
  Word* const keys = keys_.data();
  Id* const of_state = classes.of_state.data() + first;
  for (std::size_t i = 0; i < states; ++i) {
    keys[i] = alive[i] & finishing;
    of_state[i] = static_cast<Id>((((threats[i] >> mover) & 1U) | (alive[i] & sure)) == 0);
  }
  std::array<Id, batch_states> open;  // NOLINT(*-member-init): the loop fills what is used.
  std::size_t count = 0;
  for (Id i = 0; i < states; count += of_state[i++]) open[count] = i;

  for (std::size_t word = 1; word < width; ++word) std::fill_n(keys + (word * batch_states), states, 0);
  for (std::size_t number = 0; number < turn.moves.size(); ++number) {
    const Move& move = turn.moves[number];
    const StoredId* const rows =
        is_stored_left(move, side) ? move.block.left_rows() : move.block.right_rows();
    Word* __restrict const part = keys + (classes.fields[number].word * batch_states);
    const Word shift = classes.fields[number].shift;
    if (move.next[side] == nullptr) {
      for (std::size_t i = 0; i < states; ++i) part[i] |= Word{rows[first + i]} << shift;
    } else {
      const Id* const next = move.next[side] + first;
#pragma GCC unroll 4
      for (const Id i : std::span(open.data(), count)) part[i] |= Word{rows[next[i]]} << shift;
    }
  }
  if (width == 1) add_keys<1>(keys, {open.data(), count}, classes.keys, of_state);
  if (width == 2) add_keys<2>(keys, {open.data(), count}, classes.keys, of_state);
  if (width > 2) add_keys<0>(keys, {open.data(), count}, classes.keys, of_state);
}

void BlockMaker::classify(const Turn& turn, std::size_t side, const Shape& shape, const Shape& other,
                          Classes& classes) {
  // A key begins with the lines. The fields go on from there, and leave each word's last bit free.
  classes.fields.clear();
  std::size_t word = 0;
  auto used = static_cast<unsigned>(std::bit_width(turn.finishing));
  for (const Move& move : turn.moves) {
    const BlockHead& head = move.block.head();
    const auto bits = static_cast<unsigned>(
        std::bit_width((is_stored_left(move, side) ? head.left_rows : head.right_rows) - 1));
    if (used + bits > 63) {
      ++word;
      used = 0;
    }
    classes.fields.push_back({word, used, bit(bits) - 1});
    used += bits;
  }
  const std::size_t width = word + 1;
  classes.keys.clear(width, shape.states / 2);
  Word* const keys = keys_.room(width * batch_states);
  std::fill_n(keys, width, 0);
  keys[0] = bit(63);
  classes.keys.add(keys);

  classes.of_state.room(shape.states);
  const Lines sure = turn.finishing & ~lines_touching(layout_->crossing, other.cells);
  with_best_vectors([&] {
    for (std::size_t first = 0; first < shape.states; first += batch_states) {
      if (first % 65536 == 65536 - batch_states) work_->poll();
      classify_batch(turn, side, shape, first, sure, classes);
    }
  });
}

void BlockMaker::prepare_moves(const Turn& turn) {
  children_.clear();
  for (const Move& move : turn.moves) {
    const std::size_t rows = move.block.head().right_rows;
    const Rows matrix = move.block.matrix();
    children_.push_back(move.is_flipped ? values::turn(matrix, nullptr, rows, tight_words(rows),
                                                       unflipped_[children_.size()], *work_)
                                        : matrix);
  }
  line_sets_.clear(1, 16);
  Id* source = sources_.room(std::uint64_t{left_.keys.size()} * (1 + turn.moves.size()));
  for (std::size_t i = 1; i < left_.keys.size(); ++i) {
    const Word* const key = left_.keys[i];
    const Lines lines = key[0] & turn.finishing;
    *source++ = line_sets_.add<1>(&lines);
    for (const Field& field : left_.fields) *source++ = field.of(key);
  }
}

// Right class 0 wins, and so do the bits past the last class, which therefore tell no two rows apart.
void BlockMaker::find_wins_at_once(const Turn& turn, std::size_t first, std::size_t count) {
  with_best_vectors([&] {
    Vector ready[64];
    for (Lines lines = turn.finishing; lines != 0; lines &= lines - 1) {
      const auto line = static_cast<std::size_t>(std::countr_zero(lines));
      for (std::size_t lane = 0; lane < vector_words; ++lane) {
        Word bits = 0;
        for (std::size_t i = 64 * lane; i < std::min(count, 64 * (lane + 1)); ++i)
          bits |= ((right_.keys[first + i][0] >> line) & 1U) << (i % 64);
        ready[line][lane] = bits;
      }
    }
    Vector always{first == 0 ? Word{1} : 0, 0, 0, 0};
    for (std::size_t lane = count / 64; lane < vector_words; ++lane)
      always[lane] |= ~Word{0} << (lane == count / 64 ? count % 64 : 0);
    Vector* const wins = vectors(wins_at_once_.room(line_sets_.size() * vector_words));
    for (std::size_t set = 0; set < line_sets_.size(); ++set) {
      wins[set] = always;
      for (Lines lines = *line_sets_[set]; lines != 0; lines &= lines - 1)
        wins[set] |= ready[std::countr_zero(lines)];
    }
  });
}

template <std::size_t Planes>
void BlockMaker::merge_strip(const Turn& turn, Word* to, std::size_t stride) {
  const std::size_t moves = turn.moves.size();
  const std::size_t planes_there = moves == 0 ? Planes : children_[0].planes;  // As many, or one fewer.
  const int top = scale_.top(turn.stones);
  const int draw = Scale::code(0, turn.stones);
  with_best_vectors([this, to, stride, moves, planes_there, top, draw] {
    const Vector* turned[64];
    for (std::size_t move = 0; move < moves; ++move) turned[move] = vectors(turned_[move].data());
    const Vector* const wins = vectors(wins_at_once_.data());
    const Id* source = sources_.data();
    Vector won[Planes];
    for (std::size_t i = 0; i < Planes; ++i) vectors(to)[i] = won[i] = Vector{} | digit_of(top, i);
    for (std::size_t row = 1, rows = left_.keys.size(); row < rows; ++row, source += 1 + moves) {
      Vector least[Planes];
#pragma GCC unroll 6
      for (std::size_t i = 0; i < Planes; ++i)
        least[i] = moves == 0 ? ~Vector{} ^ digit_of(draw, i)
                              : turned[0][(source[1] * planes_there) + std::min(i, planes_there - 1)];
      for (std::size_t move = 1; move < moves; ++move)
        keep_least(least, turned[move] + (source[1 + move] * planes_there), planes_there - 1);
      const Vector at_once = wins[source[0]];
#pragma GCC unroll 6
      for (std::size_t i = 0; i < Planes; ++i)
        vectors(to + (row * stride))[i] = (at_once & won[i]) | (~at_once & ~least[i]);
    }
  });
}

void BlockMaker::drop_copies(const Turn& turn, const Word* values, std::size_t stride) {
  const std::size_t rows = left_.keys.size();
  const std::size_t columns = right_.keys.size();
  const auto number_rows = [&](const Word* row, std::size_t count, RowSet& set, Id* numbers) {
    with_best_vectors([&] {
      for (std::size_t i = 0; i < count; ++i, row += set.width()) numbers[i] = add_long_row(set, row);
    });
  };
  left_.rows.clear(stride, rows);
  number_rows(values, rows, left_.rows, left_.row_of_class.room(rows));

  const std::size_t plane = tight_words(left_.rows.size());
  right_.rows.clear(turn.planes * plane, columns);
  Id* const row_of_column = right_.row_of_class.room(columns);
  for (std::size_t first = 0; first < columns; first += vector_bits) {
    const Rows strip{left_.rows[0] + (first / 64 * turn.planes), std::min(vector_bits, columns - first),
                     turn.planes, vector_words, stride};
    const Rows by_column = values::turn(strip, nullptr, left_.rows.size(), plane, turned_[0], *work_);
    number_rows(by_column.words, strip.bits, right_.rows, row_of_column + first);
  }
}

}  // namespace inarow::values
