// An open file. Every call throws std::system_error with the system's own cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <utility>

namespace inarow::platform {

enum class Locking : std::uint8_t { taken, held_by_another, unsupported };

/// A descriptor, or on Windows a handle. -1 is none on both.
#ifdef _WIN32
using Descriptor = std::intptr_t;
#else
using Descriptor = int;
#endif

class File {
 public:
  /// Never waits, even for a pipe that has no writer.
  [[nodiscard]] static File open_to_read(const std::filesystem::path& path);
  /// Makes the file if it is missing, and keeps its contents if not. Refuses a link.
  [[nodiscard]] static File open_to_write(const std::filesystem::path& path);
  /// Nothing if the name is taken.
  [[nodiscard]] static std::optional<File> create(const std::filesystem::path& path);
  /// A file that vanishes with the process unless `give_name` is called. Nothing where the system has none.
  [[nodiscard]] static std::optional<File> create_unnamed(const std::filesystem::path& folder);
  /// A private file that vanishes with the process.
  [[nodiscard]] static File create_scratch(const std::filesystem::path& folder);

  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  /// Nothing unless it is a regular file.
  [[nodiscard]] std::optional<std::uint64_t> size() const;
  /// Whether `path` still leads to this file.
  [[nodiscard]] bool is_at(const std::filesystem::path& path) const;

  /// Fills `bytes`, unless the file ends first. Returns how many it read. Both are safe for many threads.
  [[nodiscard]] std::size_t read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;
  /// Returns once the contents would survive a power cut.
  void sync() const;
  /// Unlike the destructor, reports a write that failed late, as it can on NFS.
  void close();

  /// For an unnamed file. False if the name is taken.
  [[nodiscard]] bool give_name(const std::filesystem::path& path) const;
  /// Takes the mode of the file at `path`, if there is one, and its owner and group where that is allowed.
  void take_permissions_of(const std::filesystem::path& path) const;
  /// Holds the lock until the file is closed.
  [[nodiscard]] Locking try_lock() const;

 private:
  /// Throws if `descriptor` stands for a failure.
  explicit File(Descriptor descriptor);

  Descriptor descriptor_;
};

}  // namespace inarow::platform
