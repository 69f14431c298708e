#include "platform/environment.hpp"

#include <cstdlib>

#include "platform/locale.hpp"

namespace inarow::platform {

std::optional<std::string> environment_variable(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets one
  if (value == nullptr) return std::nullopt;
  return value;
}

std::string desktop_locale() { return {}; }

}  // namespace inarow::platform
