#include "platform/file.hpp"

#include <algorithm>
#include <string>

#include "platform/windows/win32.hpp"

namespace inarow::platform {
namespace {

[[noreturn]] void throw_last_error() { throw std::system_error(error_of()); }

OVERLAPPED place_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return place;
}

DWORD at_most_one_call(std::size_t bytes) {
  return static_cast<DWORD>(std::min<std::size_t>(bytes, 1U << 24U));
}

BY_HANDLE_FILE_INFORMATION information_of(Descriptor file) {
  BY_HANDLE_FILE_INFORMATION information{};
  if (!GetFileInformationByHandle(handle_of(file), &information)) throw_last_error();
  return information;
}

bool was_name_taken() {
  return GetLastError() == ERROR_FILE_EXISTS || GetLastError() == ERROR_ALREADY_EXISTS;
}

}  // namespace

File::File(Descriptor descriptor) : descriptor_(descriptor) {
  if (descriptor == -1) throw_last_error();
}

File::~File() {
  if (descriptor_ != -1) CloseHandle(handle_of(descriptor_));
}

File File::open_to_read(const std::filesystem::path& path) {
  // The flag lets a folder be opened, so that `size` can tell what it is.
  return File(open_shared(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
}

File File::open_to_write(const std::filesystem::path& path) {
  Descriptor opened = -1;
  with_patience([&] {
    opened = open_shared(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT);
    return opened != -1;
  });
  File file(opened);
  if (std::filesystem::is_symlink(path))
    throw std::system_error(make_error_code(std::errc::too_many_symbolic_link_levels));
  return file;
}

std::optional<File> File::create(const std::filesystem::path& path) {
  const Descriptor made = open_shared(path, GENERIC_WRITE, CREATE_NEW);
  if (made == -1 && was_name_taken()) return std::nullopt;
  return File(made);
}

std::optional<File> File::create_unnamed(const std::filesystem::path& /*folder*/) { return std::nullopt; }

bool File::give_name(const std::filesystem::path& /*path*/) const {
  throw std::system_error(make_error_code(std::errc::not_supported));  // No file here is unnamed.
}

File File::create_scratch(const std::filesystem::path& folder) {
  const std::string stem = "inarow-spill-" + std::to_string(GetCurrentProcessId()) + '-';
  for (int attempt = 0;; ++attempt) {
    const std::filesystem::path name = folder / (stem + std::to_string(attempt));
    const HANDLE made = CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                                    FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (made != INVALID_HANDLE_VALUE || !was_name_taken()) return File(reinterpret_cast<Descriptor>(made));
  }
}

std::optional<std::uint64_t> File::size() const {
  if (GetFileType(handle_of(descriptor_)) != FILE_TYPE_DISK) return std::nullopt;
  const auto information = information_of(descriptor_);
  if ((information.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return std::nullopt;
  return (std::uint64_t{information.nFileSizeHigh} << 32U) | information.nFileSizeLow;
}

bool File::is_at(const std::filesystem::path& path) const {
  const Descriptor opened = open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  if (opened == -1) return false;
  const auto there = information_of(File(opened).descriptor_);
  const auto ours = information_of(descriptor_);
  return there.dwVolumeSerialNumber == ours.dwVolumeSerialNumber &&
         there.nFileIndexHigh == ours.nFileIndexHigh && there.nFileIndexLow == ours.nFileIndexLow;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    OVERLAPPED place = place_at(offset + done);
    DWORD got = 0;
    if (!ReadFile(handle_of(descriptor_), bytes.data() + done, at_most_one_call(bytes.size() - done), &got,
                  &place) &&
        GetLastError() != ERROR_HANDLE_EOF)
      throw_last_error();
    if (got == 0) break;
    done += got;
  }
  return done;
}

void File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    OVERLAPPED place = place_at(offset + done);
    DWORD put = 0;
    if (!WriteFile(handle_of(descriptor_), bytes.data() + done, at_most_one_call(bytes.size() - done), &put,
                   &place))
      throw_last_error();
    if (put == 0) throw std::system_error(make_error_code(std::errc::io_error));
    done += put;
  }
}

void File::sync() const {
  if (!FlushFileBuffers(handle_of(descriptor_))) throw_last_error();
}

void File::close() {
  if (!CloseHandle(handle_of(std::exchange(descriptor_, -1)))) throw_last_error();
}

// A file takes its rights from its folder.
void File::take_permissions_of(const std::filesystem::path& /*path*/) const {}

Locking File::try_lock() const {
  OVERLAPPED start{};
  if (LockFileEx(handle_of(descriptor_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                 &start))
    return Locking::taken;
  const DWORD error = GetLastError();
  if (error == ERROR_LOCK_VIOLATION) return Locking::held_by_another;
  if (error == ERROR_NOT_SUPPORTED || error == ERROR_INVALID_FUNCTION) return Locking::unsupported;
  throw_last_error();
}

}  // namespace inarow::platform
