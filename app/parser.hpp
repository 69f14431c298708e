// Turns the words after a command's name into its Arguments.
#pragma once

#include <string>
#include <vector>

#include "app/command.hpp"

namespace inarow::app {

/// `options` are all that the command takes. Throws InputError for a word that does not fit, but
/// leaves it to the caller to notice what is missing or repeated.
[[nodiscard]] Arguments parse_arguments(const std::vector<Option>& options,
                                        const std::vector<Positional>& positionals,
                                        const std::vector<std::string>& words);

}  // namespace inarow::app
