// The file behind a book and a cache: a stored file (support/files/stored_file.hpp) that holds the width,
// the height and K as three 32-bit numbers, and then records in ascending order of their keys.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>

#include "solve/drop/board/bit_layout.hpp"
#include "support/files/stored_file.hpp"

namespace inarow::solve::drop {

inline constexpr support::FileKind book_kind{"opening book", 1};
inline constexpr support::FileKind cache_kind{"solver cache", 1};

struct Record {
  std::array<std::uint8_t, sizeof(Bitboard)> key_bytes{};  ///< BitLayout::key, the highest byte first.
  std::int8_t lower = no_bound;
  std::int8_t upper = -no_bound;

  [[nodiscard]] static Record of(Bitboard key, Bounds bounds = {}) noexcept;
  [[nodiscard]] Bitboard key() const noexcept;
  [[nodiscard]] Bounds bounds() const noexcept { return {lower, upper}; }
};

/// What the sorted `records` say of `key`, which may be nothing.
[[nodiscard]] Bounds find_bounds(std::span<const Record> records, Bitboard key) noexcept;

class ScoreFile {
 public:
  /// Throws StorageError for a file that is damaged, or is of another kind, size or K.
  ScoreFile(const std::filesystem::path& path, support::FileKind kind, const BitLayout& layout);

  [[nodiscard]] std::span<const Record> records() const noexcept { return records_; }

 private:
  support::StoredFile file_;
  std::span<const Record> records_;
};

/// Replaces the file with all that two sorted lists know. Throws StorageError.
void write_score_file(const std::filesystem::path& path, support::FileKind kind, const BitLayout& layout,
                      std::span<const Record> first, std::span<const Record> second);

}  // namespace inarow::solve::drop
