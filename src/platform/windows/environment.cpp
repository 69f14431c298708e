#include "platform/environment.hpp"

#include <array>
#include <cstdlib>

#include "platform/locale.hpp"
#include "platform/windows/win32.hpp"

namespace inarow::platform {

std::optional<std::string> environment_variable(const char* name) {
  const wchar_t* const value = _wgetenv(utf16_of(name).c_str());
  if (value == nullptr) return std::nullopt;
  return utf8_of(value);
}

std::string desktop_locale() {
  std::array<wchar_t, LOCALE_NAME_MAX_LENGTH> name{};
  LCIDToLocaleName(GetUserDefaultUILanguage(), name.data(), LOCALE_NAME_MAX_LENGTH, 0);
  return utf8_of(name.data());
}

}  // namespace inarow::platform
