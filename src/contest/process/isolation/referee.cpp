#include "contest/process/isolation/referee.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "contest/process/descendants.hpp"
#include "contest/process/isolation/enclosure.hpp"

namespace inarow::contest {

// Only numbers are judged. What an argument points to could change before the kernel reads it.
void Referee::decide() noexcept {
  seccomp_notif call{};
  if (ioctl(listener_, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  const int number = call.data.nr;
  const bool signals = number == SYS_kill || number == SYS_tkill || number == SYS_tgkill ||
                       number == SYS_rt_sigqueueinfo || number == SYS_rt_tgsigqueueinfo;
  seccomp_notif_resp answer{};
  answer.id = call.id;
  if (number == SYS_openat) {
    const int result = give_nameless_file(call.id, static_cast<int>(call.data.args[2]));
    answer.val = std::max(result, 0);
    answer.error = std::min(result, 0);
  } else if (signals ? may_signal(static_cast<pid_t>(call.data.args[0])) : may_fork()) {
    answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else {
    answer.error = signals ? -EPERM : -EAGAIN;
  }
  ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

// It lies in the case's folder, and counts towards that folder's limit. Not every file system has O_TMPFILE.
int Referee::give_nameless_file(std::uint64_t call, int flags) const {
  constexpr const char* name = ".tmpfile";
  const int file =
      openat(folder_, name, (flags & (O_ACCMODE | O_APPEND)) | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return -errno;
  unlinkat(folder_, name, 0);
  const struct {
    std::uint64_t call;
    std::int32_t options, ours, theirs, flags;
  } request{call, 0, file, 0, flags & O_CLOEXEC};
  const int given = ioctl(listener_, add_descriptor_request, &request);
  const int result = given < 0 ? -errno : given;
  close(file);
  return result;
}

bool Referee::may_fork() {
  if (tasks_ >= max_tasks) tasks_ = measure_descendants(program_).tasks;
  if (tasks_ >= max_tasks) return false;
  ++tasks_;
  return true;
}

bool Referee::may_signal(pid_t target) const {
  return target > 0 ? getpgid(target) == program_ : target == 0 || target == -program_;
}

}  // namespace inarow::contest
