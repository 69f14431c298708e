// Windows's own header, and what its callers here share.
#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <string>
#include <string_view>
#include <system_error>

#include "platform/file.hpp"

namespace inarow::platform {

/// What is not valid becomes U+FFFD.
[[nodiscard]] std::wstring utf16_of(std::string_view utf8);
[[nodiscard]] std::string utf8_of(std::wstring_view utf16);

/// As POSIX's code where there is one, so that a message reads the same on every system.
[[nodiscard]] std::error_code error_of(DWORD code = GetLastError());

[[nodiscard]] inline HANDLE handle_of(Descriptor descriptor) { return reinterpret_cast<HANDLE>(descriptor); }

/// Opens a file as POSIX does: others may still write, rename and remove it. -1 if it cannot.
[[nodiscard]] Descriptor open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition,
                                     DWORD flags = FILE_ATTRIBUTE_NORMAL);

/// Repeats `attempt` for a moment while it is denied. A virus scanner holds a new file briefly, and a
/// removed file blocks its name until its last handle is closed.
template <class Attempt>
bool with_patience(const Attempt& attempt) {
  for (int tries = 1; !attempt(); ++tries) {
    const DWORD error = GetLastError();
    if (tries == 40 || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)) return false;
    Sleep(10);
  }
  return true;
}

}  // namespace inarow::platform
