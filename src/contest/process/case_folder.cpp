#include "contest/process/case_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "contest/process/listing.hpp"

namespace inarow::contest {
namespace {

constexpr int deepest_folder = 16;

int open_below(int folder, const char* name) {
  return openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

// Takes each entry's size from `room`. Returns false as soon as one does not fit.
bool fits_in(int folder, std::uint64_t& room, int depth) {
  bool fits = depth <= deepest_folder;
  for_each_entry(folder, [&](const char* name) {
    struct stat status{};
    if (!fits || fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return fits;
    const std::uint64_t size = std::max(static_cast<std::uint64_t>(status.st_size), least_entry_bytes);
    fits = size <= room;
    room -= std::min(room, size);
    if (const int below = fits && S_ISDIR(status.st_mode) ? open_below(folder, name) : -1; below >= 0) {
      fits = fits_in(below, room, depth + 1);
      close(below);
    }
    return fits;
  });
  return fits;
}

}  // namespace

bool holds_more_than(int folder, std::uint64_t bytes) noexcept { return !fits_in(folder, bytes, 0); }

// It holds one folder open at a time: down into the first that is not empty, and up again once it is.
bool empty_folder(int folder) noexcept {
  fchmod(folder, S_IRWXU);
  int here = open_below(folder, ".");
  for (std::uint64_t depth = 0; here >= 0;) {
    int below = -1;
    bool emptied = true;
    for_each_entry(here, [&](const char* name) {
      if (unlinkat(here, name, 0) == 0 || unlinkat(here, name, AT_REMOVEDIR) == 0) return true;
      if (errno == ENOTEMPTY) {
        fchmodat(here, name, S_IRWXU, 0);
        below = open_below(here, name);
      }
      return emptied = false;
    });
    if (emptied ? depth == 0 : below < 0) {
      close(here);
      return emptied;
    }
    const int next = emptied ? open_below(here, "..") : below;
    depth = emptied ? depth - 1 : depth + 1;
    close(here);
    here = next;
  }
  return false;
}

}  // namespace inarow::contest
