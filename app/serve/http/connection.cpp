#include "app/serve/http/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "app/serve/http.hpp"

namespace inarow::app::serve {
namespace {

using Clock = std::chrono::steady_clock;
using Piece = std::array<char, 4096>;

}  // namespace

Connection::~Connection() {
  shutdown(socket_, SHUT_WR);
  const auto deadline = Clock::now() + linger_;
  Piece ignored{};
  while (Clock::now() < deadline && readable_within(linger_) &&
         recv(socket_, ignored.data(), ignored.size(), 0) > 0) {
  }
  close(socket_);
}

bool Connection::readable_within(std::chrono::milliseconds time) const {
  pollfd watched{.fd = socket_, .events = POLLIN, .revents = 0};
  return poll(&watched, 1, static_cast<int>(time.count())) > 0;
}

Connection::Head Connection::read_head(const std::atomic<bool>& closing) {
  const auto deadline = Clock::now() + std::chrono::seconds(max_request_seconds);
  Piece piece{};
  while (Clock::now() < deadline && !closing) {
    if (!readable_within(std::chrono::milliseconds(100))) continue;
    const ssize_t length = recv(socket_, piece.data(), piece.size(), 0);
    if (length <= 0) return Head::absent;
    head_.append(piece.data(), static_cast<std::size_t>(length));
    const std::string_view allowed = head().substr(0, max_request_bytes);
    if (allowed.find("\r\n\r\n") != std::string_view::npos) return Head::complete;
    if (head_.size() >= max_request_bytes) return Head::too_large;
  }
  // Browsers open spare connections, and those deserve no complaint.
  return head_.empty() || closing ? Head::absent : Head::too_slow;
}

bool Connection::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return false;  // cpp-httplib gave the socket its write timeout
    bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

bool Connection::abandoned() const {
  pollfd watched{.fd = socket_, .events = POLLRDHUP, .revents = 0};
  return poll(&watched, 1, 0) > 0;
}

}  // namespace inarow::app::serve
