// What needs only the C++ library.
#include "platform/folders.hpp"

#include "platform/file.hpp"

namespace inarow::platform {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

fs::path nearest_existing(const fs::path& path) {
  std::error_code error;
  fs::path nearest = fs::absolute(path, error);
  while (nearest.has_relative_path() && !fs::exists(nearest, error)) nearest = nearest.parent_path();
  return nearest;
}

fs::path end_of_links(fs::path path) {
  constexpr int longest_chain = 40;  // as in Linux
  std::error_code absent;
  for (int links = 0; fs::is_symlink(path, absent); ++links) {
    if (links == longest_chain)
      throw std::system_error(make_error_code(std::errc::too_many_symbolic_link_levels));
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

std::uint64_t free_disk_bytes(const fs::path& folder) {
  std::error_code error;
  const std::uint64_t available = fs::space(nearest_existing(folder), error).available;
  return error ? 0 : available;
}

bool lacks_locks(const fs::path& folder) {
  try {
    return File::create_scratch(nearest_existing(folder)).try_lock() == Locking::unsupported;
  } catch (const std::system_error&) {
    return false;  // Nothing can be written there, which the writer will find and say.
  }
}

}  // namespace inarow::platform
