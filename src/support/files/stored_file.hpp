// Files that are either whole or refused. Everything here throws StorageError, naming the file.
//
//   bytes 0-7    "inarow\r\n"
//         8-11   format version
//         16-63  kind, padded with zeros
//         64-    payload, each item aligned to its size
//   last 16      the payload's length, then the XXH3 of everything before it
//
// Numbers are little-endian.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/files/atomic_file.hpp"
#include "support/files/checksum.hpp"
#include "support/files/file_snapshot.hpp"

namespace inarow::support {

struct FileKind {
  std::string_view name;  ///< As messages say it, such as "opening book". At most 48 bytes.
  std::uint32_t version;  ///< Written to new files. A reader accepts this one and all before it.
};

/// Replaces only an empty file or one of the same kind.
class StoredFileWriter {
 public:
  StoredFileWriter(std::filesystem::path path, FileKind kind);

  void write_bytes(std::span<const std::byte> bytes);
  template <class T>
  void write(const T& value) {
    write_array(std::span<const T>(&value, 1));
  }
  /// Pads to the alignment of T first. Does not store the number of items.
  template <class T>
  void write_array(std::span<T> items) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would make files differ");
    pad_to(alignof(T));
    write_bytes(std::as_bytes(items));
  }
  void write_string(std::string_view text);
  void commit();

 private:
  void pad_to(std::size_t alignment);

  AtomicFile file_;
  RunningChecksum checksum_;
  std::uint64_t written_ = 0;
};

/// A verified file. The `read` calls mirror the writer's, in the same order. They give what was
/// verified or throw, whatever is done to the file later.
class StoredFile {
 public:
  /// Calls `poll`, if given, between pieces of the verification, so that it can be interrupted.
  StoredFile(const std::filesystem::path& path, FileKind kind, const std::function<void()>& poll = {});

  [[nodiscard]] std::uint32_t version() const noexcept { return version_; }
  /// The bytes of the payload that have not been read.
  [[nodiscard]] std::uint64_t bytes_left() const noexcept { return end_ - offset_; }

  template <class T>
  void read_into(std::span<T> items) {
    static_assert(std::is_trivially_copyable_v<T>);
    file_.read(skip(items.size(), sizeof(T), alignof(T)), std::as_writable_bytes(items));
  }
  template <class T>
  [[nodiscard]] T read() {
    T value{};
    read_into(std::span(&value, 1));
    return value;
  }
  /// The items, like the text of `read_string`, live as long as this object.
  template <class T>
  [[nodiscard]] std::span<const T> read_array(std::uint64_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {static_cast<const T*>(keep(count, sizeof(T), alignof(T))), static_cast<std::size_t>(count)};
  }
  [[nodiscard]] std::string_view read_string();
  /// Leaves an array in the file, to be read on demand. Holds at most `memory_bytes` of it.
  [[nodiscard]] WordsOnDemand leave_words(std::uint64_t count, std::uint64_t memory_bytes);
  void expect_end() const;
  /// Throws "PATH: cause", for a payload that makes no sense or belongs to another question.
  [[noreturn]] void refuse(std::string_view cause) const { file_.refuse(cause); }

 private:
  /// Returns where the items start.
  std::uint64_t skip(std::uint64_t count, std::size_t item_bytes, std::size_t alignment);
  const void* keep(std::uint64_t count, std::size_t item_bytes, std::size_t alignment);

  FileSnapshot file_;
  std::vector<std::vector<std::byte>> kept_;
  std::uint64_t offset_ = 0;
  std::uint64_t end_ = 0;
  std::uint32_t version_ = 0;
};

}  // namespace inarow::support
