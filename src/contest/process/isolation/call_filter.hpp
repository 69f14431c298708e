// The system calls that an isolated program may not make, as seccomp filters.
#pragma once

#include "contest/process/isolation/enclosure.hpp"

namespace inarow::contest {

/// For the warden and all that it starts. Empty on a processor whose calls are not known here.
[[nodiscard]] CallFilter forbidden_calls(Isolation isolation);
/// A program asks for its temporary files. Under Landlock alone, it also stays in its process group, and asks
/// before it forks or signals.
[[nodiscard]] CallFilter referred_calls(Isolation isolation);

/// Returns -1 on failure, and otherwise 0 or the descriptor of the listener. It does not allocate.
[[nodiscard]] int install_filter(const CallFilter& filter, bool with_listener) noexcept;

}  // namespace inarow::contest
