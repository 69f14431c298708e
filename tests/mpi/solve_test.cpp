// The real ranks. tests/solve/ranks_test.cpp checks the sharing more closely, on threads.
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"
#include "mpirun.hpp"

namespace inarow::mpi {
namespace {

TEST(SolveMpi, RanksGiveThePlainProgramsReplyOnce) {
  const Words arguments{"solve", "--board", "8x4", "--no-cache", "--format", "json"};
  const harness::Result alone = harness::run_inarow(arguments, "1\n");
  ASSERT_EQ(alone.status, 0);
  for (const int ranks : {1, 3}) {
    const harness::Result shared = harness::run_command(on_ranks(ranks, arguments), "1\n");
    EXPECT_EQ(shared.status, 0) << shared.err;
    EXPECT_EQ(shared.out, alone.out);
  }
}

TEST(SolveMpi, RefusesWhatItsRanksCannotShareWithTheCause) {
  for (const std::string option : {"--batch", "--estimate", "--no-gravity"}) {
    const harness::Result result = harness::run_command(on_ranks(2, {"solve", option}));
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(harness::occurrences(result.err, option + " is not for inarow-mpi: "), 1) << result.err;
  }
}

TEST(SolveMpi, ALimitEndsAllRanksAndIsReportedOnce) {
  const harness::Result result =
      harness::run_command(on_ranks(3, {"solve", "--board", "9x7", "--no-cache", "--time-limit", "0.3", ""}));
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(harness::occurrences(result.err, "the time limit"), 1) << result.err;
  EXPECT_FALSE(harness::holds(result.err, "MPI_ABORT")) << result.err;
}

TEST(SolveMpi, SavesItsCheckpointAtCtrlC) {
  const harness::TemporaryFolder folder;
  harness::Process ranks(on_ranks(2, {"solve", "--board", "8x7", "--no-cache", "--threads", "1", "--progress",
                                      "--checkpoint", folder.path(), ""}));
  ranks.await_error("this search");
  ranks.signal(SIGINT);
  const harness::Result result = ranks.finish();
  EXPECT_NE(result.status, 0);
  EXPECT_TRUE(harness::holds(result.err, "inarow: interrupted"));  // Rank 0 says so once it has saved.
  EXPECT_GT(std::filesystem::file_size(folder / "inarow-checkpoint"), 500U);
}

}  // namespace
}  // namespace inarow::mpi
