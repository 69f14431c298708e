// Reads and writes that may block, in a way that Ctrl-C can end.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "platform/console/interrupts.hpp"
#include "platform/windows/win32.hpp"

namespace inarow::platform {

/// Starts `task` on a thread of the system's pool.
void run_aside(std::function<void()> task);

/// The result of `call`, which reads or writes `stream`. After Ctrl-C it is nothing if the call has lasted
/// 200 ms: answers already found deserve a moment for a reader that is only slow.
/// Not every stream lets a call be cancelled, so this one may go on, and must own all that it uses.
template <class Call, class Result = std::invoke_result_t<Call>>
std::optional<Result> unless_stalled(HANDLE stream, Call call) {
  if (GetFileType(stream) == FILE_TYPE_DISK) return call();
  const auto task = std::make_shared<std::packaged_task<Result()>>(std::move(call));
  std::future<Result> result = task->get_future();
  run_aside([task] { (*task)(); });
  while (result.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) {
    if (interrupt_token().stop_requested()) {
      CancelIoEx(stream, nullptr);  // Or any other use of the stream would wait behind it.
      return std::nullopt;
    }
  }
  return result.get();
}

/// Of the device NUL this is false, unlike `_isatty`.
[[nodiscard]] inline bool is_console(HANDLE stream) {
  DWORD mode = 0;
  return GetConsoleMode(stream, &mode);
}

}  // namespace inarow::platform
