// Ctrl-C and SIGTERM, as a stop token.
#pragma once

#include <stop_token>

namespace inarow::platform {

/// From now on the first signal requests a stop. Another, a second or more later, ends the process at once.
void watch_for_interrupts();

[[nodiscard]] std::stop_token interrupt_token();

/// If a signal asked for the stop, ends the process by it: only that makes a shell leave its loop.
void end_if_interrupted();

}  // namespace inarow::platform
