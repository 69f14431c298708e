#include "solve/drop/stored/packed_book.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "inarow/errors.hpp"
#include "solve/drop/board/bit_tricks.hpp"
#include "solve/drop/stored/data_files.hpp"
#include "support/text/concat.hpp"
#include "support/work/buffer.hpp"

namespace inarow::solve::drop {
namespace {

struct PackedHeader {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t connect = 0;
  std::int32_t depth = 0;
};

/// The symbol of a draw. The symbols of the other scores lie on both sides of it, and leave 0 free.
int draw_symbol(const BitLayout& layout) noexcept { return win_score(layout.cells(), 1) + 1; }
std::size_t alphabet_of(const BitLayout& layout) noexcept {
  return 2 * static_cast<std::size_t>(draw_symbol(layout));
}

/// Whether `columns` can all be played, whatever lines they make.
bool fits_board(std::string_view columns, const BitLayout& layout) {
  BitPosition position;
  for (const char column : columns) {
    if (column < 1 || column > layout.size().width || !layout.is_open(position, column - 1)) return false;
    position = layout.after(position, column - 1);
  }
  return true;
}

}  // namespace

std::optional<OpeningIndex> OpeningIndex::make(const BitLayout& layout, int depth, std::size_t most) {
  if (depth < 0 || depth > deepest) return std::nullopt;
  OpeningIndex index(layout, depth, most);
  if (index.too_large_) return std::nullopt;
  return index;
}

OpeningIndex::OpeningIndex(const BitLayout& layout, int depth, std::size_t most)
    : board_(layout.size()), depth_(depth), most_(most), binomials_(static_cast<std::size_t>(depth) + 1) {
  for (std::size_t n = 0; n < binomials_.size(); ++n) {
    binomials_[n][0] = 1;
    for (std::size_t k = 1; k <= n; ++k) binomials_[n][k] = binomials_[n - 1][k - 1] + binomials_[n - 1][k];
  }
  add_shapes(board_.width - 1, 0, 0, 0);
}

void OpeningIndex::add_shapes(int column, Bitboard shape, Bitboard image, int stones) {
  if (column < 0 || stones == depth_) {
    if (shape > image) return;
    const auto count = static_cast<std::size_t>(stones);
    const std::size_t colourings = binomials_[count][count / 2];
    too_large_ = colourings > most_ - size_;
    if (too_large_) return;
    shapes_.push_back(shape);
    first_indexes_.push_back(size_);
    size_ += colourings;
    return;
  }
  const int stride = board_.height + 1;
  for (int height = 0; height <= std::min(board_.height, depth_ - stones) && !too_large_; ++height) {
    const Bitboard pile = (Bitboard{1} << height) - 1;
    add_shapes(column - 1, shape | pile << (column * stride),
               image | pile << ((board_.width - 1 - column) * stride), stones + height);
  }
}

BitPosition OpeningIndex::mirror_image(const BitPosition& position) const noexcept {
  return {mirrored(position.mover, board_.width, board_.height + 1),
          mirrored(position.stones, board_.width, board_.height + 1), position.count};
}

std::size_t OpeningIndex::index_of(BitPosition position) const noexcept {
  if (const BitPosition image = mirror_image(position); image.stones < position.stones) position = image;
  const auto shape = std::lower_bound(shapes_.begin(), shapes_.end(), position.stones);
  std::size_t index = first_indexes_[static_cast<std::size_t>(shape - shapes_.begin())];
  // The combinatorial number system ranks the mover's stones among all.
  std::size_t passed = 0;
  std::size_t chosen = 0;
  for (Bitboard rest = position.stones; rest != 0; rest &= rest - 1, ++passed) {
    if ((lowest_bit(rest) & position.mover) != 0) index += binomials_[passed][++chosen];
  }
  return index;
}

PackedBook::PackedBook(const std::filesystem::path& path, BitLayout layout) : layout_(std::move(layout)) {
  support::StoredFile file(path, packed_book_kind);
  kept_ = file.read_string();
  file.expect_end();
  read(path.string(), file.version(), kept_);
}

PackedBook::PackedBook(std::string_view name, std::string_view file, BitLayout layout)
    : layout_(std::move(layout)) {
  read(name, version_of(file), verified_contents(name, file, packed_book_kind));
}

void PackedBook::read(std::string_view name, std::uint32_t version, std::string_view contents) {
  const auto damaged = [&] {
    return StorageError(support::concat(name, ": this opening book is damaged: its contents make no sense"));
  };
  PackedHeader header;
  if (contents.size() < sizeof header) throw damaged();
  std::memcpy(static_cast<void*>(&header), contents.data(), sizeof header);
  contents.remove_prefix(sizeof header);
  if (Size{header.width, header.height} != layout_.size() || header.connect != layout_.connect()) {
    throw StorageError(support::concat(name, ": this opening book is for ", header.width, 'x', header.height,
                                       " with K = ", header.connect, ", not for ", to_string(layout_.size()),
                                       " with K = ", layout_.connect()));
  }
  depth_ = header.depth;
  index_ =
      OpeningIndex::make(layout_, depth_, contents.size() * (version == 1 ? 1 : CodedSymbols::most_in_byte));
  if (!index_) throw damaged();
  if (version == 1) {
    plain_scores_ = contents.substr(0, index_->size());
    contents.remove_prefix(plain_scores_.size());
  } else {
    symbols_ = CodedSymbols::take(contents, index_->size(), alphabet_of(layout_));
    if (!symbols_) throw damaged();
  }
  while (!contents.empty()) {
    const std::size_t end = contents.find('\0');
    if (end == std::string_view::npos || end <= static_cast<std::size_t>(depth_)) throw damaged();
    if (!fits_board(games_.emplace_back(contents.substr(0, end)), layout_)) throw damaged();
    contents.remove_prefix(end + 1);
  }
}

Bounds PackedBook::find(const BitPosition& position) const noexcept {
  if (!index_ || position.count > depth_) return {};
  const std::size_t index = index_->index_of(position);
  if (!symbols_) {
    const auto score = static_cast<std::int8_t>(plain_scores_[index]);
    return score == no_bound ? Bounds{} : Bounds{score, score};
  }
  const int symbol = (*symbols_)[index];
  const int score = symbol - draw_symbol(layout_);
  return symbol == 0 ? Bounds{} : Bounds{score, score};
}

Bounds PackedBook::bound_by_parents(const BitPosition& position) const noexcept {
  Bounds bounds;
  if (position.count != depth_ + 1) return bounds;
  const Bitboard other = position.stones ^ position.mover;
  for (Bitboard tops = (position.stones + layout_.bottom_row()) >> 1U & other; tops != 0; tops &= tops - 1) {
    const Bitboard last = lowest_bit(tops);
    bounds = bounds.with({.lower = -find({other ^ last, position.stones ^ last, depth_}).upper});
  }
  return bounds;
}

std::string_view PackedBook::line_from(const BitPosition& position) const noexcept {
  if (position.count != depth_) return {};
  const auto depth = static_cast<std::size_t>(depth_);
  for (const std::string_view game : games_) {
    BitPosition reached;
    for (const char column : game.substr(0, depth)) reached = layout_.after(reached, column - 1);
    if (reached.stones == position.stones && reached.mover == position.mover) return game.substr(depth);
  }
  return {};
}

std::string packed_contents(const BitLayout& layout, int depth, const OpeningIndex& index,
                            std::span<const Record> records, const std::vector<std::string>& games,
                            support::Work& work) {
  support::Buffer<std::uint8_t> symbols(work, index.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (i % 4096 == 0) work.poll();
    if (std::abs(records[i].lower) >= draw_symbol(layout))
      throw CheckError("the book gives a score that the rules rule out");
    const BitPosition position = layout.position_of(records[i].key());
    for (const BitPosition& side : {position, index.mirror_image(position)})
      symbols[index.index_of(side)] = static_cast<std::uint8_t>(draw_symbol(layout) + records[i].lower);
  }
  const PackedHeader header{layout.size().width, layout.size().height, layout.connect(), depth};
  std::string contents(reinterpret_cast<const char*>(&header), sizeof header);
  contents += CodedSymbols::encode(symbols.span(), alphabet_of(layout), work);
  for (const std::string& game : games) contents += game + '\0';
  return contents;
}

}  // namespace inarow::solve::drop
