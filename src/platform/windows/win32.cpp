#include "platform/windows/win32.hpp"

namespace inarow::platform {

std::wstring utf16_of(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  const int size = static_cast<int>(utf8.size());
  wide.resize(
      static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size)));
  return wide;
}

std::string utf8_of(std::wstring_view utf16) {
  std::string narrow(3 * utf16.size(), '\0');
  const int size = static_cast<int>(utf16.size());
  narrow.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, utf16.data(), size, narrow.data(), 3 * size, nullptr, nullptr)));
  return narrow;
}

std::error_code error_of(DWORD code) {
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
      return make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
      return make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case ERROR_DISK_QUOTA_EXCEEDED:
      return make_error_code(std::errc::no_space_on_device);
    case ERROR_FILE_TOO_LARGE:
      return make_error_code(std::errc::file_too_large);
    default:
      return {static_cast<int>(code), std::system_category()};
  }
}

Descriptor open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags) {
  constexpr DWORD share = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return reinterpret_cast<Descriptor>(
      CreateFileW(path.c_str(), access, share, nullptr, disposition, flags, nullptr));
}

}  // namespace inarow::platform
