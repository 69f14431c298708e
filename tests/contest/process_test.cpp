// Programs that misbehave get their verdict, and nothing of theirs stays running.
#include <gtest/gtest.h>

#include <csignal>
#include <limits>

#include "contest/problems/slide4_boards.hpp"
#include "contest/process/descendants.hpp"
#include "contestant.hpp"

namespace inarow::contest {
namespace {

using std::chrono::milliseconds;

TEST(Process, GetsTheVerdictForTimeAndForMemory) {
  CheckQuestion question = compact_check({"sleep"});
  question.case_time = milliseconds(10);
  EXPECT_EQ(check_solution(question, {.threads = 1}).verdict, Verdict::time_limit);
  question = compact_check({"sleep", "nibble"});
  question.case_memory_bytes = std::uint64_t{2} << 20U;
  EXPECT_EQ(check_solution(question, {.threads = 1}).verdict, Verdict::memory_limit);
}

TEST(LongProcess, GetsTheVerdictForEachLimitAndIsNotRunForEver) {
  for (const auto& [behaviour, verdict] :
       std::vector<std::pair<std::string, Verdict>>{{"sleep", Verdict::time_limit},
                                                    {"spin", Verdict::time_limit},
                                                    {"flood", Verdict::output_limit},
                                                    {"child-hog", Verdict::memory_limit},
                                                    {"thread-hog", Verdict::memory_limit}}) {
    CheckQuestion question = compact_check({behaviour});
    if (verdict == Verdict::time_limit) question.case_time = milliseconds(20);
    question.case_memory_bytes = std::uint64_t{24} << 20U;
    const CheckReport report = check_solution(question, {.threads = 3});
    EXPECT_EQ(report.verdict, verdict) << behaviour;
    EXPECT_EQ(report.cases_run, 5U);
    EXPECT_EQ(report.faults.size(), 5U);
    EXPECT_EQ(report.cases_planned, compact_slide4_boards().size());
    EXPECT_EQ(named_mistakes(report), "");
  }
}

TEST(LongProcess, IsChargedForABriefPeakOfItsOwnButNotForTheCallers) {
  if (harness::sanitized) GTEST_SKIP() << "a sanitizer's own memory hides a peak this small";
  CheckQuestion question = compact_check({"hog"});
  question.case_memory_bytes = std::uint64_t{48} << 20U;
  EXPECT_EQ(check_solution(question).verdict, Verdict::memory_limit);
  const std::string ballast(std::size_t{64} << 20U, 'x');
  question.command = contestant(Problem::slide4, {});
  EXPECT_EQ(check_solution(question).verdict, Verdict::accepted) << ballast.back();
}

TEST(Process, IsNotChargedTwiceForItsMemoryWhileItStartsACommand) {
  CheckQuestion question = compact_check({"commands", "flood"});
  question.case_memory_bytes = std::uint64_t{20} << 20U;
  const CheckReport report = check_solution(question, {.threads = 1});
  EXPECT_EQ(std::ranges::count(report.faults, Verdict::output_limit, &FailedCase::verdict), 5);
}

TEST(Process, FailsByASignalOrAStatusEvenWithTheRightAnswer) {
  EXPECT_HAS(check_solution(tiny_check({"segfault"})).faults.at(0).detail, "SIGSEGV");
  const CheckReport report = check_solution(compact_check({"exit-3"}));
  ASSERT_EQ(report.verdict, Verdict::run_time_error);
  EXPECT_HAS(report.faults[0].detail, "exit status 3");
}

TEST(LongProcess, MayHangOnAStartingLineUnlessStrict) {
  CheckQuestion question = compact_check({"stall-on-line"});
  question.case_time = milliseconds(200);
  EXPECT_EQ(check_solution(question, {.threads = 4}).warnings.at(0).verdict, Verdict::time_limit);
  question.strict = true;
  EXPECT_EQ(check_solution(question, {.threads = 4}).verdict, Verdict::time_limit);
}

TEST(Process, NeedNotReadItsInputAndGetsItsArgumentsUntouched) {
  const std::string argument = "$(echo 5) `x` ; * 'a b'";
  const CheckReport report = check_solution(tiny_check({"say=" + argument}));
  ASSERT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_EQ(report.faults[0].output, argument);
}

TEST(Process, IsNotAsleepWhileAnyThreadWorks) {
  harness::Process program(contestant(Problem::slide4, {"thread-spin"}));
  const auto usage = [] { return measure_descendants(std::numeric_limits<pid_t>::max()); };  // any child
  EXPECT_TRUE(eventually([&] { return usage().processor_time >= milliseconds(30); }));
  EXPECT_TRUE(usage().runnable);
  program.signal(SIGKILL);
  EXPECT_EQ(program.finish().status, -SIGKILL);
}

TEST(Process, LeavesNoChildBehindEvenInAnotherSession) {
  const harness::TemporaryFolder folder;
  const Beacon beacon(folder / "beacon");
  for (const bool trust : {false, true}) {
    CheckQuestion question = tiny_check({"daemon=" + folder / "beacon", "say=5"});
    question.trust = trust;
    const CheckReport report = check_solution(question);
    EXPECT_EQ(report.verdict, Verdict::wrong_answer);
    EXPECT_EQ(report.cases_leaving_processes, report.cases_run);
    EXPECT_FALSE(beacon.is_lit());
  }
}

TEST(Process, EndsWithTheCheckerHoweverThatEnds) {
  for (const int signal : {SIGINT, SIGKILL}) {
    for (const char* option : {"--strict", "--trust"}) {
      const harness::TemporaryFolder folder;
      const Beacon beacon(folder / "beacon");
      Words command =
          check_arguments({option, "--case-time", "1h"}, {"daemon=" + folder / "beacon", "sleep"});
      command.insert(command.begin(), {"env", "TMPDIR=" + folder.path().string(), harness::program_path()});
      harness::Process checker(command);
      ASSERT_TRUE(eventually([&] { return beacon.is_lit(); }));
      checker.signal(signal);
      EXPECT_EQ(checker.finish().status, signal == SIGINT ? 130 : -SIGKILL);
      EXPECT_TRUE(signal == SIGINT ? !beacon.is_lit() : eventually([&] { return !beacon.is_lit(); }));
    }
  }
}

TEST(Process, FindsTheFilesThatItsArgumentsNameFromItsOwnFolder) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "solution.sh", "printf %s \"$1\"; exec yes\n");
  std::filesystem::create_directory(folder / "word");
  EXPECT_HAS(harness::run_command({"env", "-C", folder.path(), harness::program_path(), "check", "slide4",
                                   "--sample", "0", "--", "sh", "solution.sh", "word"})
                 .out,
             "Actual:   \"wordy\\n");
}

TEST(Process, StopsAtTheTimeLimitOfTheWholeCheck) {
  const harness::Result result =
      harness::run_inarow(check_arguments({"--time-limit", "0.1", "--case-time", "1h"}, {"sleep"}));
  EXPECT_EQ(result.status, 3);
  EXPECT_HAS(result.err, "time limit");
}

}  // namespace
}  // namespace inarow::contest
