// How a caller limits, watches and stops long work. Every engine takes a Control.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

#include "inarow/errors.hpp"

namespace inarow {

/// A snapshot of running work.
struct Progress {
  Message stage{};
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< Steps in this stage, or 0 when that is not known.
  std::uint64_t memory_bytes = 0;
  std::chrono::milliseconds elapsed{0};
};

/// No answer depends on these settings; they decide only whether and when it arrives.
struct Control {
  unsigned threads = 0;            ///< 0: every core available.
  std::uint64_t memory_bytes = 0;  ///< For the engine's tables. 0: `default_memory_bytes()`.
  std::optional<std::chrono::milliseconds> time_limit{};
  std::stop_token stop{};  ///< A stop request makes the call throw Interrupted.
  /// Called about ten times a second, from any of the working threads but never from two at once.
  std::function<void(const Progress&)> on_progress{};
  /// The most disk that tables may take once they outgrow the memory. Nothing: most of what is free.
  std::optional<std::uint64_t> spill_bytes{};
};

/// The cores this process may use, affinity and container quota included.
[[nodiscard]] unsigned available_threads();

/// Most of the memory that is free now, container and address-space limits included.
[[nodiscard]] std::uint64_t default_memory_bytes();

/// The library's version, such as "1.2.3".
[[nodiscard]] std::string_view version() noexcept;

}  // namespace inarow
