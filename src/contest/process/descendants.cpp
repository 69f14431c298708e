#include "contest/process/descendants.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <cstddef>
#include <string_view>

#include "contest/process/listing.hpp"

namespace inarow::contest {
namespace {

std::int64_t leading_number(std::string_view text) {
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::array<char, 32> path_below(pid_t id, std::string_view suffix) {
  std::array<char, 32> path{};
  std::ranges::copy(suffix, std::to_chars(path.data(), path.data() + 16, id).ptr);
  return path;
}

// Calls visit(descriptor of the folder, id) for every process in /proc, or for every thread in the
// task folder of one.
template <class Visit>
void for_each_id(int parent, const char* folder, const Visit& visit) {
  const int proc = openat(parent, folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (proc < 0) return;
  for_each_entry(proc, [&](const char* name) {
    if (const auto id = static_cast<pid_t>(leading_number(name)); id > 0) visit(proc, id);
    return true;
  });
  close(proc);
}

bool is_child(pid_t id) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(id), &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

constexpr std::int64_t forked_without_exec = 0x40;  // the kernel's PF_FORKNOEXEC

struct ProcessStatus {
  pid_t parent = 0;
  bool is_copy = false;  // It still runs its parent's program.
  Usage usage{};
};

// The fields are numbered as in proc_pid_stat(5). A process that has gone reads as zeros.
ProcessStatus status_of(int proc, pid_t id) {
  const int file = openat(proc, path_below(id, "/stat").data(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::array<char, 1024> buffer{};
  const ssize_t size = read(file, buffer.data(), buffer.size());
  close(file);
  const std::string_view line(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  ProcessStatus status;
  std::size_t space = line.find(' ', line.rfind(')'));
  for (int field = 3; field <= 24 && space < line.size(); ++field, space = line.find(' ', space + 1)) {
    const std::string_view rest = line.substr(space + 1);
    if (field == 3) {
      status.usage.runnable = rest.starts_with('R') || rest.starts_with('D');
    } else if (field == 4) {
      status.parent = static_cast<pid_t>(leading_number(rest));
    } else if (field == 9) {
      status.is_copy = (leading_number(rest) & forked_without_exec) != 0;
    } else if (field >= 14 && field <= 17) {
      status.usage.processor_time +=
          std::chrono::microseconds(leading_number(rest) * 1'000'000 / sysconf(_SC_CLK_TCK));
    } else if (field == 20) {
      status.usage.tasks = static_cast<unsigned>(leading_number(rest));
    } else if (field == 24) {
      status.usage.resident_bytes = static_cast<std::uint64_t>(leading_number(rest) * sysconf(_SC_PAGESIZE));
    }
  }
  return status;
}

// A child on its way to exec, as for system("pause"), shows its parent's memory as its own. Once it has
// worked for a tick or gone to sleep, that memory may be its own indeed.
Usage usage_of(int proc, pid_t id) {
  auto [parent, is_copy, usage] = status_of(proc, id);
  if (is_copy && usage.runnable && usage.processor_time.count() == 0) usage.resident_bytes = 0;
  return usage;
}

// A process shows the state of its first thread. In Java that only waits for the others, and after
// pthread_exit it has no memory.
void include_threads(int proc, pid_t id, Usage& usage) {
  for_each_id(proc, path_below(id, "/task").data(), [&](int tasks, pid_t thread) {
    const Usage own = status_of(tasks, thread).usage;
    usage.runnable = usage.runnable || own.runnable;
    usage.resident_bytes = std::max(usage.resident_bytes, own.resident_bytes);
  });
}

std::uint64_t nameless_bytes_of(int proc, pid_t id) {
  const int files = openat(proc, path_below(id, "/fd").data(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (files < 0) return 0;
  std::uint64_t bytes = 0;
  for_each_entry(files, [&](const char* name) {
    struct stat file{};
    if (fstatat(files, name, &file, 0) == 0 && file.st_nlink == 0) {
      bytes += static_cast<std::uint64_t>(file.st_size);
    }
    return true;
  });
  close(files);
  return bytes;
}

// Only processes with later ids have their parents looked up, which spares reading all of /proc.
bool belongs_to(pid_t program, int proc, pid_t id) {
  for (;; id = status_of(proc, id).parent) {
    if (id > 0 && (getpgid(id) == program || is_child(id))) return true;
    if (id < program) return false;
  }
}

bool kill_children() {
  bool killed = false;
  for_each_id(AT_FDCWD, "/proc", [&](int /*proc*/, pid_t id) {
    if (!is_child(id)) return;
    kill(-id, SIGKILL);  // the group it may lead, all at once
    killed = kill(id, SIGKILL) == 0 || killed;
  });
  return killed;
}

}  // namespace

Usage measure_descendants(pid_t program) noexcept {
  Usage total;
  for_each_id(AT_FDCWD, "/proc", [&](int proc, pid_t id) {
    if (!belongs_to(program, proc, id)) return;
    Usage usage = usage_of(proc, id);
    if (usage.tasks > 1) include_threads(proc, id, usage);
    total.tasks += usage.tasks;
    total.nameless_bytes += nameless_bytes_of(proc, id);
    total.processor_time += usage.processor_time;
    total.resident_bytes += usage.resident_bytes;
    total.runnable = total.runnable || usage.runnable;
  });
  return total;
}

bool end_descendants() noexcept {
  // The children of each victim become ours, and die in the next round.
  for (bool found = false;; found = true) {
    const pid_t ended = waitpid(-1, nullptr, WNOHANG);
    if (ended < 0) return found;
    if (ended > 0) continue;
    if (!kill_children()) return true;
    waitpid(-1, nullptr, 0);
  }
}

}  // namespace inarow::contest
