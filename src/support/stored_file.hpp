// Files that are either whole or refused. Everything here throws StorageError, naming the file.
//
//   bytes 0-7    "inarow\r\n"
//         8-11   format version
//         16-63  kind, padded with zeros
//         64-    payload, so a mapped payload is aligned to 64
//   last 16      the payload's length, then the XXH3 of everything before it
//
// Numbers are little-endian.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace inarow::support {

struct FileKind {
  std::string_view name;  ///< As messages say it, such as "opening book". At most 48 bytes.
  std::uint32_t version;  ///< Written to new files. A reader accepts this one and all before it.
};

[[nodiscard]] std::uint64_t checksum(std::span<const std::byte> bytes) noexcept;

/// Any file, written beside its place and moved there by `commit`. Without that it leaves nothing.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Buffered.
  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void commit();

 private:
  void write_through(std::span<const std::byte> bytes);

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  std::vector<std::byte> buffer_;
  int descriptor_ = -1;
};

class StoredFileWriter {
 public:
  StoredFileWriter(std::filesystem::path path, FileKind kind);
  ~StoredFileWriter();
  StoredFileWriter(const StoredFileWriter&) = delete;
  StoredFileWriter& operator=(const StoredFileWriter&) = delete;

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
  struct Hasher;
  void pad_to(std::size_t alignment);

  AtomicFile file_;
  std::unique_ptr<Hasher> hasher_;
  std::uint64_t written_ = 0;
};

/// A verified file, mapped into memory. The `read` calls mirror the writer's, in the same order,
/// and what they return lives as long as this object.
class StoredFile {
 public:
  /// Calls `poll`, if given, between pieces of the verification, so that it can be interrupted.
  StoredFile(std::filesystem::path path, FileKind kind, const std::function<void()>& poll = {});

  [[nodiscard]] std::uint32_t version() const noexcept { return version_; }
  [[nodiscard]] std::span<const std::byte> payload() const noexcept { return payload_; }

  template <class T>
  [[nodiscard]] T read() {
    return read_array<T>(1).front();
  }
  template <class T>
  [[nodiscard]] std::span<const T> read_array(std::uint64_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {static_cast<const T*>(take(count, sizeof(T), alignof(T))), static_cast<std::size_t>(count)};
  }
  [[nodiscard]] std::string_view read_string();
  void expect_end() const;
  /// Throws "PATH: cause", for a payload that makes no sense or belongs to another question.
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  const void* take(std::uint64_t count, std::size_t item_bytes, std::size_t alignment);

  std::filesystem::path path_;
  std::shared_ptr<const std::byte> mapping_;
  std::span<const std::byte> payload_;
  std::size_t offset_ = 0;
  std::uint32_t version_ = 0;
};

/// Keeps other runs out of a folder or a file until this object, or the process, ends.
/// Makes an empty file if nothing is at `path`. Throws at once if another holds the lock.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_ = -1;
};

}  // namespace inarow::support
