#include "platform/folders.hpp"

#include <cstddef>
#include <cstring>
#include <vector>

#include "platform/environment.hpp"
#include "platform/windows/win32.hpp"

namespace inarow::platform {
namespace {

// In one step, even over an open file. Only NTFS and ReFS can.
bool rename_as_posix_does(const std::filesystem::path& from, const std::filesystem::path& to) {
  constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);  // FileRenameInfoEx
  constexpr DWORD replace_even_if_open = 3;
  const std::wstring name = std::filesystem::absolute(to).native();
  std::vector<std::byte> request(sizeof(FILE_RENAME_INFO) + (name.size() * sizeof(wchar_t)));
  const auto name_bytes = static_cast<DWORD>(name.size() * sizeof(wchar_t));
  std::memcpy(request.data(), &replace_even_if_open, sizeof(DWORD));
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileNameLength), &name_bytes, sizeof(DWORD));
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileName), name.data(), name_bytes);
  const Descriptor file = open_shared(from, DELETE | GENERIC_WRITE, OPEN_EXISTING);
  if (file == -1) return false;
  const bool renamed = SetFileInformationByHandle(handle_of(file), rename_with_flags, request.data(),
                                                  static_cast<DWORD>(request.size()));
  if (renamed) FlushFileBuffers(handle_of(file));  // The new name is in the journal, which this writes.
  CloseHandle(handle_of(file));
  return renamed;
}

bool move_over(const std::filesystem::path& from, const std::filesystem::path& to) {
  return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

// Elsewhere an open file cannot be replaced, but it can be renamed. If the run dies between the two steps,
// both files are whole, under these names.
bool move_old_one_aside(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::path aside = to;
  aside += ".inarow-old-" + std::to_string(GetTickCount64());
  if (!MoveFileExW(to.c_str(), aside.c_str(), 0)) return false;
  if (move_over(from, to)) {
    DeleteFileW(aside.c_str());
    return true;
  }
  const DWORD error = GetLastError();
  MoveFileExW(aside.c_str(), to.c_str(), 0);
  SetLastError(error);
  return false;
}

}  // namespace

std::filesystem::path folder_for_large_scratch() {
  const std::string chosen = environment_variable("TMPDIR").value_or("");
  std::error_code ignored;
  return chosen.empty() ? std::filesystem::temp_directory_path(ignored) : std::filesystem::path(chosen);
}

std::optional<std::filesystem::path> folder_for_caches() {
  for (const char* variable : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
    if (std::filesystem::path base = environment_variable(variable).value_or(""); base.is_absolute())
      return base;
  }
  return std::nullopt;
}

bool lives_in_memory(const std::filesystem::path& folder) {
  return GetDriveTypeW(nearest_existing(folder).root_path().c_str()) == DRIVE_RAMDISK;
}

// No attribute of a folder tells this.
bool is_writable(const std::filesystem::path& folder) {
  try {
    static_cast<void>(File::create_scratch(folder));
    return true;
  } catch (const std::system_error&) {
    return false;
  }
}

bool means_no_room(std::error_code error) {
  return error == std::errc::no_space_on_device || error == std::errc::file_too_large;
}

// What is made in a user's profile is that user's alone already.
std::error_code make_private_folders(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return error;
}

void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  const auto replace = [&] {
    return rename_as_posix_does(from, to) || move_over(from, to) ||
           (GetLastError() == ERROR_ACCESS_DENIED && move_old_one_aside(from, to));
  };
  if (!with_patience(replace)) throw std::system_error(error_of());
}

// `replace_file` has written the name through.
std::error_code sync_folder(const std::filesystem::path& /*folder*/) { return {}; }

}  // namespace inarow::platform
