// A handler may do almost nothing, so it writes to a pipe. A thread turns that into the stop request.
// Nobody empties the pipe, so from then on it also wakes every wait for input.
#include "platform/console/interrupts.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "platform/console/posix/waiting.hpp"

namespace inarow::platform {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way to state
std::array<int, 2> interrupt_pipe{-1, -1};
std::atomic<int> first_signal{0};
std::atomic<std::int64_t> first_interrupt_ms{0};
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

std::stop_source& interrupt_source() {
  // Never destroyed, since the watching thread outlives main.
  static auto* const source = new std::stop_source;  // NOLINT(*-avoid-non-const-global-variables)
  return *source;
}

void handle(int number, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

[[noreturn]] void end_by(int number) {
  handle(number, SIG_DFL);
  sigset_t only{};
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  static_cast<void>(raise(number));
  _exit(128 + number);  // The first process of a container cannot be ended so.
}

void on_interrupt(int number) {
  const int saved_errno = errno;
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = (time.tv_sec * 1000) + (time.tv_nsec / 1000000) + 1;
  std::int64_t first = 0;
  if (first_interrupt_ms.compare_exchange_strong(first, now)) {
    first_signal = number;
    if (write(interrupt_pipe[1], "!", 1) != 1) end_by(number);
  } else if (now - first >= 1000) {  // timeout(1) sends its one signal twice
    end_by(number);
  }
  errno = saved_errno;
}

void* await_interrupt(void* /*unused*/) {
  pollfd wanted{interrupt_pipe[0], POLLIN, 0};
  while (poll(&wanted, 1, -1) <= 0) {
  }
  interrupt_source().request_stop();
  return nullptr;
}

}  // namespace

void watch_for_interrupts() {
  // A file-size limit then fails the write. Unlike SIG_IGN, a handler does not pass to other programs.
  handle(SIGXFSZ, [](int /*signal*/) {});
  // Without a pipe or a thread, the signals keep their usual effect.
  if (pipe(interrupt_pipe.data()) != 0) return;
  for (const int end : interrupt_pipe) fcntl(end, F_SETFD, FD_CLOEXEC);
  pthread_t watcher{};
  if (pthread_create(&watcher, nullptr, await_interrupt, nullptr) != 0) return;
  pthread_detach(watcher);
  handle(SIGINT, on_interrupt);
  handle(SIGTERM, on_interrupt);
  // Under nohup the work must go on.
  if (struct sigaction hangup{}; sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
    handle(SIGHUP, on_interrupt);
}

std::stop_token interrupt_token() { return interrupt_source().get_token(); }

void end_if_interrupted() {
  if (first_signal != 0) end_by(first_signal);
}

bool await_descriptor(int descriptor, short events) {
  std::array<pollfd, 2> wanted{{{descriptor, events, 0}, {interrupt_pipe[0], POLLIN, 0}}};
  while (poll(wanted.data(), wanted.size(), -1) < 0 && errno == EINTR) {
  }
  if (wanted[0].revents != 0 || wanted[1].revents == 0) return true;
  // Answers already found deserve a moment for a reader that is only slow.
  return poll(wanted.data(), 1, events == POLLOUT ? 200 : 0) > 0;
}

}  // namespace inarow::platform
