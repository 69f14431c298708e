// What happens when the disk reports a fault. This program's own fsync stands in for the C library's.
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/count.hpp"
#include "inarow/errors.hpp"
#include "support/files/atomic_file.hpp"

namespace {
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): fsync has no context
int folder_sync_error = 0;
}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's name is reserved
extern "C" int fsync(int descriptor) {
  struct stat status{};
  if (folder_sync_error == 0 || fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode)) {
    return fdatasync(descriptor);
  }
  errno = folder_sync_error;
  return -1;
}

namespace inarow::support {
namespace {

class FolderSync : public testing::Test {
 protected:
  void TearDown() override { folder_sync_error = 0; }
  void save() const { AtomicFile(folder / "file").commit(); }

  harness::TemporaryFolder folder;
};

TEST_F(FolderSync, AFaultFailsTheSaveButAFileSystemWithoutItDoesNot) {
  folder_sync_error = EIO;
  EXPECT_EQ(harness::message_of<StorageError>([&] { save(); }),
            "cannot write " + folder / "file" + ": Input/output error");
  folder_sync_error = EINVAL;
  EXPECT_NO_THROW(save());
}

TEST_F(FolderSync, AFaultKeepsTheOldPartsOfACheckpoint) {
  std::filesystem::copy(harness::data_path("count_checkpoint_v1/first_route"), folder.path());
  const auto count = [&] {
    return count_positions({.size = {5, 4}}, {}, {.double_check = true, .checkpoint = folder.path()});
  };
  folder_sync_error = EIO;
  // The second run finds a manifest that no longer needs the part, but may not be on the disk.
  for (int run = 0; run < 2; ++run) {
    EXPECT_THROW(static_cast<void>(count()), StorageError);
    EXPECT_TRUE(std::filesystem::exists(folder / "inarow-table-12-0"));
  }
  folder_sync_error = 0;
  EXPECT_EQ(count(), 3945711);
  EXPECT_FALSE(std::filesystem::exists(folder / "inarow-table-12-0"));
}

}  // namespace
}  // namespace inarow::support
