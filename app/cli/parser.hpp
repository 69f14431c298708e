// Turns the words after a command's name into named texts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "request/question/arguments.hpp"

namespace inarow::cli {

/// Nothing if they ask for help. Throws InputError for a word that fits no parameter, but leaves the values
/// to request::Arguments.
[[nodiscard]] std::optional<request::NamedTexts> parse_words(
    const std::vector<request::Parameter>& parameters, std::vector<std::string> words);

}  // namespace inarow::cli
