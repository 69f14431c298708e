// How the tests put contestant.cpp before the checker.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <string>
#include <thread>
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

/// For a contestant that solves nothing: a variant of only a few inputs.
inline CheckQuestion tiny_check(const Words& switches) {
  CheckQuestion question = compact_check(switches, Problem::connect3);
  question.variant = {.size = Size{4, 1}, .connect = 2};
  return question;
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

// A file of no known language that runs the contestant, and so needs no compiler, but --trust.
inline std::string enrolled(const harness::TemporaryFolder& folder, const std::string& name,
                            const std::string& switches) {
  harness::write_file(folder / name, "#!/bin/sh\nexec '" + harness::program_path("contestant") + "' slide4 " +
                                         switches + '\n');
  std::filesystem::permissions(folder / name, std::filesystem::perms::owner_all);
  return folder / name;
}

/// A file on which the contestant's `daemon=` holds a lock for as long as it lives.
class Beacon {
 public:
  explicit Beacon(std::string path) : path_(std::move(path)) { harness::write_file(path_, ""); }

  [[nodiscard]] bool is_lit() const {
    const int file = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
    const bool locked = flock(file, LOCK_EX | LOCK_NB) != 0;
    close(file);
    return locked;
  }

 private:
  std::string path_;
};

template <class Condition>
bool eventually(const Condition& condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)

}  // namespace inarow::contest
