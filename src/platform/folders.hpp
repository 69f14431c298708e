// Where files belong, and what a folder's file system offers.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <system_error>

namespace inarow::platform {

/// TMPDIR, or else /var/tmp, which unlike /tmp is seldom held in memory, or Windows's folder for them.
[[nodiscard]] std::filesystem::path folder_for_large_scratch();
/// XDG_CACHE_HOME, or else ~/.cache, or on Windows LOCALAPPDATA.
[[nodiscard]] std::optional<std::filesystem::path> folder_for_caches();

/// The folder that holds `path`, which is never an empty path.
[[nodiscard]] std::filesystem::path folder_of(const std::filesystem::path& path);
/// The path itself if it exists, or else its nearest ancestor that does.
[[nodiscard]] std::filesystem::path nearest_existing(const std::filesystem::path& path);
/// Where a chain of links ends, whether or not a file is there. Throws std::system_error for a loop.
[[nodiscard]] std::filesystem::path end_of_links(std::filesystem::path path);

/// Whether files there take up memory, as in a tmpfs. In this call and the next two the folder need not
/// exist.
[[nodiscard]] bool lives_in_memory(const std::filesystem::path& folder);
/// 0 if that is not known.
[[nodiscard]] std::uint64_t free_disk_bytes(const std::filesystem::path& folder);
/// As on some network and cluster file systems.
[[nodiscard]] bool lacks_locks(const std::filesystem::path& folder);
[[nodiscard]] bool is_writable(const std::filesystem::path& folder);
/// Whether a write failed for a full disk, a quota or a limit on the size of files.
[[nodiscard]] bool means_no_room(std::error_code error);

/// Makes what is missing of the path, for its owner alone.
[[nodiscard]] std::error_code make_private_folders(const std::filesystem::path& folder);
/// Renames `from` to `to` in the same folder, even while `to` is open. Throws std::system_error.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// Makes the folder's names survive a power cut. It is no error if the system has no way to do that.
[[nodiscard]] std::error_code sync_folder(const std::filesystem::path& folder);

}  // namespace inarow::platform
