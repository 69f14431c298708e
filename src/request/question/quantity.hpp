// Strict readers of the numbers in a request. They take only a text that is wholly right.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "inarow/board.hpp"

namespace inarow::request {

[[nodiscard]] std::optional<std::uint64_t> parse_unsigned(std::string_view text);
/// Above zero. K, M, G and T are powers of 1024, with or without "B" or "iB".
[[nodiscard]] std::optional<std::uint64_t> parse_bytes(std::string_view text);
/// Above zero, and rounded up. Seconds, unless "ms", "m", "h" or "d" follows.
[[nodiscard]] std::optional<std::chrono::milliseconds> parse_duration(std::string_view text);

/// Boards of every width and height between two sizes: "4-6x4".
struct SizeRange {
  struct Side {
    int least = 1;
    int most = 1;
    bool varies = false;  ///< It is written as a range, even one of a single number.

    friend bool operator==(const Side&, const Side&) = default;
  };

  Side width;
  Side height;

  [[nodiscard]] Size largest() const noexcept { return {width.most, height.most}; }
  friend bool operator==(const SizeRange&, const SizeRange&) = default;
};

/// As `parse_size`, where either side may be a range. Throws InputError.
[[nodiscard]] SizeRange parse_size_range(std::string_view text);
[[nodiscard]] std::string range_text(const SizeRange& range);

}  // namespace inarow::request
