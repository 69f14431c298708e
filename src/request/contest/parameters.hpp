// The parameters that answer, check and export share.
#pragma once

#include <string>
#include <vector>

#include "inarow/contest.hpp"
#include "request/question/arguments.hpp"

namespace inarow::request {

/// The problem, then `own`, then the numbers of a variant.
[[nodiscard]] std::vector<Parameter> with_problem(std::vector<Parameter> own);
[[nodiscard]] Parameter language_parameter();
[[nodiscard]] Parameter files_parameter();

[[nodiscard]] Problem read_problem(const Arguments& arguments);
[[nodiscard]] ProblemVariant read_variant(const Arguments& arguments);
/// Empty for standard input and output.
[[nodiscard]] std::string read_files(const Arguments& arguments);
/// Unless it is given, that of the locale.
[[nodiscard]] Language read_language(const Arguments& arguments);

}  // namespace inarow::request
