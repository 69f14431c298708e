#include "app/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "app/command.hpp"
#include "app/interrupt.hpp"
#include "inarow/errors.hpp"
#include "support/concat.hpp"

namespace inarow::app {
namespace {

constexpr std::size_t first_piece_bytes = std::size_t{4} << 10U;
constexpr std::size_t largest_piece_bytes = std::size_t{256} << 10U;

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path), piece_(first_piece_bytes), owned_(path != "-") {
  // Without O_NONBLOCK, opening a named pipe would wait where Ctrl-C cannot reach.
  if (owned_) descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor_ < 0) fail();
  if (isatty(descriptor_) != 0) note("reading what you type; end it with Ctrl-D");
}

InputFile::~InputFile() {
  if (owned_) close(descriptor_);
}

void InputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw InputError(support::concat("cannot read ", name_, ": ", cause));
}

std::string_view InputFile::read() {
  for (;;) {
    if (interrupt_token().stop_requested()) throw Interrupted();
    await_descriptor(descriptor_, POLLIN);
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

std::string InputFile::read_all() {
  std::string bytes;
  for (std::string_view piece = read(); !piece.empty(); piece = read()) {
    bytes += piece;
    if (bytes.size() > text::max_text_bytes) {
      std::string storage;
      (void)text::decode(bytes, storage);  // Throws, naming the limit and the place.
    }
  }
  return bytes;
}

std::vector<text::Line> LineReader::next() {
  plain_.erase(0, whole_);
  whole_ = 0;
  while (!ended_ && (whole_ == 0 || (plain_.size() < text::max_text_bytes && file_.ready()))) read_more();
  std::vector<text::Line> lines = text::split_lines(std::string_view(plain_).substr(0, whole_), next_number_);
  next_number_ += lines.size();
  return lines;
}

void LineReader::read_more() {
  const std::size_t old_size = plain_.size();
  const std::string_view piece = file_.read();
  ended_ = piece.empty();
  if (ended_) {
    decoder_.finish(plain_);
  } else {
    decoder_.feed(piece, plain_);
  }
  if (skipping_) {
    const std::size_t end = plain_.find('\n', old_size);
    skipping_ = end == std::string::npos;
    plain_.erase(old_size, skipping_ ? std::string::npos : end + 1 - old_size);
  }
  const std::size_t last_end = std::string_view(plain_).substr(old_size).rfind('\n');
  if (last_end != std::string_view::npos) whole_ = old_size + last_end + 1;
  if (plain_.size() - whole_ > text::max_line_bytes) {
    plain_ += '\n';
    skipping_ = true;
  }
  if (ended_ || skipping_) whole_ = plain_.size();
}

}  // namespace inarow::app
