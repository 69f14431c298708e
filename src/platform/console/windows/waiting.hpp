#pragma once

#include <chrono>

#include "platform/windows/win32.hpp"

namespace inarow::platform {

/// Marks a read or a write that may block. After Ctrl-C, one that has lasted 200 ms fails with
/// ERROR_OPERATION_ABORTED: answers already found deserve a moment for a reader that is only slow.
class BlockingCall {
 public:
  explicit BlockingCall(HANDLE stream);
  ~BlockingCall();
  BlockingCall(const BlockingCall&) = delete;
  BlockingCall& operator=(const BlockingCall&) = delete;

  void cancel_if_stalled() const;

 private:
  HANDLE stream_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Of the device NUL this is false, unlike `_isatty`.
[[nodiscard]] inline bool is_console(HANDLE stream) {
  DWORD mode = 0;
  return GetConsoleMode(stream, &mode);
}

}  // namespace inarow::platform
