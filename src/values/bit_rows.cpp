#include "values/bit_rows.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "values/instructions.hpp"

namespace inarow::values {
namespace {

static_assert(std::endian::native == std::endian::little, "bytes are shuffled by their places in memory");

// Takes the items of two vectors by their places, of which the second's follow the first's.
template <class Item, std::size_t... Places>
[[gnu::always_inline]] inline void shuffle(const Vector& first, const Vector& second, Vector& to) noexcept {
  // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from an alias.
  typedef Item Items __attribute__((vector_size(sizeof(Vector))));
#ifdef __clang__
  to = (Vector)__builtin_shufflevector((Items)first, (Items)second, Places...);
#else
  to = (Vector)__builtin_shuffle((Items)first, (Items)second, Items{Places...});
#endif
}

// Interleaves the lower words of each pair of lanes, and then the upper ones. Each is one instruction.
template <class Item, std::size_t... I>
[[gnu::always_inline]] inline void interleave(Vector& low, Vector& high,
                                              std::index_sequence<I...> /*places*/) noexcept {
  constexpr std::size_t half = sizeof...(I) / 2;
  const Vector first = low;
  shuffle<Item, ((I / half * half) + (I % half / 2) + (I % 2 * 2 * half))...>(first, high, low);
  shuffle<Item, ((I / half * half) + (I % half / 2) + (I % 2 * 2 * half) + (half / 2))...>(first, high, high);
}

// Interleaves each row with the one that is `Apart` from it.
template <class Item, unsigned Apart>
[[gnu::always_inline]] inline void interleave_rows(Vector (&rows)[8]) noexcept {
#pragma GCC unroll 8
  for (unsigned i = 0; i < 8; ++i) {
    if ((i & Apart) == 0)
      interleave<Item>(rows[i], rows[i + Apart], std::make_index_sequence<vector_bits / 8 / sizeof(Item)>());
  }
}

// Trades the upper `Apart` bits of each pair of such fields in a row for the lower ones in a later row.
template <unsigned Apart>
[[gnu::always_inline]] inline void trade_bits(Vector (&rows)[8]) noexcept {
#pragma GCC unroll 8
  for (unsigned i = 0; i < 8; ++i) {
    if ((i & Apart) != 0) continue;
    const Vector change = ((rows[i] >> Apart) ^ rows[i + Apart]) & (~Word{0} / (bit(Apart) + 1));
    rows[i + Apart] ^= change;
    rows[i] ^= change << Apart;
  }
}

// Transposes the 64 x 64 bits in each lane of the vectors at `offset` of 64 rows.
[[gnu::always_inline]] inline void transpose_lanes(const Word* const* from, std::size_t offset,
                                                   Vector* to) noexcept {
  Vector rows[8];
  for (std::size_t first = 0; first < 8; ++first) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) rows[i] = *vectors(from[first + (8 * i)] + offset);
    interleave_rows<std::uint8_t, 1>(rows);
    interleave_rows<std::uint16_t, 2>(rows);
    interleave_rows<std::uint32_t, 4>(rows);
    interleave_rows<std::uint64_t, 1>(rows);
    constexpr std::size_t byte_in_row[8]{0, 1, 4, 5, 2, 3, 6, 7};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) to[first + (8 * byte_in_row[i])] = rows[i];
  }
  for (std::size_t first = 0; first < 64; first += 8) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) rows[i] = to[first + i];
    trade_bits<4>(rows);
    trade_bits<2>(rows);
    trade_bits<1>(rows);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) to[first + i] = rows[i];
  }
}

// Where the rows that come of one lane go.
struct Target {
  Word* first;
  std::size_t rows;
};

// A vector of each row. `tile` holds four results of `transpose_lanes`.
[[gnu::always_inline]] inline void write_vectors(const Vector* tile, const Target (&to)[vector_words],
                                                 std::size_t stride) noexcept {
  const std::size_t rows = std::max({to[0].rows, to[1].rows, to[2].rows, to[3].rows});
  for (std::size_t i = 0; i < rows; ++i) {
    Vector pairs[4];
    shuffle<Word, 0, 4, 2, 6>(tile[i], tile[64 + i], pairs[0]);
    shuffle<Word, 1, 5, 3, 7>(tile[i], tile[64 + i], pairs[1]);
    shuffle<Word, 0, 4, 2, 6>(tile[128 + i], tile[192 + i], pairs[2]);
    shuffle<Word, 1, 5, 3, 7>(tile[128 + i], tile[192 + i], pairs[3]);
    if (i < to[0].rows) shuffle<Word, 0, 1, 4, 5>(pairs[0], pairs[2], *vectors(to[0].first + (i * stride)));
    if (i < to[1].rows) shuffle<Word, 0, 1, 4, 5>(pairs[1], pairs[3], *vectors(to[1].first + (i * stride)));
    if (i < to[2].rows) shuffle<Word, 2, 3, 6, 7>(pairs[0], pairs[2], *vectors(to[2].first + (i * stride)));
    if (i < to[3].rows) shuffle<Word, 2, 3, 6, 7>(pairs[1], pairs[3], *vectors(to[3].first + (i * stride)));
  }
}

template <std::size_t Words>
[[gnu::always_inline]] inline void write_words(const Vector* tile, const Target (&to)[vector_words],
                                               std::size_t stride) noexcept {
  for (std::size_t lane = 0; lane < vector_words; ++lane) {
    Word* row = to[lane].first;
    for (std::size_t i = 0, rows = to[lane].rows; i < rows; ++i, row += stride) {
#pragma GCC unroll 3
      for (std::size_t word = 0; word < Words; ++word) row[word] = tile[(64 * word) + i][lane];
    }
  }
}

// Turns up to 256 rows into `words` words of each plane of each row of the result.
[[gnu::always_inline]] inline void turn_strip(const Rows from, const Word* const* sources, std::size_t words,
                                              Word* to, std::size_t plane) noexcept {
  alignas(64) Vector tile[vector_bits];
  const std::size_t stride = from.planes * plane;
  std::size_t digit = 0;
  std::size_t row = 0;
  for (std::size_t offset = 0; digit < from.planes; offset += vector_words) {
    Target targets[vector_words];
    for (Target& target : targets) {
      const bool is_used = digit < from.planes && row < from.bits;
      target = is_used
                   ? Target{to + (row * stride) + (digit * plane), std::min<std::size_t>(from.bits - row, 64)}
                   : Target{to, 0};
      row += 64;
      if (row == 64 * from.plane) {
        row = 0;
        ++digit;
      }
    }
    for (std::size_t word = 0; word < words; ++word)
      transpose_lanes(sources + (64 * word), offset, &tile[64 * word]);
    if (words == 1) write_words<1>(tile, targets, stride);
    if (words == 2) write_words<2>(tile, targets, stride);
    if (words == 3) write_words<3>(tile, targets, stride);
    if (words == 4) write_vectors(tile, targets, stride);
  }
}

}  // namespace

Rows turn(const Rows& from, const Id* picks, std::size_t picked, std::size_t plane, Scratch<Word>& room,
          support::Work& work) {
  Word* const to = room.room((std::uint64_t{from.bits} * from.planes * plane) + vector_words);
  with_best_vectors([from, picks, picked, plane, to, &work] {
    const Word* sources[vector_bits];
    for (std::size_t first = 0; first < picked; first += vector_bits) {
      if (first % 4096 == 4096 - vector_bits) work.poll();
      const std::size_t count = std::min(vector_bits, picked - first);
      for (std::size_t i = 0; i < count; ++i)
        sources[i] = from[picks == nullptr ? first + i : picks[first + i]];
      std::fill(sources + count, sources + (64 * tight_words(count)), sources[count - 1]);
      turn_strip(from, sources, tight_words(count), to + (first / 64), plane);
    }
  });
  return {to, picked, from.planes, plane};
}

}  // namespace inarow::values
