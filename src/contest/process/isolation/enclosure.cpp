#include "contest/process/isolation/enclosure.hpp"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "contest/process/isolation/call_filter.hpp"

namespace inarow::contest {
namespace {

// Root that has become nobody keeps its right to pass the files' modes, and hands it to its programs.
bool drop_capabilities(bool keep_file_access) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  const std::uint32_t kept = keep_file_access ? 1U << CAP_DAC_OVERRIDE : 0;
  std::array<__user_cap_data_struct, 2> sets{{{kept, kept, kept}, {}}};
  return syscall(SYS_capset, &header, sets.data()) == 0 &&
         (!keep_file_access || prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0) == 0);
}

}  // namespace

Refusal enter(const Enclosure& enclosure) noexcept {
  if (enclosure.isolation == Isolation::none) return {};
  const uid_t user = geteuid();
  const bool has_namespaces = enclosure.isolation == Isolation::namespaces;
  if (const Refusal refusal = has_namespaces ? enter_namespaces(enclosure) : Refusal{}) return refusal;
  // The warden's memory is a copy of its owner's, with the answers and the environment in it.
  if (!drop_capabilities(geteuid() != user) || prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) != 0 ||
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
    return refused("giving up privileges");
  }
  // Beside namespaces it adds one thing: a named pipe can be written even on a read-only mount.
  if (const Refusal refusal = enter_landlock(enclosure); refusal && !has_namespaces) return refusal;
  // One byte more, so that a file which was cut short is seen to be too large.
  if (rlimit size{}; getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_max > enclosure.folder_bytes) {
    size.rlim_cur = size.rlim_max = enclosure.folder_bytes + 1;
    if (setrlimit(RLIMIT_FSIZE, &size) != 0) return refused("limiting files");
  }
  return install_filter(enclosure.filter, false) == 0 ? Refusal{} : refused("seccomp");
}

}  // namespace inarow::contest
