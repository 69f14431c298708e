// The real programs on a file system without locks, and in a cpuset.
#include <gtest/gtest.h>

#include <cerrno>
#include <filesystem>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"

namespace inarow::platform {
namespace {

class FaultySystem : public testing::Test {
 protected:
  void SetUp() override {
    if (harness::sanitized) GTEST_SKIP() << "a sanitizer must be loaded first";
  }

  [[nodiscard]] harness::Result without_locks(std::vector<std::string> words, int error = ENOLCK) const {
    words.insert(words.begin(), {"env", "XDG_CACHE_HOME=" + folder.path().string(), harness::program_path()});
    return harness::run_command(harness::with_fault("FAULT_FLOCK=" + std::to_string(error), words));
  }

  harness::TemporaryFolder folder;
};

TEST_F(FaultySystem, WithoutLocksACheckpointIsWrittenWithAWarning) {
  for (const int error : {ENOLCK, ENOSYS, EOPNOTSUPP}) {
    const auto result = without_locks({"count", "--board", "4x4", "--checkpoint", folder / "state"}, error);
    EXPECT_EQ(result.out, "161029\n");
    EXPECT_TRUE(harness::holds(result.err, "nothing keeps a second run from writing this checkpoint"));
  }
  EXPECT_EQ(harness::run_inarow({"count", "--board", "4x4", "--checkpoint", folder / "new"}).err, "");
}

TEST_F(FaultySystem, WithoutLocksABookIsWrittenWithAWarning) {
  const auto result = without_locks({"book", "--board", "4x4", "--depth", "2", folder / "book"});
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(harness::holds(result.err, "nothing keeps a second run from writing this book"));
  EXPECT_TRUE(std::filesystem::exists(folder / "book"));
  EXPECT_FALSE(std::filesystem::exists(folder / ".book.inarow-lock"));
}

TEST_F(FaultySystem, WithoutLocksTheCacheIsSkippedWithANote) {
  const auto result = without_locks({"solve", "--board", "6x6", "--weak", "--threads", "1", ""});
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(harness::holds(result.err, "has no file locks; results will not be cached"));
  EXPECT_TRUE(std::filesystem::is_empty(folder / "inarow"));
}

TEST_F(FaultySystem, RanksShareTheCoresOfTheirCpuset) {
  const std::string program = harness::program_path("inarow-mpi");
  if (!std::filesystem::exists(program)) GTEST_SKIP() << "inarow-mpi is not built";
  std::vector<std::string> command = harness::with_fault("FAULT_CPUSET=4", {program, "--board", "6x6"});
  command.insert(command.begin(),
                 {"env", "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1", "mpirun", "-n", "2",
                  "--oversubscribe", "--bind-to", "none", "--mca", "pml", "ob1", "--mca", "btl",
                  "^tcp,openib,ofi,uct", "--mca", "oob_tcp_if_include", "lo"});
  const harness::Result result = harness::run_command(command);
  EXPECT_EQ(result.out, "69173028785\n");
  // Each rank has two cores, one of them for its first thread.
  EXPECT_EQ(harness::occurrences(result.err, "worker started"), 2) << result.err;
}

}  // namespace
}  // namespace inarow::platform
