// Without namespaces, the kernel would let a program signal any process of its user, and would count its
// processes with theirs. So it asks the warden before each signal and each fork.
// With them or without, the warden makes its temporary files, since tmpfile() heeds no TMPDIR and /tmp is
// shut. Nothing here allocates.
#pragma once

#include <sys/types.h>

#include <cstdint>

namespace inarow::contest {

/// SECCOMP_IOCTL_NOTIF_ADDFD, which the system's headers may be too old to declare.
inline constexpr std::uint32_t add_descriptor_request = 0x40182103;

/// For one case, all of whose processes are in the group that `program` leads.
class Referee {
 public:
  Referee(int listener, pid_t program, int folder)
      : listener_(listener), program_(program), folder_(folder) {}

  /// Answers the call that is waiting.
  void decide() noexcept;

 private:
  /// Returns the caller's new descriptor, or minus an errno.
  [[nodiscard]] int give_nameless_file(std::uint64_t call, int flags) const;
  [[nodiscard]] bool may_fork();
  [[nodiscard]] bool may_signal(pid_t target) const;

  int listener_;
  pid_t program_;
  int folder_;
  unsigned tasks_ = 1;  // as last counted, with those allowed since
};

}  // namespace inarow::contest
