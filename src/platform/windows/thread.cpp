#include "platform/thread.hpp"

#include <process.h>

#include <cerrno>
#include <ratio>
#include <utility>

#include "platform/thread_time.hpp"
#include "platform/windows/win32.hpp"

namespace inarow::platform {

struct Thread::State {
  std::function<void()> body;
  HANDLE handle = nullptr;
};

Thread::Thread(std::function<void()> body) : state_(std::make_unique<State>()) {
  state_->body = std::move(body);
  const auto run = [](void* state) noexcept {
    static_cast<State*>(state)->body();
    return 0U;
  };
  state_->handle = reinterpret_cast<HANDLE>(_beginthreadex(nullptr, thread_stack_bytes, run, state_.get(),
                                                           STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (state_->handle == nullptr)
    throw std::system_error(EAGAIN, std::generic_category(), "cannot start a thread");
}

Thread::~Thread() {
  WaitForSingleObject(state_->handle, INFINITE);
  CloseHandle(state_->handle);
}

std::chrono::nanoseconds thread_time() noexcept {
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  const auto ticks = [](FILETIME time) {
    return Ticks((std::int64_t{time.dwHighDateTime} << 32U) | time.dwLowDateTime);
  };
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
  return ticks(kernel) + ticks(user);
}

}  // namespace inarow::platform
