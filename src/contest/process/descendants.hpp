// What the warden learns from /proc about the processes below it. Nothing here allocates.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>

namespace inarow::contest {

struct Usage {
  std::chrono::microseconds processor_time{0};
  std::uint64_t resident_bytes = 0;
  std::uint64_t nameless_bytes = 0;  ///< In open files that no folder holds.
  unsigned tasks = 0;                ///< Processes and threads.
  bool runnable = false;             ///< Some thread is running, or waits for a core or a disk.
};

/// Summed over `program`, a child that leads a process group, and all that it has started.
[[nodiscard]] Usage measure_descendants(pid_t program) noexcept;

/// Kills and reaps until the caller, a subreaper, has no child. Returns whether it had any.
bool end_descendants() noexcept;

}  // namespace inarow::contest
