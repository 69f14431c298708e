// The help and the man page, both made from the commands' declarations.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/command.hpp"

namespace inarow::app {

/// The command's own options, then the common ones that it does not declare itself.
[[nodiscard]] std::vector<Option> all_options(const Command& command);

[[nodiscard]] std::string program_help(std::string_view program, const std::vector<Command>& commands);
[[nodiscard]] std::string command_help(std::string_view program, const Command& command);
/// In roff.
[[nodiscard]] std::string man_page(std::string_view program, const std::vector<Command>& commands);

}  // namespace inarow::app
