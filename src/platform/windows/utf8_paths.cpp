// A path's narrow form is UTF-8 on every system. libc++ would use the process's code page, which a library
// cannot choose, and throw for a name outside it. cmake/Toolchain.cmake points its two conversions here.
#include <filesystem>

#include "platform/windows/win32.hpp"

#ifdef _LIBCPP_VERSION

// Each returns the size of the result, and writes it too if there is room.
std::size_t std::filesystem::inarow_wide_to_utf8(const std::wstring& text, char* result, std::size_t room) {
  const std::string narrow = inarow::platform::utf8_of(text);
  if (room != 0) narrow.copy(result, room);
  return narrow.size();
}

std::size_t std::filesystem::inarow_utf8_to_wide(const std::string& text, wchar_t* result, std::size_t room) {
  const std::wstring wide = inarow::platform::utf16_of(text);
  if (room != 0) wide.copy(result, room);
  return wide.size();
}

#endif
