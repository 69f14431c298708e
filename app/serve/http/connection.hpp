// One client's socket, with limits on what it may send and on how long it may take.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace inarow::app::serve {

class Connection {
 public:
  enum class Head : std::uint8_t { complete, absent, too_slow, too_large };

  /// Takes over the socket. On closing it waits up to `linger` for the client to finish sending, since
  /// closing on unread bytes resets the connection, and the client could lose the reply.
  Connection(int socket, std::chrono::milliseconds linger) : socket_(socket), linger_(linger) {}
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Reads up to the blank line that ends the headers. Gives up as `absent` once `closing` is set.
  [[nodiscard]] Head read_head(const std::atomic<bool>& closing);
  [[nodiscard]] std::string_view head() const noexcept { return head_; }
  [[nodiscard]] bool send(std::string_view bytes) const;
  [[nodiscard]] bool abandoned() const;
  [[nodiscard]] int socket() const noexcept { return socket_; }

 private:
  [[nodiscard]] bool readable_within(std::chrono::milliseconds time) const;

  int socket_;
  std::chrono::milliseconds linger_;
  std::string head_;
};

}  // namespace inarow::app::serve
