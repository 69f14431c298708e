#pragma once

#include <chrono>

namespace inarow::platform {

/// The processor time that the calling thread has used.
[[nodiscard]] std::chrono::nanoseconds thread_time() noexcept;

}  // namespace inarow::platform
