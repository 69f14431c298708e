#include "platform/console/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <system_error>

#include "inarow/errors.hpp"
#include "platform/console/posix/waiting.hpp"

namespace inarow::platform {
namespace {

// A ready pipe takes PIPE_BUF bytes without waiting, so a reader that has stalled cannot hold up Ctrl-C.
// Pieces end with a line where they can, so that no number is left cut. Returns 0, or EINTR or another errno.
int write_all(int stream, std::string_view bytes) noexcept {
  while (!bytes.empty()) {
    std::string_view piece = bytes.substr(0, PIPE_BUF);
    if (const std::size_t end = piece.rfind('\n'); end != std::string_view::npos)
      piece = piece.substr(0, end + 1);
    if (!await_descriptor(stream, POLLOUT)) return EINTR;
    const ssize_t written = write(stream, piece.data(), piece.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

}  // namespace

void prepare_streams() noexcept {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, so that using it fails. It gets the lowest free descriptor, this one.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool is_terminal(Stream stream) noexcept { return isatty(static_cast<int>(stream)) != 0; }

std::size_t terminal_columns() noexcept {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

void write_output(std::string_view bytes) {
  const int error = write_all(STDOUT_FILENO, bytes);
  if (error == EINTR) throw Interrupted();
  if (error != 0)
    throw StorageError("cannot write to standard output: " + std::generic_category().message(error));
}

void write_error(std::string_view bytes) noexcept { write_all(STDERR_FILENO, bytes); }

}  // namespace inarow::platform
