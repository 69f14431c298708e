// stopwatch REPORT COMMAND...: runs the command, then writes its status, wall and CPU seconds and peak
// bytes to REPORT. A child's peak starts at its parent's size, so a script cannot measure a small program.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>

namespace {

double now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

double seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const double start = now();
  pid_t child = 0;
  int status = 0;
  rusage usage{};
  if (posix_spawnp(&child, argv[2], nullptr, nullptr, argv + 2, environ) != 0) return 1;
  if (wait4(child, &status, 0, &usage) != child) return 1;
  const double wall = now() - start;

  std::FILE* const report = std::fopen(argv[1], "we");
  if (report == nullptr) return 1;
  const int written =
      std::fprintf(report, "%d %.9f %.6f %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                   wall, seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss * 1024);
  return std::fclose(report) == 0 && written > 0 ? 0 : 1;
}
