// The language in which the user wants messages.
#pragma once

#include <string>

#include "platform/environment.hpp"

namespace inarow::platform {

/// The language of the system's own menus, as "zh-CN". Empty where only the environment tells it.
[[nodiscard]] std::string desktop_locale();

/// "zh" for zh_CN.UTF-8. The first of POSIX's three variables that is set decides, installed or not.
[[nodiscard]] inline std::string locale_language() {
  const auto language = [](const std::string& locale) {
    return locale.substr(0, locale.find_first_of("_-.@"));
  };
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string locale = environment_variable(name).value_or("");
    if (!locale.empty()) return language(locale);
  }
  return language(desktop_locale());
}

}  // namespace inarow::platform
