#include "contest/process/isolation/call_filter.hpp"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>
#include <initializer_list>
#include <utility>

#include "contest/process/isolation/referee.hpp"

namespace inarow::contest {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t own_architecture = AUDIT_ARCH_X86_64;
#elif defined(__AARCH64EL__)
constexpr std::uint32_t own_architecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t own_architecture = 0;
#endif

// Calls since Linux 5.1 are said not to exist, and every library has an older way. So no future call can
// open a gap, and io_uring, which would pass the filter by, is closed too.
constexpr std::uint32_t first_new_call = 424;

constexpr std::uint32_t fails_with(int error) {
  return SECCOMP_RET_ERRNO | static_cast<std::uint32_t>(error);
}

// A test of the low half of one argument.
struct ArgumentTest {
  unsigned index = 0;
  std::uint32_t value = 0;
  std::uint32_t mask = ~0U;
};

// The first rule that fits a call decides it. Between rules, the register holds the call's number.
class FilterWriter {
 public:
  FilterWriter() {
    load(offsetof(seccomp_data, arch));
    skip(BPF_JEQ, own_architecture, 1, 0);
    decide(SECCOMP_RET_KILL_PROCESS);
    load(offsetof(seccomp_data, nr));
    skip(BPF_JGE, first_new_call, 0, 1);
    decide(fails_with(ENOSYS));
  }

  void always(std::initializer_list<std::uint32_t> calls, std::uint32_t action = fails_with(EPERM)) {
    for (const std::uint32_t call : calls) {
      skip(BPF_JEQ, call, 0, 1);
      decide(action);
    }
  }
  void when(std::uint32_t call, ArgumentTest test, std::uint32_t action = fails_with(EPERM)) {
    conditional(call, test, true, action);
  }
  void unless(std::uint32_t call, ArgumentTest test) { conditional(call, test, false, fails_with(EPERM)); }

  CallFilter finish() {
    decide(SECCOMP_RET_ALLOW);
    return own_architecture == 0 ? CallFilter() : std::move(code_);
  }

 private:
  void conditional(std::uint32_t call, ArgumentTest test, bool if_equal, std::uint32_t action) {
    skip(BPF_JEQ, call, 0, 5);
    load(offsetof(seccomp_data, args) + test.index * sizeof(std::uint64_t));
    code_.push_back({BPF_ALU | BPF_AND | BPF_K, 0, 0, test.mask});
    skip(BPF_JEQ, test.value, if_equal ? 0 : 1, if_equal ? 1 : 0);
    decide(action);
    load(offsetof(seccomp_data, nr));
  }
  void load(std::size_t offset) {
    code_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)});
  }
  void skip(std::uint16_t comparison, std::uint32_t value, std::uint8_t if_true, std::uint8_t if_false) {
    code_.push_back({static_cast<std::uint16_t>(BPF_JMP | comparison), if_true, if_false, value});
  }
  void decide(std::uint32_t action) { code_.push_back({BPF_RET | BPF_K, 0, 0, action}); }

  CallFilter code_;
};

void forbid_reaching_out(FilterWriter& filter) {
  // Sockets, local ones too. A connected pair of streams can reach nothing else.
  filter.always({SYS_socket, SYS_connect, SYS_bind, SYS_sendmsg, SYS_sendmmsg});
  filter.unless(SYS_socketpair, {1, SOCK_STREAM, 0xF});
  // Other processes.
  filter.always({SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp, SYS_perf_event_open,
                 SYS_setpriority, SYS_ioprio_set, SYS_migrate_pages, SYS_move_pages});
  for (const std::uint32_t call : {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler,
                                   SYS_sched_setparam, SYS_sched_setattr}) {
    filter.unless(call, {0, 0});
  }
  // These two would have the kernel send the signal.
  for (const std::uint32_t command : {F_SETOWN, F_SETOWN_EX}) filter.when(SYS_fcntl, {1, command});
  // What would outlast a case.
  filter.always({SYS_shmget,       SYS_shmat,       SYS_shmctl,    SYS_semget,    SYS_semop,
                 SYS_semtimedop,   SYS_semctl,      SYS_msgget,    SYS_msgsnd,    SYS_msgrcv,
                 SYS_msgctl,       SYS_mq_open,     SYS_mq_unlink, SYS_add_key,   SYS_request_key,
                 SYS_keyctl,       SYS_setxattr,    SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr,
                 SYS_lremovexattr, SYS_fremovexattr});
  // New privileges, and the parts of the kernel that no solution needs.
  filter.unless(SYS_clone, {0, 0, CLONE_NEWUSER});
  filter.always({SYS_unshare, SYS_setns, SYS_bpf, SYS_userfaultfd, SYS_syslog, SYS_open_by_handle_at,
                 SYS_inotify_add_watch, SYS_fanotify_init});
  // The last three are the referee's. They need a listener, and beside the referee's there can be no other.
  for (const std::uint32_t request :
       std::initializer_list<std::uint32_t>{FIONREAD, FIONBIO, FIOCLEX, FIONCLEX, SECCOMP_IOCTL_NOTIF_RECV,
                                            SECCOMP_IOCTL_NOTIF_SEND, add_descriptor_request}) {
    filter.when(SYS_ioctl, {1, request}, SECCOMP_RET_ALLOW);
  }
  filter.always({SYS_ioctl}, fails_with(ENOTTY));
  // Ways to take room where the warden cannot see it.
  filter.always({SYS_fallocate}, fails_with(EOPNOTSUPP));
  filter.when(SYS_prctl, {0, PR_SET_DUMPABLE});
}

// What a read-only mount prevents, and Landlock or its first versions do not.
void forbid_changing_files(FilterWriter& filter) {
  filter.when(SYS_utimensat, {1, 0}, fails_with(0));  // `touch` may think that it did
  filter.always({SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate});
  constexpr std::uint32_t emptying = O_ACCMODE | O_TRUNC;
  for (const std::uint32_t flags : {O_RDONLY | O_TRUNC, O_ACCMODE | O_TRUNC}) {
    filter.when(SYS_openat, {2, flags, emptying});
#ifdef SYS_open
    filter.when(SYS_open, {1, flags, emptying});
#endif
  }
  // With no chmod, the warden could neither measure nor remove a folder that is closed to its owner.
  filter.unless(SYS_umask, {0, 0, S_IRWXU});
  filter.unless(SYS_mkdirat, {2, S_IRWXU, S_IRWXU});
#ifdef SYS_open
  filter.unless(SYS_mkdir, {1, S_IRWXU, S_IRWXU});
  filter.always({SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat});
#endif
}

}  // namespace

CallFilter forbidden_calls(Isolation isolation) {
  FilterWriter filter;
  forbid_reaching_out(filter);
  if (isolation == Isolation::landlock) forbid_changing_files(filter);
  return filter.finish();
}

CallFilter referred_calls(Isolation isolation) {
  FilterWriter filter;
  // With O_EXCL such a file can never get a name, so the folder that it was asked in makes no difference.
  constexpr std::uint32_t nameless = O_TMPFILE | O_EXCL;
  filter.when(SYS_openat, {2, nameless, nameless}, SECCOMP_RET_USER_NOTIF);
  if (isolation != Isolation::landlock) return filter.finish();
  filter.always({SYS_setsid, SYS_setpgid});
  filter.always({SYS_clone, SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo},
                SECCOMP_RET_USER_NOTIF);
#ifdef SYS_fork
  filter.always({SYS_fork, SYS_vfork}, SECCOMP_RET_USER_NOTIF);
#endif
  return filter.finish();
}

int install_filter(const CallFilter& filter, bool with_listener) noexcept {
  const sock_fprog program{static_cast<unsigned short>(filter.size()),
                           const_cast<sock_filter*>(filter.data())};
  // Older kernels would turn speculation off, and a program would run slower than on a judge.
  const unsigned long flags =
      SECCOMP_FILTER_FLAG_SPEC_ALLOW | (with_listener ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
}

}  // namespace inarow::contest
