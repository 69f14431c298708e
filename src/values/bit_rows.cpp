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

// Up to 256 rows of the result, a vector of each. `tile` holds four results of `transpose_lanes`.
[[gnu::always_inline]] inline void write_tile(const Vector* tile, std::size_t rows, Word* to, std::size_t width) noexcept {
  for (std::size_t i = 0; i < std::min<std::size_t>(rows, 64); ++i, to += width) {
    Vector pairs[4];
    shuffle<0, 4, 2, 6>(tile[i], tile[64 + i], pairs[0]);
    shuffle<1, 5, 3, 7>(tile[i], tile[64 + i], pairs[1]);
    shuffle<0, 4, 2, 6>(tile[128 + i], tile[192 + i], pairs[2]);
    shuffle<1, 5, 3, 7>(tile[128 + i], tile[192 + i], pairs[3]);
    shuffle<0, 1, 4, 5>(pairs[0], pairs[2], *vectors(to));
    if (64 + i < rows) shuffle<0, 1, 4, 5>(pairs[1], pairs[3], *vectors(to + (64 * width)));
    if (128 + i < rows) shuffle<2, 3, 6, 7>(pairs[0], pairs[2], *vectors(to + (128 * width)));
    if (192 + i < rows) shuffle<2, 3, 6, 7>(pairs[1], pairs[3], *vectors(to + (192 * width)));
  }
}

// Turns up to 256 rows into one vector of each plane of each row of the result.
[[gnu::always_inline]] inline void turn_strip(std::span<const Word* const> sources, std::size_t bits, Word* to, std::size_t plane) noexcept {
  alignas(64) Vector tile[vector_bits];
  for (std::size_t i = sources.size(); i < vector_bits; ++i) tile[i] = Vector{};
  for (std::size_t row = 0; row < bits; row += vector_bits) {
    for (std::size_t which = 0; which < 2; ++which) {
      for (std::size_t i = 0; i < sources.size(); i += 64)
        transpose_lanes(&sources[i], (which * plane_words(bits)) + (row / 64), &tile[i]);
      write_tile(tile, bits - row, to + (((2 * row) + which) * plane), 2 * plane);
    }
  }
}

// Without `picks`, row j is the jth pick.
Rows turn_rows(Rows from, const Id* picks, std::size_t picked, Scratch<Word>& room, support::Work& work) {
  const std::size_t plane = plane_words(picked);
  Word* const to = room.room(std::uint64_t{from.bits} * 2 * plane);
  with_best_vectors([from, picks, picked, plane, to, &work] {
    const Word* sources[vector_bits];
    const std::size_t width = from.width();
    for (std::size_t first = 0; first < picked; first += vector_bits) {
      if (first % 4096 == 4096 - vector_bits) work.poll();
      const std::size_t count = std::min(vector_bits, picked - first);
      for (std::size_t i = 0; i < count; ++i) sources[i] = from.words + ((picks == nullptr ? first + i : picks[first + i]) * width);
      const std::size_t padded = (count + 63) / 64 * 64;
      std::fill(sources + count, sources + padded, from[picks == nullptr ? 0 : picks[0]]);
      turn_strip({sources, padded}, from.bits, to + (first / 64), plane);
    }
  });
  return {to, picked};
}

}  // namespace

Rows turn(const Rows& from, std::span<const Id> picks, Scratch<Word>& room, support::Work& work) {
  return turn_rows(from, picks.data(), picks.size(), room, work);
}

Rows turn_all(const Rows& from, std::size_t rows, Scratch<Word>& room, support::Work& work) {
  return turn_rows(from, nullptr, rows, room, work);
}

}  // namespace inarow::values
