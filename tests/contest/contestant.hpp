// How the tests put contestant.cpp before the checker.
#pragma once

#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "inarow/contest.hpp"

namespace inarow::contest {

using Words = std::vector<std::string>;

inline Words contestant(Problem problem, const Words& switches) {
  Words command{harness::program_path("contestant"), std::string(to_string(problem))};
  command.insert(command.end(), switches.begin(), switches.end());
  return command;
}

/// The compact suite alone, with time to spare on any machine.
inline CheckQuestion compact_check(const Words& switches, Problem problem = Problem::slide4) {
  return {.problem = problem,
          .command = contestant(problem, switches),
          .sample = 0,
          .case_time = std::chrono::seconds(30)};
}

/// The command line that checks a Slide4 contestant on the compact suite.
inline Words check_arguments(Words options, const Words& switches) {
  const Words command = contestant(Problem::slide4, switches);
  options.insert(options.begin(), {"check", "slide4", "--sample", "0"});
  options.emplace_back("--");
  options.insert(options.end(), command.begin(), command.end());
  return options;
}

/// "no-columns+pass", with " or " between alternatives.
inline std::string named_mistakes(const CheckReport& report) {
  std::string text;
  for (const Explanation& explanation : report.explanations) {
    const char* joint = text.empty() ? "" : " or ";
    for (const Mistake& mistake : explanation.mistakes) {
      text += joint + mistake.id;
      joint = "+";
    }
  }
  return text;
}

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)

}  // namespace inarow::contest
