#pragma once

#include <optional>
#include <string>

namespace inarow::platform {

/// The value of an environment variable, if it is set.
[[nodiscard]] std::optional<std::string> environment_variable(const char* name);

}  // namespace inarow::platform
