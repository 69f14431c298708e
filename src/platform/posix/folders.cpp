#include "platform/folders.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

#include <cerrno>

#include "platform/environment.hpp"
#include "platform/file.hpp"

namespace inarow::platform {

namespace fs = std::filesystem;

fs::path folder_for_large_scratch() {
  const fs::path chosen = environment_variable("TMPDIR").value_or("");
  return chosen.empty() ? "/var/tmp" : chosen;
}

std::optional<fs::path> folder_for_caches() {
  // The XDG specification says to ignore a relative path.
  if (fs::path base = environment_variable("XDG_CACHE_HOME").value_or(""); base.is_absolute()) return base;
  if (const fs::path home = environment_variable("HOME").value_or(""); home.is_absolute())
    return home / ".cache";
  return std::nullopt;
}

bool lives_in_memory([[maybe_unused]] const fs::path& folder) {
#if defined(__linux__)
  struct statfs system{};
  return statfs(nearest_existing(folder).c_str(), &system) == 0 &&
         (system.f_type == TMPFS_MAGIC || system.f_type == RAMFS_MAGIC);
#elif defined(__EMSCRIPTEN__)
  return true;
#else
  return false;
#endif
}

bool is_writable(const fs::path& folder) { return access(folder.c_str(), W_OK) == 0; }

bool means_no_room(std::error_code error) {
  return error == std::errc::no_space_on_device || error == std::errc::file_too_large ||
         error == std::error_condition(EDQUOT, std::generic_category());
}

std::error_code make_private_folders(const fs::path& folder) {
  std::error_code absent;
  fs::path path;
  for (const fs::path& part : folder) {
    path /= part;
    if (!fs::is_directory(path, absent) && mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
      return {errno, std::generic_category()};
    }
  }
  return {};
}

void replace_file(const fs::path& from, const fs::path& to) { fs::rename(from, to); }

std::error_code sync_folder(const fs::path& folder) {
  try {
    File::open_to_read(folder).sync();
  } catch (const std::system_error& failure) {
    // A folder may allow writing but not opening, and not every file system can sync one.
    const std::error_code error = failure.code();
    if (error != std::errc::permission_denied && error != std::errc::invalid_argument &&
        error != std::errc::not_supported) {
      return error;
    }
  }
  return {};
}

}  // namespace inarow::platform
