// Keeps two runs from writing the same file or folder.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "platform/file.hpp"

namespace inarow::support {

/// Holds until this object, or the process, ends. The lock is on a hidden file inside the folder or
/// beside the file: that works across machines on NFS, and lasts while the file is replaced.
class FileLock {
 public:
  /// No file need be at `path`. Throws StorageError if another run holds it for longer than `patience`.
  explicit FileLock(const std::filesystem::path& path, std::chrono::milliseconds patience = {});
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// Whether the file system has no locks, so that this one keeps nobody out.
  [[nodiscard]] bool is_unsupported() const noexcept { return is_unsupported_; }

 private:
  std::filesystem::path name_;
  std::optional<platform::File> file_;
  bool is_unsupported_ = false;
};

/// What to tell a person before a run writes `path`, a `thing` such as "book", if no FileLock can guard it.
[[nodiscard]] std::optional<std::string> warning_if_unlockable(const std::filesystem::path& path,
                                                               std::string_view thing);

}  // namespace inarow::support
