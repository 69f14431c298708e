// For a user who has no shell.
#pragma once

#include <string>

namespace inarow::platform {

/// Whether the program has a window that was made for it alone. Only Windows can tell.
[[nodiscard]] bool was_double_clicked();

/// Hands an http address to the user's browser, and does not wait. False if there is no way to.
[[nodiscard]] bool open_in_browser(const std::string& address);

}  // namespace inarow::platform
