// The few things that the checker and the exports do with files. All throw StorageError.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace inarow::contest {

struct File {
  std::string name;  ///< Relative, with '/' between folders.
  std::string bytes;
};

[[nodiscard]] std::string shown(const std::filesystem::path& path);
[[noreturn]] void refuse_path(const std::filesystem::path& path, std::string_view action,
                              std::error_code error);
[[noreturn]] void refuse_path(const std::filesystem::path& path, std::string_view action, int error_number);
void make_folders(const std::filesystem::path& folder);
/// Makes the folders above it too. The file is replaced whole or not at all.
void write_whole(const std::filesystem::path& path, std::string_view bytes);
/// For files that come by the thousand: the same, but in place and without waiting for the disk.
void write_small(const std::filesystem::path& path, std::string_view bytes);

}  // namespace inarow::contest
