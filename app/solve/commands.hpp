#pragma once

#include "app/command.hpp"

namespace inarow::app {

[[nodiscard]] Command solve_command();
[[nodiscard]] Command book_command();

}  // namespace inarow::app
