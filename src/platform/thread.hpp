// A thread with a stack of known size. std::thread takes the system's: 128 KiB with musl, 512 KiB on macOS.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace inarow::platform {

inline constexpr std::size_t thread_stack_bytes = std::size_t{8} << 20U;

class Thread {
 public:
  /// `body` must not throw. Throws std::system_error if the system refuses a thread.
  explicit Thread(std::function<void()> body);
  /// Waits for the thread to end.
  ~Thread();
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace inarow::platform
