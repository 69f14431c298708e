#include "values/bit_rows.hpp"

#include <algorithm>

#include "values/instructions.hpp"

namespace inarow::values {
namespace {

// Trades the upper `Shift` bits of each pair of such fields in `low` for the lower ones in `high`.
template <unsigned Shift>
[[gnu::always_inline]] inline void trade(Vector& low, Vector& high) noexcept {
  constexpr Word lower = ~Word{0} / (bit(Shift) + 1);
  const Vector lowers = (low & lower) | ((high << Shift) & ~lower);
  high = ((low >> Shift) & lower) | (high & ~lower);
  low = lowers;
}

// Transposes 8 x 8 fields of `Field` bits.
template <unsigned Field>
[[gnu::always_inline]] inline void transpose_eight(Vector (&rows)[8]) noexcept {
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4; ++i) trade<4 * Field>(rows[i], rows[i + 4]);
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4; ++i) trade<2 * Field>(rows[i + (i & 2U)], rows[i + (i & 2U) + 2]);
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4; ++i) trade<Field>(rows[2 * i], rows[(2 * i) + 1]);
}

// Transposes the 64 x 64 bits in each lane of the vectors at `offset` of 64 rows.
[[gnu::always_inline]] inline void transpose_lanes(const Word* const* from, std::size_t offset, Vector* to) noexcept {
  Vector rows[8];
  for (std::size_t first = 0; first < 8; ++first) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) rows[i] = *vectors(from[first + (8 * i)] + offset);
    transpose_eight<8>(rows);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) to[first + (8 * i)] = rows[i];
  }
  for (std::size_t first = 0; first < 64; first += 8) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) rows[i] = to[first + i];
    transpose_eight<1>(rows);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) to[first + i] = rows[i];
  }
}

template <int... Lanes>
[[gnu::always_inline]] inline void shuffle(const Vector& first, const Vector& second, Vector& to) noexcept {
#ifdef __clang__
  to = __builtin_shufflevector(first, second, Lanes...);
#else
  to = __builtin_shuffle(first, second, Vector{Lanes...});
#endif
}

// Where the rows that come of one lane go.
struct Target {
  Word* first;
  std::size_t rows;
};

// A vector of each row. `tile` holds four results of `transpose_lanes`.
[[gnu::always_inline]] inline void write_vectors(const Vector* tile, const Target (&to)[vector_words], std::size_t stride) noexcept {
  const std::size_t rows = std::max({to[0].rows, to[1].rows, to[2].rows, to[3].rows});
  for (std::size_t i = 0; i < rows; ++i) {
    Vector pairs[4];
    shuffle<0, 4, 2, 6>(tile[i], tile[64 + i], pairs[0]);
    shuffle<1, 5, 3, 7>(tile[i], tile[64 + i], pairs[1]);
    shuffle<0, 4, 2, 6>(tile[128 + i], tile[192 + i], pairs[2]);
    shuffle<1, 5, 3, 7>(tile[128 + i], tile[192 + i], pairs[3]);
    if (i < to[0].rows) shuffle<0, 1, 4, 5>(pairs[0], pairs[2], *vectors(to[0].first + (i * stride)));
    if (i < to[1].rows) shuffle<0, 1, 4, 5>(pairs[1], pairs[3], *vectors(to[1].first + (i * stride)));
    if (i < to[2].rows) shuffle<2, 3, 6, 7>(pairs[0], pairs[2], *vectors(to[2].first + (i * stride)));
    if (i < to[3].rows) shuffle<2, 3, 6, 7>(pairs[1], pairs[3], *vectors(to[3].first + (i * stride)));
  }
}

template <std::size_t Words>
[[gnu::always_inline]] inline void write_words(const Vector* tile, const Target (&to)[vector_words], std::size_t stride) noexcept {
  for (std::size_t lane = 0; lane < vector_words; ++lane) {
    Word* row = to[lane].first;
    for (std::size_t i = 0, rows = to[lane].rows; i < rows; ++i, row += stride) {
#pragma GCC unroll 3
      for (std::size_t word = 0; word < Words; ++word) row[word] = tile[(64 * word) + i][lane];
    }
  }
}

// Turns up to 256 rows into `words` words of each plane of each row of the result.
[[gnu::always_inline]] inline void turn_strip(const Rows from, const Word* const* sources, std::size_t words, Word* to, std::size_t plane) noexcept {
  alignas(64) Vector tile[vector_bits];
  const std::size_t stride = from.planes * plane;
  std::size_t digit = 0;
  std::size_t row = 0;
  for (std::size_t offset = 0; digit < from.planes; offset += vector_words) {
    Target targets[vector_words];
    for (Target& target : targets) {
      const bool is_used = digit < from.planes && row < from.bits;
      target = is_used ? Target{to + (row * stride) + (digit * plane), std::min<std::size_t>(from.bits - row, 64)} : Target{to, 0};
      row += 64;
      if (row == 64 * from.plane) {
        row = 0;
        ++digit;
      }
    }
    for (std::size_t word = 0; word < words; ++word) transpose_lanes(sources + (64 * word), offset, &tile[64 * word]);
    if (words == 1) write_words<1>(tile, targets, stride);
    if (words == 2) write_words<2>(tile, targets, stride);
    if (words == 3) write_words<3>(tile, targets, stride);
    if (words == 4) write_vectors(tile, targets, stride);
  }
}

}  // namespace

Rows turn(const Rows& from, const Id* picks, std::size_t picked, std::size_t plane, Scratch<Word>& room, support::Work& work) {
  Word* const to = room.room((std::uint64_t{from.bits} * from.planes * plane) + vector_words);
  with_best_vectors([from, picks, picked, plane, to, &work] {
    const Word* sources[vector_bits];
    for (std::size_t first = 0; first < picked; first += vector_bits) {
      if (first % 4096 == 4096 - vector_bits) work.poll();
      const std::size_t count = std::min(vector_bits, picked - first);
      for (std::size_t i = 0; i < count; ++i) sources[i] = from[picks == nullptr ? first + i : picks[first + i]];
      std::fill(sources + count, sources + (64 * tight_words(count)), sources[count - 1]);
      turn_strip(from, sources, tight_words(count), to + (first / 64), plane);
    }
  });
  return {to, picked, from.planes, plane};
}

}  // namespace inarow::values
