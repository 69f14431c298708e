// Without namespaces, the kernel would let a program signal any process of its user, and would count its
// processes with theirs. So it asks the warden before each signal and each fork. Nothing here allocates.
#pragma once

#include <sys/types.h>

namespace inarow::contest {

/// For one case, all of whose processes are in the group that `program` leads.
class Referee {
 public:
  Referee(int listener, pid_t program) : listener_(listener), program_(program) {}

  /// Answers the call that is waiting.
  void decide() noexcept;

 private:
  [[nodiscard]] bool may_fork();
  [[nodiscard]] bool may_signal(pid_t target) const;

  int listener_;
  pid_t program_;
  unsigned tasks_ = 1;  // as last counted, with those allowed since
};

}  // namespace inarow::contest
