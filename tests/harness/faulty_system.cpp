// Loaded into the program under test, this stands in for a system that the tests cannot set up.
//
//   FAULT_FLOCK=ERRNO    flock always fails
//   FAULT_ACCEPT=ERRNO   accept fails twice, and says so
//   FAULT_CPUSET=N       the process may use N of 64 cores, and says when it starts a worker
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/sysinfo.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

int setting(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one
  return value == nullptr ? 0 : std::stoi(value);
}

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int fail_with(int error) {
  errno = error;
  return -1;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the headers' names are reserved
extern "C" {

int flock(int file, int operation) noexcept {
  const int error = setting("FAULT_FLOCK");
  return error != 0 ? fail_with(error) : real<int(int, int)>("flock")(file, operation);
}

int accept(int listener, sockaddr* address, socklen_t* size) {
  static int failures = 0;
  const int error = setting("FAULT_ACCEPT");
  if (error == 0 || failures == 2) return accept4(listener, address, size, 0);
  ++failures;
  static_cast<void>(std::fputs("accept failed\n", stderr));
  return fail_with(error);
}

int get_nprocs() noexcept { return setting("FAULT_CPUSET") != 0 ? 64 : real<int()>("get_nprocs")(); }

int sched_getaffinity(pid_t process, std::size_t size, cpu_set_t* set) noexcept {
  const int cores = setting("FAULT_CPUSET");
  if (cores == 0) return real<int(pid_t, std::size_t, cpu_set_t*)>("sched_getaffinity")(process, size, set);
  CPU_ZERO_S(size, set);
  for (int core = 0; core < cores; ++core) CPU_SET_S(core, size, set);
  return 0;
}

// Only platform::Thread sets the size of a stack.
int pthread_attr_setstacksize(pthread_attr_t* attributes, std::size_t bytes) noexcept {
  if (setting("FAULT_CPUSET") != 0) static_cast<void>(std::fputs("worker started\n", stderr));
  return real<int(pthread_attr_t*, std::size_t)>("pthread_attr_setstacksize")(attributes, bytes);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
