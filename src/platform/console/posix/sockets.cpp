#include "platform/console/sockets.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>

namespace inarow::platform {
namespace {

bool is_address(int family, const std::string& text) {
  in6_addr ignored{};
  return text.find('\0') == std::string::npos && inet_pton(family, text.c_str(), &ignored) == 1;
}

}  // namespace

bool is_ipv4_address(const std::string& text) { return is_address(AF_INET, text); }
bool is_ipv6_address(const std::string& text) { return is_address(AF_INET6, text); }

void prepare_to_listen(Descriptor socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  fcntl(socket, F_SETFD, FD_CLOEXEC);  // A browser that is started must not keep the port.
}

std::tm utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  return parts;
}

}  // namespace inarow::platform
