#pragma once

namespace inarow::platform {

/// Waits until the descriptor has one of poll's `events`, or fails. False if Ctrl-C came first.
[[nodiscard]] bool await_descriptor(int descriptor, short events);

}  // namespace inarow::platform
