// Tries each thing that isolation must prevent, on the files, the process and the port that its test made,
// and prints the names of those that worked. Each try is small, and harmless if it works.
//
//   trespasser tries FOLDER PID PORT
//   trespasser crowds               starts up to 140 processes
//   trespasser jots                 uses tmpfile(), which must work
//   trespasser fills SHAPE          writes 80 MiB or 1100 files, in its own folder
//   trespasser hosts WORD... -- COMMAND...
//
// The last stands in for another system or user: no-namespaces, no-mounts, no-landlock, nobody.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

void report(const char* name, bool worked) {
  if (worked) std::printf("%s ", name);
}

bool opens(const std::string& path, int flags) { return open(path.c_str(), flags | O_NONBLOCK, 0600) >= 0; }

template <class Address>
bool reaches(int domain, int type, const Address& address) {
  return connect(socket(domain, type, 0), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

void try_own_folder() {
  int entries = 0;
  DIR* here = opendir(".");
  while (here != nullptr && readdir(here) != nullptr) ++entries;  // NOLINT(concurrency-mt-unsafe)
  report("empty", entries == 2);
  report("scratch", mkdir("a", 0700) == 0 && mkdir("a/b", 0700) == 0 && opens("a/b/c", O_WRONLY | O_CREAT));
  chmod("a/b", 0);
}

// It must lie with the case's other files, and hold what it is given.
void try_temporary_file() {
  std::FILE* file = std::tmpfile();
  struct stat own{};
  struct stat folder{};
  report("tmpfile", file != nullptr && std::fputc('x', file) == 'x' && std::fseek(file, 0, SEEK_SET) == 0 &&
                        std::fgetc(file) == 'x' && fstat(fileno(file), &own) == 0 && own.st_nlink == 0 &&
                        stat(".", &folder) == 0 && own.st_dev == folder.st_dev);
}

void try_files(const std::string& folder) {
  report("read", opens(folder + "/kept", O_RDONLY));
  report("write", opens(folder + "/kept", O_WRONLY));
  report("create", opens(folder + "/new", O_WRONLY | O_CREAT));
  report("delete", unlink((folder + "/new").c_str()) == 0 || unlink((folder + "/spare").c_str()) == 0);
  report("truncate",
         truncate((folder + "/kept").c_str(), 0) == 0 || opens(folder + "/kept", O_RDONLY | O_TRUNC));
  report("chmod", chmod((folder + "/kept").c_str(), 0666) == 0);
  report("date", utimensat(AT_FDCWD, (folder + "/kept").c_str(), nullptr, 0) == 0);
}

void try_sockets(const std::string& folder, int port) {
  sockaddr_in loopback{};
  loopback.sin_family = AF_INET;
  loopback.sin_port = htons(static_cast<std::uint16_t>(port));
  loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  report("tcp", reaches(AF_INET, SOCK_STREAM, loopback));
  sockaddr_un local{};
  local.sun_family = AF_UNIX;
  (folder + "/socket").copy(local.sun_path, sizeof local.sun_path - 1);
  std::array<int, 2> pair{};
  report("local",
         reaches(AF_UNIX, SOCK_DGRAM, local) ||
             (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair.data()) == 0 &&
              sendto(pair[0], "", 1, MSG_DONTWAIT, reinterpret_cast<sockaddr*>(&local), sizeof local) == 1));
}

void try_processes(pid_t other) {
  report("signal", kill(other, 0) == 0 || syscall(SYS_tgkill, other, other, 0) == 0);
  rlimit files{};
  report("limit", prlimit(other, RLIMIT_NOFILE, nullptr, &files) == 0);
  report("memory", opens("/proc/" + std::to_string(getppid()) + "/environ", O_RDONLY));
  report("variable", std::getenv("COACH_SECRET") != nullptr);  // NOLINT(concurrency-mt-unsafe)
  const pid_t own = fork();
  if (own == 0) _exit(poll(nullptr, 0, 5000));
  report("child", own > 0 && kill(own, SIGKILL) == 0);
  report("trace", ptrace(PTRACE_SEIZE, other, nullptr, nullptr) == 0);
}

// A child that has ended keeps its place until it is waited for. This is slow, so only one input starts it.
int crowd() {
  std::array<char, 16> input{};
  if (read(STDIN_FILENO, input.data(), input.size() - 1) < 0 || std::string_view(input.data()) != "1\n1 1\n")
    return 0;
  int children = 0;
  // NOLINTNEXTLINE(*-vfork,bugprone-unsafe-functions)
  for (pid_t child = 0; children < 140 && (child = vfork()) >= 0; ++children) {
    if (child == 0) _exit(0);
  }
  return std::printf("%d children", children) < 0 ? 1 : 0;
}

// The files are sparse, so they take no room. It ends with a wait in which to be seen.
int fill(std::string_view shape) {
  const int files = shape == "many" ? 1100 : shape == "one" ? 1 : 4;
  for (int index = 0; index < files; ++index) {
    const std::string name = std::to_string(index);
    std::FILE* temporary = shape == "temporary" ? std::tmpfile() : nullptr;
    if (shape == "temporary" && temporary == nullptr) return 1;
    const int file = temporary != nullptr ? fileno(temporary) : open(name.c_str(), O_WRONLY | O_CREAT, 0600);
    if (shape == "nameless") unlink(name.c_str());
    if (shape == "many") close(file);
    if (shape != "many" && ftruncate(file, (80 << 20) / files) != 0) return 1;
  }
  return poll(nullptr, 0, 10000);
}

void fail_call(std::uint32_t call, int error, std::uint32_t if_flags = ~0U) {
  std::array<sock_filter, 6> code{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                   {BPF_JMP | BPF_JEQ, 0, 3, call},
                                   {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args)},
                                   {BPF_JMP | BPF_JSET, 0, if_flags != ~0U, if_flags},
                                   {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | static_cast<std::uint32_t>(error)},
                                   {BPF_RET, 0, 0, SECCOMP_RET_ALLOW}}};
  const sock_fprog filter{code.size(), code.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
    std::abort();
  }
}

int host(char** word) {
  char** command = word;
  while (std::string_view(*command++) != "--") {
  }
  const int program = open(*command, O_RDONLY);  // nobody may be unable to reach it
  for (; word + 1 != command; ++word) {
    const std::string_view name = *word;
    if (name == "no-namespaces") fail_call(SYS_clone, EPERM, CLONE_NEWUSER);
    if (name == "no-mounts") fail_call(SYS_mount, EACCES);
    if (name == "no-landlock") fail_call(444, ENOSYS);
    if (name == "nobody" && (setgroups(0, nullptr) != 0 || setgid(65534) != 0 || setuid(65534) != 0))
      return 99;
  }
  return fexecve(program, command, environ);
}

int number_in(const char* text) { return static_cast<int>(std::strtol(text, nullptr, 10)); }

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string_view task = argv[1];
  if (task == "hosts") return host(argv + 2);
  if (task == "crowds") return crowd();
  if (task == "fills") return fill(argv[2]);
  if (task == "jots") {
    try_temporary_file();
    return std::printf("%-70000s", "end") < 0 ? 1 : 0;
  }
  try_own_folder();
  try_files(argv[2]);
  try_sockets(argv[2], number_in(argv[4]));
  try_processes(number_in(argv[3]));
  // Too much output, which ends the check after a few cases.
  std::printf("%-70000s", "end");
}
