// Strict readers of the numbers in a request. Each returns nothing for a text that is not wholly right.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace inarow::request {

[[nodiscard]] std::optional<std::uint64_t> parse_unsigned(std::string_view text);
/// Above zero. K, M, G and T are powers of 1024, with or without "B" or "iB".
[[nodiscard]] std::optional<std::uint64_t> parse_bytes(std::string_view text);
/// Above zero, and rounded up. Seconds, unless "ms", "m", "h" or "d" follows.
[[nodiscard]] std::optional<std::chrono::milliseconds> parse_duration(std::string_view text);

}  // namespace inarow::request
