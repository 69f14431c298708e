#include "platform/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

namespace inarow::platform {
namespace {

static_assert(sizeof(off_t) == sizeof(std::uint64_t), "files may pass 2 GiB");

constexpr mode_t as_the_umask_allows = 0666;

[[noreturn]] void throw_errno(int error = errno) { throw std::system_error(error, std::generic_category()); }

struct stat status_of(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) throw_errno();
  return status;
}

}  // namespace

File::File(int descriptor) : descriptor_(descriptor) {
  if (descriptor < 0) throw_errno();
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open_to_read(const std::filesystem::path& path) {
  return File(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

File File::open_to_write(const std::filesystem::path& path) {
  return File(open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, as_the_umask_allows));
}

std::optional<File> File::create(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, as_the_umask_allows);
  if (descriptor < 0 && errno == EEXIST) return std::nullopt;
  return File(descriptor);
}

std::optional<File> File::create_unnamed([[maybe_unused]] const std::filesystem::path& folder) {
#if defined(__linux__) && defined(O_TMPFILE)
  if (access("/proc/self/fd", X_OK) != 0) return std::nullopt;  // Naming it needs that.
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, as_the_umask_allows);
  if (descriptor >= 0) return File(descriptor);
#endif
  return std::nullopt;
}

File File::create_scratch(const std::filesystem::path& folder) {
  std::string name = (folder / "inarow-spill-XXXXXX").string();
  File file(mkostemp(name.data(), O_CLOEXEC));
  unlink(name.c_str());
  return file;
}

std::optional<std::uint64_t> File::size() const {
  const struct stat status = status_of(descriptor_);
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return static_cast<std::uint64_t>(status.st_size);
}

bool File::is_at(const std::filesystem::path& path) const {
  const struct stat ours = status_of(descriptor_);
  struct stat there{};
  return stat(path.c_str(), &there) == 0 && there.st_dev == ours.st_dev && there.st_ino == ours.st_ino;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got =
        pread(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw_errno();
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return done;
}

void File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put =
        pwrite(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (put == 0) throw_errno(EIO);
    if (put < 0 && errno != EINTR) throw_errno();
    if (put > 0) done += static_cast<std::size_t>(put);
  }
}

void File::sync() const {
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves the bytes in the drive's cache. Not every file system has the stronger call.
  if (fcntl(descriptor_, F_FULLFSYNC) == 0) return;
#endif
  if (fsync(descriptor_) != 0) throw_errno();
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) throw_errno();
}

bool File::give_name(const std::filesystem::path& path) const {
  const std::string unnamed = "/proc/self/fd/" + std::to_string(descriptor_);
  if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0) return true;
  if (errno != EEXIST) throw_errno();
  return false;
}

void File::take_permissions_of(const std::filesystem::path& path) const {
  struct stat old{};
  if (stat(path.c_str(), &old) != 0) return;
  const bool same_group = status_of(descriptor_).st_gid == old.st_gid;
  const bool group_kept = fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                          fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0 || same_group;
  // What the old group might do is not for another group.
  const mode_t mode = old.st_mode & (S_IRWXU | (group_kept ? S_IRWXG : 0) | S_IRWXO);
  // A file system without modes, such as FAT, refuses any change and needs none.
  if ((status_of(descriptor_).st_mode & 0777U) != mode && fchmod(descriptor_, mode) != 0) throw_errno();
}

Locking File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return Locking::taken;
  if (errno == EWOULDBLOCK) return Locking::held_by_another;
  // NFS without its lock daemon, Lustre without its flock option, and some of FUSE and 9p.
  for (const int lack : {ENOLCK, ENOSYS, ENOTSUP, EOPNOTSUPP, EINVAL}) {
    if (errno == lack) return Locking::unsupported;
  }
  throw_errno();
}

}  // namespace inarow::platform
