// The statement and the programs of one problem, with its numbers filled in.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "contest/problems/setter.hpp"

namespace inarow::contest {

struct Edition {
  ProblemRules rules{};
  unsigned most_moves = 7;
  bool strict = false;  ///< Boards may start with a line.
  std::string files{};  ///< NAME, if programs read NAME.in and write NAME.out.
};

[[nodiscard]] std::string statement_tex(const Edition& edition, Language language);
/// With the first sample.
[[nodiscard]] std::string statement_markdown(const Edition& edition, Language language,
                                             std::string_view input, std::string_view output);
[[nodiscard]] std::string validator_source(const Edition& edition);
[[nodiscard]] std::string solution_source(const Edition& edition);

struct WrongSolution {
  std::string_view mistake;  ///< The id of its model.
  Quirks quirks;
  std::string source;
};

/// The model solution with one mistake put in. With `strict`, the other readings of the open points too.
[[nodiscard]] std::vector<WrongSolution> wrong_solutions(const Edition& edition);

}  // namespace inarow::contest
