// Rows of small numbers. A row is a plane of bits for each binary digit, the lowest first.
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
// Clang heeds a lesser alignment only beside the name.
using Vector __attribute__((aligned(8), may_alias)) = Word __attribute__((vector_size(8 * vector_words)));

[[nodiscard]] inline Vector* vectors(Word* words) noexcept { return reinterpret_cast<Vector*>(words); }
[[nodiscard]] inline const Vector* vectors(const Word* words) noexcept {
  return reinterpret_cast<const Vector*>(words);
}

/// The words of a plane of so many bits: the fewest, or whole vectors.
[[nodiscard]] constexpr std::size_t tight_words(std::size_t bits) noexcept { return (bits + 63) / 64; }
[[nodiscard]] constexpr std::size_t padded_words(std::size_t bits) noexcept {
  return (bits + vector_bits - 1) / vector_bits * vector_words;
}

inline void set_bit(Word* words, std::size_t place) noexcept { words[place / 64] |= bit(place % 64); }
[[nodiscard]] inline bool has_bit(const Word* words, std::size_t place) noexcept {
  return (words[place / 64] & bit(place % 64)) != 0;
}

/// A vector may be read at any word of a row, so the memory must go on a little past the last.
struct Rows {
  const Word* words = nullptr;
  std::size_t bits = 0;  ///< In each plane.
  std::size_t planes = 0;
  std::size_t plane = tight_words(bits);  ///< The words from one plane to the next.
  std::size_t stride = planes * plane;    ///< And from one row to the next.

  [[nodiscard]] const Word* operator[](std::size_t row) const noexcept { return words + (row * stride); }
};

/// Picks rows and transposes them: number j of row i of the result is number i of row `picks[j]`.
/// Without picks, row j is taken. The result has `from.bits` rows, with planes of `plane` words.
/// The last pick is repeated to the end of its word, and later words may hold anything.
Rows turn(const Rows& from, const Id* picks, std::size_t picked, std::size_t plane, Scratch<Word>& room,
          support::Work& work);

/// Asks for rows that are about to be picked in no order, which is slow if they are far from the processor.
inline void prefetch(std::span<const Word> words) noexcept {
  constexpr std::size_t most_words = std::size_t{1} << 13U;
  for (std::size_t word = 0; word < std::min(words.size(), most_words); word += 8)
    __builtin_prefetch(&words[word], 0, 2);
}

[[gnu::always_inline]] inline Id add_long_row(RowSet& set, const Word* row) {
  const std::size_t width = set.width();
  if (width < vector_words) return set.add(row);
  Vector sum = *vectors(row + width - vector_words);
  for (std::size_t word = 0; word + vector_words < width; word += vector_words) {
    sum += sum << 13U;
    sum ^= sum >> 29U;
    sum += *vectors(row + word);
  }
  const Word hash =
      RowSet::stir(RowSet::stir(sum[0]) + sum[1]) + RowSet::stir(RowSet::stir(RowSet::stir(sum[2]) + sum[3]));
  return set.add(row, static_cast<std::uint32_t>(RowSet::stir(hash)));
}

}  // namespace inarow::values
