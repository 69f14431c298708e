#include "support/files/file_lock.hpp"

#include <system_error>
#include <thread>
#include <utility>

#include "platform/folders.hpp"
#include "support/files/storage_error.hpp"

namespace inarow::support {
namespace {

std::filesystem::path lock_name_for(const std::filesystem::path& path) {
  std::error_code absent;
  if (std::filesystem::is_directory(path, absent)) return path / ".inarow-lock";
  const std::filesystem::path file = platform::end_of_links(path);
  return platform::folder_of(file) / concat('.', file.filename().string(), ".inarow-lock");
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path, std::chrono::milliseconds patience)
    : name_(try_to("lock", path, [&] { return lock_name_for(path); })) {
  // Where this run can write nothing, it can spoil nothing.
  if (!platform::is_writable(name_.parent_path())) return;
  constexpr std::chrono::milliseconds pause{5};
  try_to("lock", name_, [&] {
    while (!file_) {
      platform::File file = platform::File::open_to_write(name_);
      const platform::Locking locking = file.try_lock();
      if (locking == platform::Locking::unsupported) {
        is_unsupported_ = true;
        file_ = std::move(file);
      } else if (locking == platform::Locking::taken) {
        // The last holder may have removed it after it was opened here.
        if (file.is_at(name_)) file_ = std::move(file);
      } else {
        if (patience < pause) throw StorageError(concat(path.string(), " is in use by another run"));
        std::this_thread::sleep_for(pause);
        patience -= pause;
      }
    }
  });
}

FileLock::~FileLock() {
  std::error_code ignored;
  if (file_) std::filesystem::remove(name_, ignored);
}

std::optional<std::string> warning_if_unlockable(const std::filesystem::path& path, std::string_view thing) {
  if (!platform::lacks_locks(try_to("lock", path, [&] { return lock_name_for(path); }).parent_path()))
    return std::nullopt;
  return concat("the file system of ", path.string(),
                " has no locks, so nothing keeps a second run from writing this ", thing, " too");
}

}  // namespace inarow::support
