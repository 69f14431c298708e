// Reads a folder without allocating, as a warden must.
#pragma once

#include <dirent.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <string_view>

namespace inarow::contest {

/// Calls visit(name) for each entry of an open folder but "." and "..", until that returns false.
template <class Visit>
void for_each_entry(int folder, const Visit& visit) {
  lseek(folder, 0, SEEK_SET);
  std::array<char, 4096> entries{};
  for (long size = 0; (size = syscall(SYS_getdents64, folder, entries.data(), entries.size())) > 0;) {
    unsigned short length = 0;
    for (const char* entry = entries.data(); entry < entries.data() + size; entry += length) {
      std::memcpy(&length, entry + offsetof(dirent64, d_reclen), sizeof length);
      const char* name = entry + offsetof(dirent64, d_name);
      if (std::string_view(name) != "." && std::string_view(name) != ".." && !visit(name)) return;
    }
  }
}

}  // namespace inarow::contest
