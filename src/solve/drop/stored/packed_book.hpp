// An opening book without keys, small enough to be built into the program.
//
// A position is its shape (the heights of the columns) and a choice of half its stones, so it has an
// index: the shapes that come before, up to mirroring, and then the rank of that choice. The book is
// a stored file (support/files/stored_file.hpp) that holds one string:
//
//   the width, the height, K and the depth, as four 32-bit numbers
//   a row (coded_symbols.hpp) with a symbol for each index: 0 if no game goes on there, and otherwise the
//     score's place among all that a board of this size allows, from 1 for the lowest
//   games of perfect play from the empty board: a byte for each column, from 1, and then a 0
//
// In place of the row, version 1 has a byte for each index: the score, or `no_bound`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solve/drop/board/bit_layout.hpp"
#include "solve/drop/stored/coded_symbols.hpp"
#include "solve/drop/stored/score_file.hpp"
#include "support/files/stored_file.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::drop {

inline constexpr support::FileKind packed_book_kind{"packed opening book", 2};
/// A book whose name ends in this is a packed one.
inline constexpr std::string_view packed_book_extension = ".opening";

/// Numbers the boards of up to `depth` stones.
class OpeningIndex {
 public:
  /// Nothing if there are more than `most`.
  [[nodiscard]] static std::optional<OpeningIndex> make(const BitLayout& layout, int depth, std::size_t most);

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  /// Mirror images share an index unless their shape is symmetric.
  [[nodiscard]] std::size_t index_of(BitPosition position) const noexcept;
  [[nodiscard]] BitPosition mirror_image(const BitPosition& position) const noexcept;

 private:
  static constexpr int deepest = 32;

  OpeningIndex(const BitLayout& layout, int depth, std::size_t most);
  /// Those that have `shape`, whose mirror image is `image`, to the right of `column`.
  void add_shapes(int column, Bitboard shape, Bitboard image, int stones);

  Size board_;
  int depth_;
  std::uint64_t most_;
  std::vector<std::array<std::uint32_t, deepest + 1>> binomials_;
  std::vector<Bitboard> shapes_;  ///< In ascending order. None is greater than its mirror image.
  std::vector<std::size_t> first_indexes_;
  std::size_t size_ = 0;
  bool too_large_ = false;
};

class PackedBook {
 public:
  /// Throws StorageError for a file that is damaged, or is of another kind, size or K.
  PackedBook(const std::filesystem::path& path, BitLayout layout);
  /// The same for a file's bytes, which must outlive the book.
  PackedBook(std::string_view name, std::string_view file, BitLayout layout);
  ~PackedBook() = default;
  PackedBook(const PackedBook&) = delete;
  PackedBook& operator=(const PackedBook&) = delete;

  [[nodiscard]] int depth() const noexcept { return depth_; }
  /// What the book says of a position, which may be nothing.
  [[nodiscard]] Bounds find(const BitPosition& position) const noexcept;
  /// For a position one move past the book, which is no worse for its mover than best play before it would
  /// have left. Otherwise nothing.
  [[nodiscard]] Bounds bound_by_parents(const BitPosition& position) const noexcept;
  /// The columns of perfect play from here, if this is one of the deepest positions of a stored game.
  [[nodiscard]] std::string_view line_from(const BitPosition& position) const noexcept;

 private:
  void read(std::string_view name, std::uint32_t version, std::string_view contents);

  BitLayout layout_;
  std::string kept_;
  int depth_ = 0;
  std::optional<OpeningIndex> index_;
  std::optional<CodedSymbols> symbols_;
  std::string_view plain_scores_;  ///< Of version 1.
  std::vector<std::string_view> games_;
};

/// The string of a packed book. `records` must score every position of up to `depth` stones.
[[nodiscard]] std::string packed_contents(const BitLayout& layout, int depth, const OpeningIndex& index,
                                          std::span<const Record> records,
                                          const std::vector<std::string>& games, support::Work& work);

}  // namespace inarow::solve::drop
