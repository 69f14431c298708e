// What shuts a warden in, and with it every program that it starts. It is set up once for many cases, so a
// case starts as fast as it would outside.
//
//                      with namespaces                      with Landlock alone
//   files              a root of read-only mounts           Landlock's rules, and the call filter
//   size of the folder a tmpfs, and the warden's looks      the warden's looks, and RLIMIT_FSIZE
//   network            an empty namespace, and the filter   the filter
//   signals            a namespace of processes             the referee
//   processes          RLIMIT_NPROC                         the referee
//   tmpfile()          the referee                          the referee
//
// The owner fills in an Enclosure. The functions that act on it run after the fork, and never allocate.
#pragma once

#include <linux/filter.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <string>
#include <vector>

#include "inarow/contest.hpp"

namespace inarow::contest {

/// Processes and threads of one case at one time.
inline constexpr unsigned max_tasks = 128;

inline constexpr std::array harmless_devices{"/dev/null", "/dev/zero", "/dev/full", "/dev/random",
                                             "/dev/urandom"};

using CallFilter = std::vector<sock_filter>;

struct Enclosure {
  Isolation isolation = Isolation::none;
  std::vector<std::string> readable{};  ///< Absolute. A link among them is shown as a link.
  // A few places among those stay shut. A mount can cover them, and Landlock can only name all the rest.
  std::vector<std::string> covered{};
  std::vector<std::string> uncovered{};
  std::string folder{};  ///< Where programs start, and all that they can write.
  bool lasting = false;  ///< The folder keeps what they write.
  std::uint64_t folder_bytes = 0;
  std::string stage{};  ///< An empty folder, on which the new root is put together.
  CallFilter filter{};
  CallFilter referred{};  ///< The calls that the referee decides.
};

/// The step that the system refused, or none.
struct Refusal {
  const char* step = nullptr;
  int error = 0;

  explicit operator bool() const noexcept { return step != nullptr; }
};

[[nodiscard]] inline Refusal refused(const char* step) noexcept { return {step, errno}; }

/// Shuts the calling process in, which must have one thread. With namespaces, it is a child that returns:
/// the caller closes its descriptors 0 to 3, waits for that child, and exits.
[[nodiscard]] Refusal enter(const Enclosure& enclosure) noexcept;

// The steps of `enter`.
[[nodiscard]] Refusal enter_namespaces(const Enclosure& enclosure) noexcept;
[[nodiscard]] Refusal enter_landlock(const Enclosure& enclosure) noexcept;

}  // namespace inarow::contest
