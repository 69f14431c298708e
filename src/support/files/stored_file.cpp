#include "support/files/stored_file.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::support {
namespace {

static_assert(std::endian::native == std::endian::little);

using Magic = std::array<char, 8>;
constexpr Magic stored_magic{'i', 'n', 'a', 'r', 'o', 'w', '\r', '\n'};

struct FileHeader {
  Magic magic = stored_magic;
  std::uint32_t version = 0;
  std::uint32_t reserved = 0;
  std::array<char, 48> kind{};
};

struct FileTrailer {
  std::uint64_t payload_bytes = 0;
  std::uint64_t checksum = 0;
};

FileHeader header_for(FileKind kind) {
  FileHeader header{.version = kind.version};
  kind.name.copy(header.kind.data(), header.kind.size());
  return header;
}

template <class T>
std::span<const std::byte> bytes_of(const T& value) {
  return std::as_bytes(std::span(&value, 1));
}

template <class T>
std::span<std::byte> room_of(T& value) {
  return std::as_writable_bytes(std::span(&value, 1));
}

// In any version, and however it is cut or damaged after its header.
Replaceable files_of(FileKind kind) {
  return {concat("an inarow ", kind.name), [ours = header_for(kind)](std::string_view start) {
            FileHeader found = ours;
            std::memcpy(room_of(found).data(), start.data(), std::min(start.size(), sizeof found));
            return start.size() >= sizeof(Magic) && found.magic == ours.magic && found.kind == ours.kind;
          }};
}

}  // namespace

StoredFileWriter::StoredFileWriter(std::filesystem::path path, FileKind kind)
    : file_(std::move(path), files_of(kind)) {
  write_bytes(bytes_of(header_for(kind)));
}

void StoredFileWriter::write_bytes(std::span<const std::byte> bytes) {
  checksum_.add(bytes);
  file_.write(bytes);
  written_ += bytes.size();
}

void StoredFileWriter::pad_to(std::size_t alignment) {
  while (written_ % alignment != 0) write_bytes(bytes_of(std::byte{}));
}

void StoredFileWriter::write_string(std::string_view text) {
  write(std::uint64_t{text.size()});
  write_array(std::span(text));
}

void StoredFileWriter::commit() {
  write_bytes(bytes_of(std::uint64_t{written_ - sizeof(FileHeader)}));
  file_.write(bytes_of(checksum_.value()));
  file_.commit();
}

StoredFile::StoredFile(const std::filesystem::path& path, FileKind kind, const std::function<void()>& poll)
    : file_(path), offset_(sizeof(FileHeader)) {
  const std::uint64_t size = file_.size();
  if (size == 0) refuse("the file is empty");
  FileHeader header;
  FileTrailer trailer;
  file_.peek(0,
             room_of(header).first(static_cast<std::size_t>(std::min<std::uint64_t>(size, sizeof header))));
  if (header.magic != stored_magic) refuse(concat("it is not an inarow ", kind.name));
  if (size < sizeof header + sizeof trailer) refuse("the file is cut short");
  end_ = size - sizeof trailer;
  file_.peek(end_, room_of(trailer));
  if (trailer.payload_bytes != bytes_left()) refuse("the file is cut short or damaged: its length is wrong");

  RunningChecksum sum;
  std::uint64_t unsummed = size - sizeof trailer.checksum;
  file_.scan([&](std::span<const std::byte> piece) {
    if (poll) poll();
    piece = piece.first(static_cast<std::size_t>(std::min<std::uint64_t>(piece.size(), unsummed)));
    sum.add(piece);
    unsummed -= piece.size();
  });
  if (trailer.checksum != sum.value()) refuse("the file is damaged: its checksum is wrong");

  file_.read(0, room_of(header));
  const std::string_view found(header.kind.begin(), std::ranges::find(header.kind, '\0'));
  if (found != kind.name) refuse(concat("it is an inarow ", found, ", not an inarow ", kind.name));
  version_ = header.version;
  if (version_ > kind.version) {
    refuse(concat("its format version ", version_, " needs a newer inarow; this one reads up to ",
                  kind.version));
  }
}

std::uint64_t StoredFile::skip(std::uint64_t count, std::size_t item_bytes, std::size_t alignment) {
  const std::uint64_t start = (offset_ + alignment - 1) / alignment * alignment;
  if (start > end_ || count > (end_ - start) / item_bytes) {
    refuse("the file is damaged: its contents end early");
  }
  offset_ = start + (count * item_bytes);
  return start;
}

const void* StoredFile::keep(std::uint64_t count, std::size_t item_bytes, std::size_t alignment) {
  const std::uint64_t start = skip(count, item_bytes, alignment);
  std::vector<std::byte>& items = kept_.emplace_back();
  try {
    if (offset_ - start > items.max_size()) throw std::bad_alloc();
    items.resize(static_cast<std::size_t>(offset_ - start));
  } catch (const std::bad_alloc&) {
    throw LimitError(Limit::memory, concat("the system refused the memory to read ", file_.path().string()));
  }
  file_.read(start, items);
  return items.data();
}

std::string_view StoredFile::read_string() {
  const std::span<const char> characters = read_array<char>(read<std::uint64_t>());
  return {characters.data(), characters.size()};
}

WordsOnDemand StoredFile::leave_words(std::uint64_t count, std::uint64_t memory_bytes) {
  return {file_, skip(count, sizeof(std::uint64_t), alignof(std::uint64_t)), memory_bytes};
}

void StoredFile::expect_end() const {
  if (offset_ != end_) refuse("the file is damaged: its contents run on past their end");
}

}  // namespace inarow::support
