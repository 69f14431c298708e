#include "support/stored_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "inarow/errors.hpp"
#include "support/concat.hpp"

namespace inarow::support {
namespace {

static_assert(std::endian::native == std::endian::little);

using Magic = std::array<char, 8>;
constexpr Magic stored_magic{'i', 'n', 'a', 'r', 'o', 'w', '\r', '\n'};
constexpr std::size_t write_buffer_bytes = std::size_t{256} << 10U;
constexpr std::size_t verified_between_polls = std::size_t{8} << 20U;

struct FileHeader {
  Magic magic = stored_magic;
  std::uint32_t version = 0;
  std::uint32_t reserved = 0;
  std::array<char, 48> kind{};
};

struct FileTrailer {
  std::uint64_t payload_bytes = 0;
  std::uint64_t checksum = 0;
};

template <class T>
std::span<const std::byte> bytes_of(const T& value) {
  return std::as_bytes(std::span(&value, 1));
}

[[noreturn]] void fail_to(std::string_view action, const std::filesystem::path& path, int error = errno) {
  throw StorageError(
      concat("cannot ", action, ' ', path.native(), ": ", std::generic_category().message(error)));
}

class ClosedAtExit {
 public:
  explicit ClosedAtExit(int descriptor) : descriptor_(descriptor) {}
  ~ClosedAtExit() {
    if (descriptor_ >= 0) close(descriptor_);
  }
  ClosedAtExit(const ClosedAtExit&) = delete;
  ClosedAtExit& operator=(const ClosedAtExit&) = delete;

  [[nodiscard]] int get() const { return descriptor_; }

 private:
  int descriptor_;
};

std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// `create` makes a file of the name it is given, or sets errno.
std::filesystem::path claim_name_beside(const std::filesystem::path& path,
                                        const std::function<bool(const char*)>& create) {
  for (int attempt = 0;; ++attempt) {
    std::filesystem::path name = folder_of(path) / concat(".inarow-", getpid(), '-', attempt, ".part");
    if (create(name.c_str())) return name;
    if (errno != EEXIST) fail_to("write", path);
  }
}

std::uint64_t checksum_in_pieces(std::span<const std::byte> bytes, const std::function<void()>& poll) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  while (!bytes.empty()) {
    if (poll) poll();
    const std::size_t piece = std::min(bytes.size(), verified_between_polls);
    XXH3_64bits_update(&state, bytes.data(), piece);
    bytes = bytes.subspan(piece);
  }
  return XXH3_64bits_digest(&state);
}

}  // namespace

std::uint64_t checksum(std::span<const std::byte> bytes) noexcept { return checksum_in_pieces(bytes, {}); }

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)) {
  if (!path_.has_filename())
    throw StorageError(concat("cannot write '", path_.native(), "': it names no file"));
  // A rename would replace a link, a device or a pipe instead of writing to it.
  std::error_code absent;
  if (const auto status = std::filesystem::status(path_, absent); std::filesystem::exists(status)) {
    if (!std::filesystem::is_regular_file(status)) {
      throw StorageError(concat("cannot write ", path_.native(), ": it is not a regular file"));
    }
    if (std::filesystem::is_symlink(path_)) path_ = std::filesystem::canonical(path_);
  }
  // A file without a name leaves nothing behind even when the process is killed. Naming it needs /proc.
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = open(folder_of(path_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  }
  if (descriptor_ >= 0) return;
  temporary_ = claim_name_beside(path_, [&](const char* name) {
    return (descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) >= 0;
  });
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::span<const std::byte> bytes) {
  if (buffer_.size() + bytes.size() > write_buffer_bytes) {
    write_through(buffer_);
    buffer_.clear();
  }
  if (bytes.size() > write_buffer_bytes) {
    write_through(bytes);
  } else {
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
  }
}

void AtomicFile::write_through(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to("write", path_);
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void AtomicFile::commit() {
  write_through(buffer_);
  if (fsync(descriptor_) != 0) fail_to("write", path_);
  if (temporary_.empty()) {
    const std::string nameless = concat("/proc/self/fd/", descriptor_);
    temporary_ = claim_name_beside(path_, [&](const char* name) {
      return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    });
  }
  if (close(std::exchange(descriptor_, -1)) != 0 || rename(temporary_.c_str(), path_.c_str()) != 0) {
    fail_to("write", path_);
  }
  temporary_.clear();
  // The new name survives a power cut once its folder is saved. Not every file system can do that.
  const ClosedAtExit folder(open(folder_of(path_).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.get() >= 0) fsync(folder.get());
}

struct StoredFileWriter::Hasher {
  XXH3_state_t state{};
};

StoredFileWriter::StoredFileWriter(std::filesystem::path path, FileKind kind)
    : file_(std::move(path)), hasher_(std::make_unique<Hasher>()) {
  XXH3_64bits_reset(&hasher_->state);
  FileHeader header{.version = kind.version};
  kind.name.copy(header.kind.data(), header.kind.size());
  write_bytes(bytes_of(header));
}

StoredFileWriter::~StoredFileWriter() = default;

void StoredFileWriter::write_bytes(std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  XXH3_64bits_update(&hasher_->state, bytes.data(), bytes.size());
  file_.write(bytes);
  written_ += bytes.size();
}

void StoredFileWriter::pad_to(std::size_t alignment) {
  while (written_ % alignment != 0) write_bytes(bytes_of(std::byte{}));
}

void StoredFileWriter::write_string(std::string_view text) {
  write(std::uint64_t{text.size()});
  write_array(std::span(text));
}

void StoredFileWriter::commit() {
  write_bytes(bytes_of(std::uint64_t{written_ - sizeof(FileHeader)}));
  file_.write(bytes_of(std::uint64_t{XXH3_64bits_digest(&hasher_->state)}));
  file_.commit();
}

StoredFile::StoredFile(std::filesystem::path path, FileKind kind, const std::function<void()>& poll)
    : path_(std::move(path)) {
  const ClosedAtExit file(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) fail_to("read", path_);
  if (!S_ISREG(status.st_mode)) refuse("it is not a regular file");
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size == 0) refuse("the file is empty");
  void* const mapped = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.get(), 0);
  if (mapped == MAP_FAILED && errno == ENOMEM) {
    throw LimitError(Limit::memory, concat("the system refused the memory to read ", path_.native()));
  }
  if (mapped == MAP_FAILED) fail_to("read", path_);
  mapping_.reset(static_cast<const std::byte*>(mapped),
                 [mapped, size](const std::byte*) { munmap(mapped, size); });
  const std::span bytes(mapping_.get(), size);

  FileHeader header;
  FileTrailer trailer;
  std::memcpy(static_cast<void*>(&header), bytes.data(), std::min(size, sizeof header));
  if (header.magic != stored_magic) refuse(concat("it is not an inarow ", kind.name));
  if (size < sizeof header + sizeof trailer) refuse("the file is cut short");
  std::memcpy(static_cast<void*>(&trailer), bytes.last(sizeof trailer).data(), sizeof trailer);
  payload_ = bytes.subspan(sizeof header, size - sizeof header - sizeof trailer);
  if (trailer.payload_bytes != payload_.size())
    refuse("the file is cut short or damaged: its length is wrong");
  if (trailer.checksum != checksum_in_pieces(bytes.first(size - sizeof trailer.checksum), poll)) {
    refuse("the file is damaged: its checksum is wrong");
  }
  const std::string_view found(header.kind.data(), strnlen(header.kind.data(), header.kind.size()));
  if (found != kind.name) refuse(concat("it is an inarow ", found, ", not an inarow ", kind.name));
  version_ = header.version;
  if (version_ > kind.version) {
    refuse(concat("its format version ", version_, " needs a newer inarow; this one reads up to ",
                  kind.version));
  }
}

const void* StoredFile::take(std::uint64_t count, std::size_t item_bytes, std::size_t alignment) {
  const std::size_t start = (offset_ + alignment - 1) / alignment * alignment;
  if (start > payload_.size() || count > (payload_.size() - start) / item_bytes) {
    refuse("the file is damaged: its contents end early");
  }
  offset_ = start + (count * item_bytes);
  return payload_.data() + start;
}

std::string_view StoredFile::read_string() {
  const std::span<const char> characters = read_array<char>(read<std::uint64_t>());
  return {characters.data(), characters.size()};
}

void StoredFile::expect_end() const {
  if (offset_ != payload_.size()) refuse("the file is damaged: its contents run on past their end");
}

void StoredFile::refuse(std::string_view cause) const {
  throw StorageError(concat(path_.native(), ": ", cause));
}

FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0 && errno == ENOENT)
    descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail_to("lock", path);
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int error = errno;
  close(descriptor_);
  if (error == EWOULDBLOCK) throw StorageError(concat(path.native(), " is in use by another run"));
  fail_to("lock", path, error);
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace inarow::support
