// The help, the man page and the API's reference, all made from the questions' declarations.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "request/question/question.hpp"

namespace inarow::cli {

[[nodiscard]] std::string program_help(std::string_view program,
                                       const std::vector<request::Question>& questions);
[[nodiscard]] std::string command_help(std::string_view program, const request::Question& question);
/// In roff.
[[nodiscard]] std::string man_page(std::string_view program, const std::vector<request::Question>& questions);
/// In Markdown: docs/api-reference.md.
[[nodiscard]] std::string api_reference(const std::vector<request::Question>& questions);

}  // namespace inarow::cli
