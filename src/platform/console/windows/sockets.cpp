#include "platform/console/sockets.hpp"

#include <ws2tcpip.h>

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
  // Here SO_REUSEADDR would let two servers share a port.
  const BOOL yes = TRUE;
  setsockopt(static_cast<SOCKET>(socket), SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
             reinterpret_cast<const char*>(&yes), sizeof yes);
}

std::tm utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_s(&parts, &now);
  return parts;
}

}  // namespace inarow::platform
