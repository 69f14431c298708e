// Windows runs the handler on a thread of its own. That thread requests the stop and never returns, which
// gets the program a few seconds to save when its window is closed.
#include "platform/console/interrupts.hpp"

#include <atomic>
#include <cstdint>

#include "platform/windows/win32.hpp"

namespace inarow::platform {
namespace {

struct Interrupts {
  std::stop_source source;
  std::atomic<std::uint64_t> first_ms{0};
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
  for (;;) Sleep(INFINITE);
}

}  // namespace

void watch_for_interrupts() { SetConsoleCtrlHandler(on_console_event, TRUE); }

std::stop_token interrupt_token() { return interrupts().source.get_token(); }

void end_if_interrupted() {
  if (interrupts().first_ms != 0) end_as_interrupted();
}

}  // namespace inarow::platform
