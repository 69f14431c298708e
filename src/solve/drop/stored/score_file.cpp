#include "solve/drop/stored/score_file.hpp"

#include <algorithm>
#include <cstring>

#include "support/text/concat.hpp"

namespace inarow::solve::drop {
namespace {

using GameHeader = std::array<std::int32_t, 3>;

GameHeader header_of(const BitLayout& layout) {
  return {layout.size().width, layout.size().height, layout.connect()};
}

std::string describe_game(const GameHeader& header) {
  return support::concat(header[0], 'x', header[1], " with K = ", header[2]);
}

}  // namespace

Record Record::of(Bitboard key, Bounds bounds) noexcept {
  Record record{.lower = static_cast<std::int8_t>(bounds.lower),
                .upper = static_cast<std::int8_t>(bounds.upper)};
  for (std::size_t i = sizeof(Bitboard); i-- > 0; key >>= 8U)
    record.key_bytes[i] = static_cast<std::uint8_t>(key);
  return record;
}

Bitboard Record::key() const noexcept {
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), key_bytes.data(), sizeof halves);
  return Bitboard{__builtin_bswap64(halves[0])} << 64U | __builtin_bswap64(halves[1]);
}

Bounds find_bounds(std::span<const Record> records, Bitboard key) noexcept {
  const auto found = std::partition_point(records.begin(), records.end(),
                                          [&](const Record& record) { return record.key() < key; });
  return found != records.end() && found->key() == key ? found->bounds() : Bounds{};
}

ScoreFile::ScoreFile(const std::filesystem::path& path, support::FileKind kind, const BitLayout& layout)
    : file_(path, kind) {
  const auto header = file_.read<GameHeader>();
  if (header != header_of(layout)) {
    file_.refuse(support::concat("this ", kind.name, " is for ", describe_game(header), ", not for ",
                                 describe_game(header_of(layout))));
  }
  records_ = file_.read_array<Record>(file_.bytes_left() / sizeof(Record));
  file_.expect_end();
  const Record* previous = nullptr;
  for (const Record& record : records_) {
    if (record.lower > record.upper || (previous != nullptr && previous->key_bytes >= record.key_bytes)) {
      file_.refuse(support::concat("this ", kind.name, " is damaged: its records make no sense"));
    }
    previous = &record;
  }
}

void write_score_file(const std::filesystem::path& path, support::FileKind kind, const BitLayout& layout,
                      std::span<const Record> first, std::span<const Record> second) {
  support::StoredFileWriter writer(path, kind);
  writer.write(header_of(layout));
  while (!first.empty() || !second.empty()) {
    if (first.empty() || (!second.empty() && second.front().key_bytes < first.front().key_bytes)) {
      std::swap(first, second);
    }
    Record record = first.front();
    first = first.subspan(1);
    if (!second.empty() && second.front().key_bytes == record.key_bytes) {
      record = Record::of(record.key(), record.bounds().with(second.front().bounds()));
      second = second.subspan(1);
    }
    if (record.bounds() != Bounds{}) writer.write(record);
  }
  writer.commit();
}

}  // namespace inarow::solve::drop
