// Windows runs the handler on a thread of its own. That thread requests the stop, and then stays to cancel
// the calls that block. By staying it also gets the program a few seconds to save when its window is closed.
#include "platform/console/interrupts.hpp"

#include <atomic>
#include <mutex>
#include <set>

#include "platform/console/windows/waiting.hpp"

namespace inarow::platform {
namespace {

using namespace std::chrono_literals;

struct Interrupts {
  std::stop_source source;
  std::atomic<std::uint64_t> first_ms{0};
  std::mutex mutex;
  std::set<const BlockingCall*> calls;
};

Interrupts& interrupts() {
  static auto* const state = new Interrupts;  // Never destroyed, since the handler's thread outlives main.
  return *state;
}

// The status by which cmd and PowerShell know that Ctrl-C ended a program.
void end_as_interrupted() { TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT); }

BOOL WINAPI on_console_event(DWORD /*event*/) {
  Interrupts& state = interrupts();
  const std::uint64_t now = GetTickCount64() + 1;
  if (std::uint64_t first = 0; !state.first_ms.compare_exchange_strong(first, now)) {
    if (now >= first + 1000) end_as_interrupted();
    return TRUE;
  }
  state.source.request_stop();
  for (;; Sleep(20)) {
    const std::lock_guard lock(state.mutex);
    for (const BlockingCall* call : state.calls) call->cancel_if_stalled();
  }
}

}  // namespace

BlockingCall::BlockingCall(HANDLE stream) : stream_(stream) {
  const std::lock_guard lock(interrupts().mutex);
  interrupts().calls.insert(this);
}

BlockingCall::~BlockingCall() {
  const DWORD error = GetLastError();
  {
    const std::lock_guard lock(interrupts().mutex);
    interrupts().calls.erase(this);
  }
  SetLastError(error);
}

void BlockingCall::cancel_if_stalled() const {
  if (std::chrono::steady_clock::now() - start_ >= 200ms) CancelIoEx(stream_, nullptr);
}

void watch_for_interrupts() { SetConsoleCtrlHandler(on_console_event, TRUE); }

std::stop_token interrupt_token() { return interrupts().source.get_token(); }

void end_if_interrupted() {
  if (interrupts().first_ms != 0) end_as_interrupted();
}

}  // namespace inarow::platform
