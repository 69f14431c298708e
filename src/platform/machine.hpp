// What the system leaves to this process: on Linux within its control groups (v1 and v2), and on Windows
// within its job. `root` stands for Linux's "/" in tests.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace inarow::platform {

[[nodiscard]] std::uint64_t physical_memory();

/// The least of the machine's available memory and the room in each enclosing control group.
[[nodiscard]] std::optional<std::uint64_t> free_memory(const std::string& root = "");

/// The numbers of the cores that this process may run on, in ascending order.
[[nodiscard]] std::vector<unsigned> allowed_cores();

/// The tightest CPU quota of the enclosing control groups, rounded up to whole cores.
[[nodiscard]] std::optional<std::uint64_t> core_quota(const std::string& root = "");

/// The room under this process's own limits (`ulimit -v` and `-d`), which it shares with no other.
[[nodiscard]] std::optional<std::uint64_t> room_under_own_limits();

/// How many threads can start and still leave those limits room for `default_memory_bytes()`.
[[nodiscard]] unsigned most_threads();

/// The memory that this process holds now, or 0 if that is not known.
[[nodiscard]] std::uint64_t resident_bytes();

}  // namespace inarow::platform
