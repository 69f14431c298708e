#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "count/stopped_count.hpp"
#include "harness/harness.hpp"
#include "mpirun.hpp"

namespace inarow::mpi {
namespace {

TEST(CountMpi, OneToFourRanksGiveTheSameCounts) {
  const std::vector<std::string> arguments{"count",   "--board",        "6x5",           "--by",
                                           "outcome", "--up-to-mirror", "--double-check"};
  const harness::Result alone = harness::run_inarow(arguments);
  ASSERT_EQ(alone.status, 0);
  for (int ranks = 1; ranks <= 4; ++ranks) {
    const harness::Result shared = harness::run_command(on_ranks(ranks, arguments));
    EXPECT_EQ(shared.status, 0) << shared.err;
    EXPECT_EQ(shared.out, alone.out);
  }
}

TEST(CountMpi, RanksShareTheValuesOrLeaveThemToTheFirst) {
  for (const std::vector<std::string>& arguments :
       {std::vector<std::string>{"count", "--board", "5x4", "--by", "stones,value", "--double-check"},
        {"count", "--board", "4x3", "--by", "value", "--first-column", "2"}}) {
    const harness::Result shared = harness::run_command(on_ranks(3, arguments));
    EXPECT_EQ(shared.status, 0) << shared.err;
    EXPECT_EQ(shared.out, harness::run_inarow(arguments).out);
  }
}

TEST(CountMpi, RefusesWhatItsRanksCannotShare) {
  for (const std::string option : {"--games", "--random-play", "--no-gravity", "--board=2-3x2"}) {
    const harness::Result result = harness::run_command(on_ranks(1, {option}));
    EXPECT_EQ(result.status, 2);
    EXPECT_NE(result.err.find(option.substr(0, option.find('='))), std::string::npos) << result.err;
  }
}

TEST(CountMpi, ResumesTheCheckpointOfThePlainProgram) {
  const harness::TemporaryFolder folder;
  count::stop_count_after(18, {.size = {6, 5}}, {.checkpoint = folder.path()});
  EXPECT_EQ(harness::run_command(on_ranks(3, {"--board", "6x5", "--checkpoint", folder.path()})).out,
            "2818972642\n");
}

TEST(CountMpi, ThePlainProgramResumesItsCheckpoint) {
  const harness::TemporaryFolder folder;
  const std::vector<std::string> arguments{"count", "--board", "7x6", "--checkpoint", folder.path()};
  harness::Process ranks(on_ranks(2, arguments));
  const auto has_a_table = [&] {
    std::error_code ignored;
    return std::filesystem::file_size(folder / "inarow-checkpoint", ignored) > 150 && !ignored;
  };
  for (int waits = 0; waits < 60'000 && !has_a_table(); ++waits)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  ranks.signal(SIGTERM);
  ranks.finish();
  ASSERT_TRUE(has_a_table());
  EXPECT_EQ(harness::run_inarow(arguments).out, "4531985219092\n");
}

TEST(CountMpi, AMistakeIsReportedOnce) {
  const harness::Result result = harness::run_command(on_ranks(3, {"count", "--first-column", "8"}));
  EXPECT_EQ(result.status, 2);
  EXPECT_NE(result.err.find("--first-column"), std::string::npos);
  EXPECT_EQ(result.err.find("--first-column"), result.err.rfind("--first-column"));
}

TEST(CountMpi, ThePlainProgramDoesNotLinkMpi) {
  EXPECT_EQ(harness::run_command({"ldd", harness::program_path()}).out.find("libmpi"), std::string::npos);
  EXPECT_NE(harness::run_command({"ldd", harness::program_path("inarow-mpi")}).out.find("libmpi"),
            std::string::npos);
}

}  // namespace
}  // namespace inarow::mpi
