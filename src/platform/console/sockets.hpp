// What a server needs that Asio leaves to differ between systems.
#pragma once

#include <ctime>
#include <string>

#include "platform/file.hpp"

namespace inarow::platform {

/// Strictly: "127.1" is none.
[[nodiscard]] bool is_ipv4_address(const std::string& text);
[[nodiscard]] bool is_ipv6_address(const std::string& text);

/// Lets the socket bind a port that a server has just left, and never share one with a server that runs.
void prepare_to_listen(Descriptor socket);

[[nodiscard]] std::tm utc_now();

}  // namespace inarow::platform
