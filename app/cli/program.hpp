// The command line: from its words to an exit status.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "request/question/question.hpp"

namespace inarow::cli {

/// The whole of a program's `main`. `words` are those after the program's name.
/// After Ctrl-C it does not return, but ends the process by that signal.
int run_program(std::string_view program, const std::vector<request::Question>& questions,
                std::vector<std::string> words);

}  // namespace inarow::cli
