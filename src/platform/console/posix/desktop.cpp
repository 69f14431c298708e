#include "platform/console/desktop.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): the C library's, which macOS declares nowhere
extern "C" char** environ;

namespace inarow::platform {

bool was_double_clicked() { return false; }

bool open_in_browser(const std::string& address) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  std::string argument = address;
  const std::array<char*, 3> words{opener.data(), argument.data(), nullptr};
  // The browser may outlive this program: it must not hold its streams, nor hear its Ctrl-C.
  posix_spawn_file_actions_t streams{};
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = posix_spawnp(&child, opener.c_str(), &streams, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  return error == 0;
}

}  // namespace inarow::platform
