#include "contest/process/isolation/referee.hpp"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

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
  if (signals ? may_signal(static_cast<pid_t>(call.data.args[0])) : may_fork()) {
    answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else {
    answer.error = signals ? -EPERM : -EAGAIN;
  }
  ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &answer);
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
