// Keeps two runs from writing the same file or folder.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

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

 private:
  std::filesystem::path name_;
  std::optional<platform::File> file_;
};

}  // namespace inarow::support
