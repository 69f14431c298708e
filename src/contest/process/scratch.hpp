// The files that a build reads, and the folder that it writes in. Both throw StorageError.
#pragma once

#include <filesystem>
#include <string>

namespace inarow::contest {

/// For source and class files: refuses one of more than 16 MiB.
[[nodiscard]] std::string read_whole(const std::filesystem::path& path);

/// A new private folder, removed with all it holds when this object ends. Its path has no link in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace inarow::contest
