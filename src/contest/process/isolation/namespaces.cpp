// Gives a warden namespaces of its own, as their first process, in a root that holds only what it may see.
#include <fcntl.h>
#include <linux/securebits.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <csignal>
#include <string_view>
#include <utility>

#include "contest/process/case_folder.hpp"
#include "contest/process/isolation/enclosure.hpp"

namespace inarow::contest {
namespace {

constexpr uid_t nobody = 65534;

// Text and numbers, joined without allocating. What does not fit is left off.
class Joined {
 public:
  template <class... Parts>
  explicit Joined(const Parts&... parts) {
    (add(parts), ...);
  }
  [[nodiscard]] const char* text() const { return bytes_.data(); }

 private:
  void add(std::string_view part) { size_ += part.copy(bytes_.data() + size_, PATH_MAX - size_); }
  void add(std::uint64_t number) {
    std::array<char, 24> figures{};
    std::to_chars(figures.data(), figures.data() + figures.size() - 1, number);
    add(figures.data());
  }

  std::array<char, PATH_MAX + 1> bytes_{};
  std::size_t size_ = 0;
};

bool write_setting(pid_t process, const char* name, std::string_view value) {
  const int file =
      open(Joined("/proc/", static_cast<std::uint64_t>(process), "/", name).text(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool written = write(file, value.data(), value.size()) >= 0;
  close(file);
  return written;
}

// Root maps every id that it has, so that it can become nobody. Anyone else may map only their own.
bool map_ids(pid_t process, const char* map, std::uint64_t own) {
  return (geteuid() == 0 &&
          (write_setting(process, map, "0 0 4294967295") || write_setting(process, map, "0 0 65536"))) ||
         write_setting(process, map, Joined(own, " ", own, " 1").text());
}

Refusal fork_into_namespaces() {
  std::array<int, 2> mapped{};
  // /proc lets a process write its child's maps only while that is dumpable.
  if (prctl(PR_SET_DUMPABLE, 1, 0, 0, 0) != 0 || pipe2(mapped.data(), O_CLOEXEC) != 0) return refused("pipe");
  constexpr long kinds = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC;
  const auto child = static_cast<pid_t>(syscall(SYS_clone, kinds | SIGCHLD, 0, 0, 0, 0));
  if (child < 0) return refused("making them");
  if (child == 0) {
    close(mapped[1]);
    if (char go = 0; read(mapped[0], &go, 1) != 1) _exit(1);
    close(mapped[0]);
    return {};
  }
  const bool ready = write_setting(child, "setgroups", "deny") && map_ids(child, "uid_map", geteuid()) &&
                     map_ids(child, "gid_map", getegid()) && write(mapped[1], "", 1) == 1;
  const Refusal refusal = refused("mapping the user");
  close(mapped[1]);
  for (int descriptor = 0; ready && descriptor <= 3; ++descriptor) close(descriptor);
  waitpid(child, nullptr, 0);
  if (ready) _exit(0);
  return refusal;
}

// The place of an absolute path in the new root, which is the current folder. Makes the folders above it.
const char* place_of(const char* path) {
  const std::string_view relative = path + 1;
  for (std::size_t end = relative.find('/'); end < relative.size(); end = relative.find('/', end + 1)) {
    mkdir(Joined(relative.substr(0, end)).text(), 0755);
  }
  return path + 1;
}

// What has gone since the owner looked is left out.
bool show_path(const char* path) {
  struct stat status{};
  if (lstat(path, &status) != 0) return true;
  const char* place = place_of(path);
  if (S_ISLNK(status.st_mode)) {
    std::array<char, PATH_MAX + 1> target{};
    return readlink(path, target.data(), PATH_MAX) > 0 &&
           (symlink(target.data(), place) == 0 || errno == EEXIST);
  }
  if (S_ISDIR(status.st_mode)) {
    mkdir(place, 0755);
  } else {
    mknod(place, S_IFREG | 0644, 0);
  }
  return mount(path, place, nullptr, MS_BIND | MS_REC, nullptr) == 0;
}

// With an empty folder, or else with a device that cannot be opened there.
bool cover_path(const char* path) {
  return mount("tmpfs", path + 1, "tmpfs", 0, nullptr) == 0 ||
         mount("/dev/null", path + 1, nullptr, MS_BIND, nullptr) == 0;
}

// mount_setattr(2), which the C library may be too old to declare. It takes in every mount below `place`.
bool make_read_only(const char* place, bool with_devices) {
  constexpr long mount_setattr_call = 442;
  constexpr unsigned recursive = 0x8000;
  const std::array<std::uint64_t, 4> attributes{MS_RDONLY | MS_NOSUID |
                                                (with_devices ? 0U : unsigned{MS_NODEV})};
  return syscall(mount_setattr_call, AT_FDCWD, place, recursive, attributes.data(), sizeof attributes) == 0;
}

bool furnish_root(const Enclosure& enclosure) {
  const bool whole = enclosure.readable.size() == 1 && enclosure.readable.front() == "/";
  const char* stage = enclosure.stage.c_str();
  if (whole) return mount("/", stage, nullptr, MS_BIND | MS_REC, nullptr) == 0 && chdir(stage) == 0;
  if (mount("tmpfs", stage, "tmpfs", 0, "mode=755") != 0 || chdir(stage) != 0) return false;
  for (const char* device : harmless_devices) mknod(place_of(device), S_IFREG | 0644, 0);
  for (const auto& [name, target] : {std::pair{"dev/fd", "/proc/self/fd"},
                                     {"dev/stdin", "fd/0"},
                                     {"dev/stdout", "fd/1"},
                                     {"dev/stderr", "fd/2"}}) {
    if (symlink(target, name) != 0) return false;
  }
  return mkdir("proc", 0755) == 0 && mkdir(place_of(enclosure.folder.c_str()), 0755) == 0 &&
         std::ranges::all_of(enclosure.readable, show_path, &std::string::c_str) &&
         std::ranges::all_of(enclosure.covered, cover_path, &std::string::c_str);
}

// The tmpfs has room for one entry more than is allowed, so that a program which fills it is seen to.
bool mount_folder(const Enclosure& enclosure) {
  const char* folder = enclosure.folder.c_str();
  if (enclosure.lasting) return mount(folder, folder + 1, nullptr, MS_BIND, nullptr) == 0;
  const Joined options("mode=700,size=", enclosure.folder_bytes + least_entry_bytes,
                       ",nr_inodes=", enclosure.folder_bytes / least_entry_bytes + 2);
  return mount("tmpfs", folder + 1, "tmpfs", MS_NOSUID | MS_NODEV, options.text()) == 0;
}

Refusal change_root(const Enclosure& enclosure) {
  if (mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 || !furnish_root(enclosure)) {
    return refused("mounting");
  }
  if (!make_read_only(".", false)) return refused("mounting read-only");
  for (const char* device : harmless_devices) {
    if (access(device, F_OK) != 0) continue;
    if (mount(device, device + 1, nullptr, MS_BIND, nullptr) != 0 || !make_read_only(device + 1, true)) {
      return refused("mounting /dev");
    }
  }
  if (mount("proc", "proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) != 0) {
    return refused("mounting /proc");
  }
  if (!mount_folder(enclosure)) return refused("mounting the case's folder");
  // The old root lands on top of the new one, from where it is taken off.
  if (syscall(SYS_pivot_root, ".", ".") != 0 || umount2(".", MNT_DETACH) != 0 || chdir("/") != 0) {
    return refused("changing the root");
  }
  return {};
}

// A user namespace counts its own processes, but the kernel exempts the real root. So root becomes nobody
// if it can, and the cap is tried before it is trusted.
Refusal cap_processes() {
  if (geteuid() == 0 && prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP, 0, 0, 0) == 0) {
    syscall(SYS_setresuid, nobody, nobody, nobody);
  }
  rlimit tasks{};
  getrlimit(RLIMIT_NPROC, &tasks);
  tasks = {1, std::min<rlim_t>(tasks.rlim_max, max_tasks + 1)};
  if (setrlimit(RLIMIT_NPROC, &tasks) != 0) return refused("capping processes");
  const long extra = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
  if (extra == 0) _exit(0);
  if (extra > 0) return {"capping processes", EPERM};
  tasks.rlim_cur = tasks.rlim_max;
  return setrlimit(RLIMIT_NPROC, &tasks) == 0 ? Refusal{} : refused("capping processes");
}

}  // namespace

Refusal enter_namespaces(const Enclosure& enclosure) noexcept {
  if (const Refusal refusal = fork_into_namespaces()) return refusal;
  if (const Refusal refusal = change_root(enclosure)) return refusal;
  return cap_processes();
}

}  // namespace inarow::contest
