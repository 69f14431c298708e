// The warden is a forked helper that runs one case at a time and cleans up after it.
//
// It is a process because only a process can adopt orphans (PR_SET_CHILD_SUBREAPER), which finds even
// the children that left their session, and because it outlives its owner: when the socket closes, by
// an exception, Ctrl-C or SIGKILL, it ends whatever is running. Its owner may have had threads at the
// fork, so it never allocates.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "contest/process/isolation/enclosure.hpp"

namespace inarow::contest {

inline constexpr std::size_t max_input_bytes = 256;
inline constexpr std::size_t max_output_bytes = std::size_t{64} << 10U;
/// Judges ignore standard error, so only a flood of it is a fault.
inline constexpr std::uint64_t max_error_bytes = std::uint64_t{64} << 20U;

struct RunLimits {
  /// Processor time plus time asleep. Waiting for a free core does not count.
  std::chrono::milliseconds time{0};
  std::uint64_t memory_bytes = 0;                         ///< Resident, over all of the program's processes.
  std::uint64_t folder_bytes = std::uint64_t{64} << 20U;  ///< All of its files, if it is isolated.
};

enum class Ending : std::uint8_t {
  exited,
  signalled,
  time_limit,
  memory_limit,
  output_limit,
  folder_limit,
  not_started,
  not_isolated  ///< Standard error names the step that the system refused.
};

/// The warden's answer to one input. It sends only the part of `output` that is in use.
struct Reply {
  Ending ending = Ending::exited;
  bool left_processes = false;
  int code = 0;  ///< The exit status, the signal, or the errno of a program not started or not isolated.
  std::chrono::microseconds processor_time{0};
  std::uint64_t peak_bytes = 0;   ///< Of its largest process, or 0 when too small to tell.
  std::uint64_t error_bytes = 0;  ///< As written. The arrays hold the first of them.
  std::uint64_t output_bytes = 0;
  std::array<char, 4096> error{};
  std::array<char, max_output_bytes> output{};
};

struct Launch {
  const char* path = nullptr;
  char* const* arguments = nullptr;
  char* const* environment = nullptr;
  RunLimits limits{};
  const Enclosure* enclosure = nullptr;
  /// Both or neither: the files in the case's folder that stand for standard input and output.
  const char* input_file = nullptr;
  const char* output_file = nullptr;
};

/// The life of the forked helper. Each packet on `socket` is the input of one run.
[[noreturn]] void serve_as_warden(int socket, const Launch& launch, Reply& scratch) noexcept;

}  // namespace inarow::contest
