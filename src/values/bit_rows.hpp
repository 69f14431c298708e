// Rows of values. A row is two planes of bits, each a whole number of vectors, and a value is a bit in each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>

#include "values/layout.hpp"
#include "values/row_set.hpp"

namespace inarow::values {

inline constexpr std::size_t vector_words = 4;
inline constexpr std::size_t vector_bits = 64 * vector_words;
using Vector = Word __attribute__((vector_size(8 * vector_words), aligned(8), may_alias));

[[nodiscard]] inline Vector* vectors(Word* words) noexcept { return reinterpret_cast<Vector*>(words); }
[[nodiscard]] inline const Vector* vectors(const Word* words) noexcept {
  return reinterpret_cast<const Vector*>(words);
}

/// The words of a plane of so many bits.
[[nodiscard]] constexpr std::size_t plane_words(std::size_t bits) noexcept {
  return (bits + vector_bits - 1) / vector_bits * vector_words;
}

inline void set_bit(Word* words, std::size_t place) noexcept { words[place / 64] |= bit(place % 64); }
[[nodiscard]] inline bool has_bit(const Word* words, std::size_t place) noexcept {
  return (words[place / 64] & bit(place % 64)) != 0;
}

/// Rows that lie one after another.
struct Rows {
  const Word* words = nullptr;
  std::size_t bits = 0;  ///< In each plane.

  [[nodiscard]] std::size_t width() const noexcept { return 2 * plane_words(bits); }
  [[nodiscard]] const Word* operator[](std::size_t row) const noexcept { return words + (row * width()); }
};

/// Picks rows and transposes them: bit j of row i of the result is bit i of row `picks[j]`.
/// The result has `from.bits` rows. The bits past the last pick repeat the first to the end of a word,
/// and then are 0, so they tell no two rows apart.
Rows turn(const Rows& from, std::span<const Id> picks, Scratch<Word>& room, support::Work& work);

/// Transposes the first `rows` rows.
Rows turn_all(const Rows& from, std::size_t rows, Scratch<Word>& room, support::Work& work);

/// Asks for rows that are about to be picked in no order, which is slow if they are far from the processor.
inline void prefetch(const Rows& from, std::size_t rows) noexcept {
  constexpr std::size_t most_words = std::size_t{1} << 16U;
  const std::size_t words = std::min(rows * from.width(), most_words);
  for (std::size_t word = 0; word < words; word += 8) __builtin_prefetch(from.words + word, 0, 2);
}

/// Adds a row of two planes.
[[gnu::always_inline]] inline Id add_planes(RowSet& set, const Word* row) {
  Vector sum{};
  for (std::size_t i = 0; i < set.width() / vector_words; ++i) {
    sum += vectors(row)[i];
    sum += sum << 13U;
    sum ^= sum >> 29U;
  }
  Word hash = 0;
  for (std::size_t lane = 0; lane < vector_words; ++lane) hash = RowSet::stir(hash + sum[lane]);
  return set.add(row, static_cast<std::uint32_t>(RowSet::stir(hash)));
}

}  // namespace inarow::values
