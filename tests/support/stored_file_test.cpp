#include "support/stored_file.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <numeric>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"

namespace inarow::support {
namespace {

constexpr FileKind sample_kind{"sample", 1};

class Stored : public testing::Test {
 protected:
  [[nodiscard]] std::string path() const { return folder_ / "file"; }
  [[nodiscard]] std::string folder() const { return folder_.path(); }
  [[nodiscard]] auto files() const {
    return std::distance(std::filesystem::directory_iterator(folder()), {});
  }

  void write_sample(FileKind kind = sample_kind) const {
    StoredFileWriter writer(path(), kind);
    writer.write_string("7x6");
    writer.write(std::uint64_t{4531985219092});
    writer.commit();
  }

  // The cause alone, after checking that the message names the file.
  [[nodiscard]] std::string refusal(FileKind kind = sample_kind) const {
    const std::string message =
        harness::message_of<StorageError>([&] { const StoredFile file(path(), kind); });
    return message.starts_with(path() + ": ") ? message.substr(path().size() + 2) : "";
  }

 private:
  harness::TemporaryFolder folder_;
};

TEST_F(Stored, TheCommittedFormatStillOpensAndIsStillWritten) {
  StoredFile file(harness::data_path("sample-v1.stored"), {"sample", 2});
  EXPECT_EQ(file.version(), 1U);
  EXPECT_EQ(file.read_string(), "7x6");
  EXPECT_THROW(file.expect_end(), StorageError);
  EXPECT_EQ(file.read<std::uint64_t>(), 4531985219092U);
  file.expect_end();
  EXPECT_THROW((void)file.read<char>(), StorageError);
  EXPECT_THROW((void)file.read_array<std::uint64_t>(std::uint64_t{1} << 61U), StorageError);

  write_sample();
  EXPECT_EQ(harness::read_file(path()), harness::read_file(harness::data_path("sample-v1.stored")));
}

TEST_F(Stored, LargeArraysComeBackAndTheirCheckCanBeStopped) {
  std::vector<std::uint32_t> numbers(300000);
  std::iota(numbers.begin(), numbers.end(), 0);
  StoredFileWriter writer(path(), sample_kind);
  writer.write('x');
  writer.write_array(std::span(numbers));
  for (const std::uint32_t number : numbers) writer.write(number);
  writer.commit();

  StoredFile file(path(), sample_kind);
  EXPECT_EQ(file.read<char>(), 'x');
  EXPECT_TRUE(std::ranges::equal(file.read_array<std::uint32_t>(numbers.size()), numbers));
  EXPECT_TRUE(std::ranges::equal(file.read_array<std::uint32_t>(numbers.size()), numbers));
  EXPECT_THROW(StoredFile(path(), sample_kind, [] { throw Interrupted(); }), Interrupted);
}

TEST_F(Stored, EveryChangedByteAndEveryCutIsRefused) {
  write_sample();
  const std::string whole = harness::read_file(path());
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] ^= 1;
    harness::write_file(path(), changed);
    EXPECT_NE(refusal().find(i < 8 ? "not an inarow sample" : "damaged"), std::string::npos) << i;
    harness::write_file(path(), whole.substr(0, i));
    EXPECT_NE(refusal().find(i == 0 ? "empty" : "cut short"), std::string::npos) << i;
  }
}

TEST_F(Stored, AMissingFileAnotherKindAndANewerVersionAreNamed) {
  EXPECT_EQ(harness::message_of<StorageError>([&] { const StoredFile file(path(), sample_kind); }),
            "cannot read " + path() + ": No such file or directory");
  write_sample({"book", 1});
  EXPECT_EQ(refusal(), "it is an inarow book, not an inarow sample");
  write_sample({"sample", 2});
  EXPECT_EQ(refusal(), "its format version 2 needs a newer inarow; this one reads up to 1");
}

TEST_F(Stored, AFailedWriteKeepsTheOldFileAndLeavesNothingElse) {
  harness::write_file(path(), "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full_disk{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full_disk);
  const std::string message = harness::message_of<StorageError>([&] { write_sample(); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(message, "cannot write " + path() + ": File too large");
  EXPECT_EQ(harness::read_file(path()), "old");
  EXPECT_EQ(files(), 1);
}

TEST_F(Stored, NothingAppearsWithoutACommit) {
  AtomicFile(path()).write("half");
  EXPECT_EQ(files(), 0);
  EXPECT_THROW(AtomicFile(path() + "/below"), StorageError);
  EXPECT_THROW(AtomicFile{folder()}, StorageError);
  EXPECT_THROW(AtomicFile{""}, StorageError);
}

TEST_F(Stored, ALinkIsWrittenThrough) {
  harness::write_file(folder() + "/target", "old");
  std::filesystem::create_symlink("target", path());
  AtomicFile file(path());
  file.write("new");
  file.commit();
  EXPECT_EQ(harness::read_file(folder() + "/target"), "new");
}

TEST_F(Stored, ALockKeepsOthersOutUntilItEnds) {
  for (const std::string& place : {folder(), path()}) {
    {
      const FileLock lock(place);
      EXPECT_EQ(harness::message_of<StorageError>([&] { const FileLock second(place); }),
                place + " is in use by another run");
    }
    EXPECT_NO_THROW(FileLock{place});
  }
}

}  // namespace
}  // namespace inarow::support
