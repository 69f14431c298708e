// The few things that the checker and the exports do with files. All throw StorageError.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace inarow::contest {

struct File {
  std::string name;  ///< Relative, with '/' between folders.
  std::string bytes;
};

[[nodiscard]] std::string shown(const std::filesystem::path& path);
void make_folders(const std::filesystem::path& folder);
/// Makes the folders above it too. The file is replaced whole or not at all.
void write_whole(const std::filesystem::path& path, std::string_view bytes);
/// For files that come by the thousand: the same, but in place and without waiting for the disk.
void write_small(const std::filesystem::path& path, std::string_view bytes);
/// For source and class files: refuses one of more than 16 MiB.
[[nodiscard]] std::string read_whole(const std::filesystem::path& path);

/// A new private folder, removed with all it holds when this object ends.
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
