#include "contest/process/warden.hpp"

#include <fcntl.h>
#include <linux/memfd.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <optional>
#include <span>
#include <string_view>

#include "contest/process/case_folder.hpp"
#include "contest/process/descendants.hpp"
#include "contest/process/isolation/call_filter.hpp"
#include "contest/process/isolation/referee.hpp"

namespace inarow::contest {
namespace {

using std::chrono::microseconds;
using std::chrono::steady_clock;

constexpr int owner_socket = 3;
constexpr std::chrono::milliseconds watch_interval{10};
// A longer gap between looks means that the warden itself was paused or starved, and saw nothing.
constexpr steady_clock::duration longest_gap = 10 * watch_interval;

[[noreturn]] void quit(int status) {
  end_descendants();
  _exit(status);
}

// Leaves the socket as descriptors 0 to 3, and closes all else that the owner had open.
void keep_only(int socket) {
  for (int descriptor = 0; descriptor <= owner_socket; ++descriptor) dup2(socket, descriptor);
  fcntl(owner_socket, F_SETFD, FD_CLOEXEC);
#ifdef SYS_close_range
  if (syscall(SYS_close_range, owner_socket + 1, ~0U, 0) == 0) return;
#endif
  const long end = std::min(sysconf(_SC_OPEN_MAX), 1L << 20U);
  for (int descriptor = owner_socket + 1; descriptor < end; ++descriptor) close(descriptor);
}

// Makes a new pipe the output stream `stream`, for programs to inherit. Returns the end to read.
int pipe_at(int stream) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) quit(1);
  const auto [ours, theirs] = ends;
  dup2(theirs, stream);
  close(theirs);
  fcntl(ours, F_SETFL, O_NONBLOCK);
  return ours;
}

// A file, as on a judge: fast readers ask for its size or map it, which a pipe does not allow.
void set_standard_input(std::span<const char> input) {
  const int file = static_cast<int>(syscall(SYS_memfd_create, "input", MFD_CLOEXEC));
  if (file < 0 || pwrite(file, input.data(), input.size(), 0) < 0) quit(1);
  dup2(file, STDIN_FILENO);
  close(file);
}

// As on a judge: no core files, and a stack that may use most of the memory.
void set_inherited_limits(std::uint64_t memory_bytes) {
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  const rlim_t wanted = std::min<rlim_t>(memory_bytes / 8 * 7, rlim_t{512} << 20U);
  stack.rlim_cur = std::min(std::max(stack.rlim_cur, wanted), stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

// Reads what is waiting, up to a pipe's usual capacity. Returns whether there may be more.
bool drain(int pipe, std::span<char> kept, std::uint64_t& total) {
  std::array<char, 16384> spill;  // NOLINT(*-member-init): never read, and on the path of every case
  for (int round = 0; round < 5; ++round) {
    const std::span<char> room = total < kept.size() ? kept.subspan(total) : std::span<char>(spill);
    const ssize_t size = read(pipe, room.data(), room.size());
    if (size <= 0) return false;
    total += static_cast<std::uint64_t>(size);
    if (static_cast<std::size_t>(size) < room.size()) return false;
  }
  return true;
}

microseconds to_duration(timeval time) {
  return std::chrono::seconds(time.tv_sec) + microseconds(time.tv_usec);
}

// What a warden shares with its child until that becomes the program.
struct Start {
  const Launch* launch = nullptr;
  Ending failure = Ending::not_started;
  int error = 0;
  int listener = -1;
  timespec set_up{};  // processor time, which the program is not charged for
};

// It runs in the warden's memory, on a stack that a sanitizer does not know.
[[gnu::no_sanitize_address]] int become_program(void* shared) {
  Start& start = *static_cast<Start*>(shared);
  const Launch& launch = *start.launch;
  setpgid(0, 0);
  const bool has_referee = launch.enclosure->isolation == Isolation::landlock;
  if (has_referee) start.listener = install_filter(launch.enclosure->referred, true);
  if (has_referee && start.listener < 0) {
    start.failure = Ending::not_isolated;
  } else {
    const std::uint64_t no_signals = 0;
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &no_signals, nullptr, sizeof no_signals);
    syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &start.set_up);
    execve(launch.path, launch.arguments, launch.environment);
  }
  start.error = errno;
  return 1;
}

// As posix_spawn, which has no place for a filter. The descriptors are shared too, until the exec, which
// leaves the listener with the warden alone.
pid_t spawn(Start& start) {
  alignas(16) std::array<char, 32768> stack;  // NOLINT(*-member-init): on the path of every case
  const pid_t child = clone(become_program, stack.data() + stack.size(),
                            CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &start);
  if (child < 0) start.error = errno;
  return child;
}

void refuse_to_run(Reply& reply, Ending ending, Refusal refusal) {
  reply.ending = ending;
  reply.code = refusal.error;
  reply.error_bytes = std::string_view(refusal.step).copy(reply.error.data(), reply.error.size());
}

bool overfills(int folder, const Enclosure& enclosure, std::uint64_t nameless_bytes) {
  return enclosure.isolation != Isolation::none &&
         (nameless_bytes > enclosure.folder_bytes ||
          holds_more_than(folder, enclosure.folder_bytes - nameless_bytes));
}

// Charges a running program for its work and its sleep, but not for a busy machine.
class Meter {
 public:
  Meter(pid_t program, int folder, const Launch& launch)
      : program_(program), folder_(folder), limits_(launch.limits), enclosure_(launch.enclosure) {}

  std::optional<Ending> broken_limit() {
    const auto now = steady_clock::now();
    if (now - last_look_ < watch_interval) return std::nullopt;
    const Usage usage = measure_descendants(program_);
    const steady_clock::duration gap = std::min(now - last_look_, longest_gap);
    watched_ += gap;
    if (!usage.runnable && usage.processor_time == worked_) asleep_ += gap;
    worked_ = usage.processor_time;
    last_look_ = now;
    if (usage.resident_bytes > limits_.memory_bytes) return Ending::memory_limit;
    if (overfills(folder_, *enclosure_, usage.nameless_bytes)) return Ending::folder_limit;
    const bool starved = watched_ > 20 * limits_.time + std::chrono::seconds(10);
    if (worked_ + asleep_ > limits_.time || starved) return Ending::time_limit;
    return std::nullopt;
  }

 private:
  pid_t program_;
  int folder_;
  RunLimits limits_;
  const Enclosure* enclosure_;
  steady_clock::time_point last_look_ = steady_clock::now();
  steady_clock::duration watched_{0};
  microseconds worked_{0};
  steady_clock::duration asleep_{0};
};

class Warden {
 public:
  Warden(const Launch& launch, Reply& reply)
      : launch_(launch), reply_(&reply), output_(pipe_at(STDOUT_FILENO)), error_(pipe_at(STDERR_FILENO)) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    endings_ = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    folder_ = open(launch.enclosure->folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (endings_ < 0 || folder_ < 0 || fchdir(folder_) != 0) quit(1);
    // This filter refers no call that the warden makes, so one serves every case. It guards nothing, and a
    // container that has a listener of its own refuses it.
    if (launch.enclosure->isolation == Isolation::namespaces)
      listener_ = install_filter(launch.enclosure->referred, true);
    // Where a file holds the answer, what is printed is only of interest to the author.
    if (launch.output_file != nullptr) dup2(STDERR_FILENO, STDOUT_FILENO);
  }

  void run(std::span<const char> input) {
    hand_over(input);
    reply_->output_bytes = reply_->error_bytes = 0;
    Start start{&launch_};
    program_ = spawn(start);
    if (start.error == 0) {
      conclude(watch(start.listener >= 0 ? start.listener : listener_), start.set_up);
    } else {
      refuse_to_run(*reply_, start.failure, {"seccomp's listener", start.error});
      end_descendants();
    }
    if (start.listener >= 0) close(start.listener);
    if (!launch_.enclosure->lasting && !empty_folder(folder_)) quit(1);
  }

 private:
  void hand_over(std::span<const char> input) const {
    set_standard_input(launch_.input_file == nullptr ? input : input.first(0));
    if (launch_.input_file == nullptr) return;
    const int file = openat(folder_, launch_.input_file, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (file < 0 || write(file, input.data(), input.size()) != std::ssize(input)) quit(1);
    close(file);
  }

  void collect_output_file() {
    const int file = openat(folder_, launch_.output_file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return;
    while (!flooded() && drain(file, reply_->output, reply_->output_bytes)) {
    }
    close(file);
  }

  bool drain_output() { return drain(output_, reply_->output, reply_->output_bytes); }
  bool drain_error() { return drain(error_, reply_->error, reply_->error_bytes); }

  [[nodiscard]] bool flooded() const {
    return reply_->output_bytes > max_output_bytes || reply_->error_bytes > max_error_bytes;
  }

  // Leaves the program unreaped, so that its id still names its process group.
  [[nodiscard]] bool has_ended() const {
    signalfd_siginfo signal{};
    if (read(endings_, &signal, sizeof signal) < 0) return false;
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(program_), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
  }

  // Returns the limit that the program broke, or nothing once it has ended by itself.
  std::optional<Ending> watch(int listener) {
    Meter meter(program_, folder_, launch_);
    Referee referee(listener, program_, folder_);
    std::array<pollfd, 5> events{{{owner_socket, POLLIN, 0},
                                  {output_, POLLIN, 0},
                                  {error_, POLLIN, 0},
                                  {endings_, POLLIN, 0},
                                  {listener, POLLIN, 0}}};
    for (;;) {
      poll(events.data(), events.size(), static_cast<int>(watch_interval.count()));
      if (events[0].revents != 0) quit(0);
      if (events[1].revents != 0) drain_output();
      if (events[2].revents != 0) drain_error();
      if (events[3].revents != 0 && has_ended()) return std::nullopt;
      if ((events[4].revents & POLLIN) != 0) referee.decide();
      if ((events[4].revents & POLLHUP) != 0) events[4].fd = -1;
      if (flooded()) return Ending::output_limit;
      if (const auto broken = meter.broken_limit()) return broken;
    }
  }

  // The kernel starts a program's peak at the warden's own, so a lower figure says nothing.
  [[nodiscard]] static std::uint64_t peak_of(const rusage& usage) {
    rusage own{};
    getrusage(RUSAGE_SELF, &own);
    return usage.ru_maxrss > own.ru_maxrss + 1024 ? static_cast<std::uint64_t>(usage.ru_maxrss) * 1024 : 0;
  }

  void conclude(std::optional<Ending> broken, timespec set_up) {
    kill(-program_, SIGKILL);
    kill(program_, SIGKILL);
    int status = 0;
    rusage usage{};
    wait4(program_, &status, 0, &usage);
    reply_->left_processes = end_descendants() && !broken;
    while (drain_output() || drain_error()) {
    }
    if (launch_.output_file != nullptr) collect_output_file();
    const microseconds used = to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
    reply_->processor_time = used - std::min(used, to_duration({set_up.tv_sec, set_up.tv_nsec / 1000}));
    reply_->peak_bytes = peak_of(usage);
    reply_->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (broken) {
      reply_->ending = *broken;
    } else if (flooded()) {
      reply_->ending = Ending::output_limit;
    } else if ((WIFSIGNALED(status) && reply_->code == SIGXFSZ) ||
               overfills(folder_, *launch_.enclosure, 0)) {
      reply_->ending = Ending::folder_limit;
    } else if (reply_->peak_bytes > launch_.limits.memory_bytes) {
      reply_->ending = Ending::memory_limit;
    } else if (reply_->processor_time > launch_.limits.time) {
      reply_->ending = Ending::time_limit;
    } else {
      reply_->ending = WIFEXITED(status) ? Ending::exited : Ending::signalled;
    }
  }

  Launch launch_;
  Reply* reply_;
  int output_;
  int error_;
  int endings_ = -1;
  int folder_ = -1;
  int listener_ = -1;
  pid_t program_ = 0;
};

}  // namespace

void serve_as_warden(int socket, const Launch& launch, Reply& scratch) noexcept {
  // Out of reach of the terminal and of signals: only the closing of the socket ends the warden.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
  for (int number = 1; number < NSIG; ++number) (void)std::signal(number, SIG_DFL);
  setpgid(0, 0);  // not setsid: a new session would escape the scheduling priority of the owner's
  keep_only(socket);
  set_inherited_limits(launch.limits.memory_bytes);
  const Refusal refusal = enter(*launch.enclosure);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  std::optional<Warden> warden;
  if (refusal) {
    refuse_to_run(scratch, Ending::not_isolated, refusal);
  } else {
    warden.emplace(launch, scratch);
  }
  std::array<char, max_input_bytes> input{};
  for (ssize_t size = 0; (size = recv(owner_socket, input.data(), input.size(), 0)) > 0;) {
    if (warden) warden->run(std::span(input).first(static_cast<std::size_t>(size)));
    const std::size_t used = std::min<std::uint64_t>(scratch.output_bytes, max_output_bytes);
    if (send(owner_socket, &scratch, offsetof(Reply, output) + used, MSG_NOSIGNAL) < 0) break;
  }
  quit(0);
}

}  // namespace inarow::contest
