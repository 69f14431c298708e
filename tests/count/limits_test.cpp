// Threads, memory and time.
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>

#include "count/paths/page_store.hpp"
#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/count.hpp"
#include "inarow/errors.hpp"
#include "platform/folders.hpp"

namespace inarow {
namespace {

constexpr std::uint64_t mebibyte = 1U << 20U;

TEST(CountLimits, ThreadsDoNotChangeTheAnswer) {
  for (const unsigned threads : {1U, 2U, 7U}) {
    EXPECT_EQ(count_positions({.size = {7, 4}}, {.threads = threads}, {.double_check = true}), 2265792710U);
  }
}

TEST(CountLimits, PortableInstructionsGiveTheSameAnswer) {
  const auto result =
      harness::run_command({"env", "INAROW_PORTABLE=1", harness::program_path(), "count", "--board", "7x4"});
  EXPECT_EQ(result.out, "2265792710\n");
}

TEST(CountLimits, ATablePastTheMemoryLimitSpills) {
  const harness::TemporaryFolder folder;
  const CountQuestion question{.size = {harness::sanitized ? 6 : 8, 5}};
  const std::uint64_t limit = (harness::sanitized ? 5 : 10) * mebibyte;
  std::uint64_t peak = 0;
  const Control control{.threads = 2, .memory_bytes = limit, .on_progress = [&](const Progress& progress) {
                          peak = std::max(peak, progress.memory_bytes);
                        }};
  EXPECT_EQ(count_positions(question, control, {.spill_folder = folder.path()}),
            harness::sanitized ? 2818972642U : 4499431376127U);
  EXPECT_LE(peak, limit);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));

  // The same count fails when it has nowhere to spill, so the one above did.
  const auto nowhere = harness::run_command({"env", "TMPDIR=" + folder / "missing", harness::program_path(),
                                             "count", "--board", to_string(question.size), "--threads", "2",
                                             "--memory", std::to_string(limit / mebibyte) + "M"});
  EXPECT_EQ(nowhere.status, 3);
  EXPECT_NE(nowhere.err.find("cannot make a spill file"), std::string::npos) << nowhere.err;
}

TEST(CountLimits, SpillingStopsAtItsCap) {
  const Control control{.threads = 1, .memory_bytes = 6 * mebibyte, .spill_bytes = mebibyte / 4};
  EXPECT_EQ(
      harness::message_of<LimitError>([&] { static_cast<void>(count_positions({.size = {8, 5}}, control)); }),
      "the table fits neither in memory nor in the 256 KiB of disk that it may spill to");
}

// On a tall board the order automaton goes on growing after the table has filled the memory.
TEST(CountLimits, TheTableMakesWayForTheOrderAutomaton) {
  if (harness::sanitized) GTEST_SKIP() << "too slow here";
  const harness::TemporaryFolder folder;
  EXPECT_EQ(count_positions({.size = {4, 9}}, {.threads = 2, .memory_bytes = 70 * mebibyte},
                            {.spill_folder = folder.path()}),
            8754703921U);
}

// With no threats, each record of a leap has 32 ways to go.
TEST(CountLimits, ATallBoardWithFewThreatsFitsInLittleMemory) {
  const Pattern three_columns =
      parse_pattern("OOOOOOO/OOOOOOO/OOOOOOO/???OOOO/???OOOO/???OOOO/???OOOO/???OOOO/???OOOO");
  EXPECT_EQ(count_positions({.size = {7, 9}, .connect = 5, .pattern = three_columns},
                            {.threads = 1, .memory_bytes = 3 * mebibyte}),
            296534);
  EXPECT_EQ(count_positions({.size = {8, 10}, .stones = 9}, {.threads = 1, .memory_bytes = 4 * mebibyte}),
            1331296);
}

TEST(CountLimits, ManyThreadsFitWhereOneDoes) {
  EXPECT_EQ(count_positions({.size = {6, 5}}, {.threads = 64, .memory_bytes = 8 * mebibyte}), 2818972642U);
}

TEST(CountLimits, ACheckpointFolderInMemoryIsNotSpilledTo) {
  if (!platform::lives_in_memory("/dev/shm")) GTEST_SKIP() << "no folder is held in memory";
  const harness::TemporaryFolder folder;
  const std::filesystem::path in_memory = "/dev/shm" / folder.path().filename();
  const auto result =
      harness::run_command({"env", "TMPDIR=" + folder / "missing", harness::program_path(), "count",
                            "--board", "8x5", "--memory", "10M", "--checkpoint", in_memory.string()});
  std::filesystem::remove_all(in_memory);
  EXPECT_EQ(result.status, 3);
  EXPECT_NE(result.err.find(folder / "missing"), std::string::npos) << result.err;
}

TEST(CountLimits, PlanningHeedsTheLimits) {
  const CountQuestion question{.size = {100, 100}, .up_to_mirror = true};
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(static_cast<void>(count_by(question, {Breakdown::last_cell}, {.stop = stop.get_token()})),
               Interrupted);
  EXPECT_EQ(harness::message_of<LimitError>([&] {
              static_cast<void>(count_by(question, {Breakdown::last_cell}, {.memory_bytes = 2 * mebibyte}));
            }),
            "the memory limit of 2 MiB was reached");
  // Here it is the rows of the answer that do not fit.
  EXPECT_THROW(
      static_cast<void>(count_by({.size = {30, 30}, .stones = 0}, {Breakdown::stones, Breakdown::last_cell},
                                 {.memory_bytes = 8 * mebibyte})),
      LimitError);
}

TEST(CountLimits, AnyMemoryLimitGivesTheAnswerOrARefusal) {
  int answers = 0;
  int refusals = 0;
  for (std::uint64_t limit = 1000; limit < 8 * mebibyte; limit += limit / 2) {
    try {
      EXPECT_EQ(count_positions({.size = {6, 4}}, {.memory_bytes = limit}), 94910577);
      ++answers;
    } catch (const LimitError& error) {
      EXPECT_EQ(error.limit(), Limit::memory);
      EXPECT_EQ(answers, 0) << "less memory than " << limit << " was enough";
      ++refusals;
    }
  }
  EXPECT_GT(answers, 0);
  EXPECT_GT(refusals, 0);
}

TEST(CountLimits, TimeLimitAndInterruptEndTheWork) {
  const auto timed = harness::run_inarow({"count", "--board", "9x7", "--time-limit", "200ms"});
  EXPECT_EQ(timed.status, 3);
  EXPECT_EQ(timed.out, "");

  harness::Process process({harness::program_path(), "count", "--board", "9x7", "--progress"});
  process.await_error("counting");
  process.signal(SIGINT);
  EXPECT_EQ(process.finish().status, 130);
}

}  // namespace
}  // namespace inarow
