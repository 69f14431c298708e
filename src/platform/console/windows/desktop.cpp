#include "platform/console/desktop.hpp"

#include "platform/console/windows/waiting.hpp"

// It needs windows.h.
#include <shellapi.h>

namespace inarow::platform {

// A shell shares its console with what it runs, and a program that runs this one redirects its output.
bool was_double_clicked() {
  DWORD first = 0;
  return GetConsoleProcessList(&first, 1) == 1 && is_console(GetStdHandle(STD_OUTPUT_HANDLE));
}

bool open_in_browser(const std::string& address) {
  const HINSTANCE result =
      ShellExecuteW(nullptr, L"open", utf16_of(address).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<std::intptr_t>(result) > 32;  // Lower values are its errors.
}

}  // namespace inarow::platform
