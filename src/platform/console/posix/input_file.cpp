#include "platform/console/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "inarow/errors.hpp"
#include "platform/console/interrupts.hpp"
#include "platform/console/posix/waiting.hpp"

namespace inarow::platform {

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path), piece_(first_piece_bytes), owned_(path != "-") {
  // Without O_NONBLOCK, opening a named pipe would wait where Ctrl-C cannot reach.
  if (owned_) descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor_ < 0) fail();
}

InputFile::~InputFile() {
  if (owned_) close(descriptor_);
}

void InputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw InputError("cannot read " + name_ + ": " + cause);
}

std::string_view InputFile::read() {
  for (;;) {
    if (interrupt_token().stop_requested()) throw Interrupted();
    if (!await_descriptor(descriptor_, POLLIN)) throw Interrupted();
    const ssize_t got = ::read(descriptor_, piece_.data(), piece_.size());
    if (got >= 0) {
      if (static_cast<std::size_t>(got) == piece_.size()) piece_.resize(largest_piece_bytes);
      return {piece_.data(), static_cast<std::size_t>(got)};
    }
    if (errno != EINTR && errno != EAGAIN) fail();
  }
}

bool InputFile::ready() const {
  pollfd wanted{descriptor_, POLLIN, 0};
  return poll(&wanted, 1, 0) > 0;
}

std::string_view InputFile::keys_that_end_typing() { return "Ctrl-D"; }

bool InputFile::is_terminal() const { return isatty(descriptor_) != 0; }

}  // namespace inarow::platform
