#include "support/files/stored_file.hpp"

#include <gtest/gtest.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <algorithm>
#include <csignal>
#include <fstream>
#include <numeric>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "support/files/file_lock.hpp"

namespace inarow::support {
namespace {

constexpr FileKind sample_kind{"sample", 1};

class Stored : public testing::Test {
 protected:
  [[nodiscard]] std::string path() const { return folder_ / "file"; }
  [[nodiscard]] std::string folder() const { return folder_.path().string(); }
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
  std::filesystem::remove(path());
  write_sample({"sample", 2});
  EXPECT_EQ(refusal(), "its format version 2 needs a newer inarow; this one reads up to 1");
}

#ifndef _WIN32
TEST_F(Stored, AFailedWriteKeepsTheOldFileAndLeavesNothingElse) {
  write_sample({"sample", 0});
  const std::string old = harness::read_file(path());
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full_disk{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full_disk);
  const std::string message = harness::message_of<StorageError>([&] { write_sample(); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(message, "cannot write " + path() + ": File too large");
  EXPECT_EQ(harness::read_file(path()), old);
  EXPECT_EQ(files(), 1);
}
#endif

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

TEST_F(Stored, ALinkToNothingGetsItsTargetAndALoopIsRefused) {
  std::filesystem::create_directory(folder() + "/below");
  std::filesystem::create_symlink("below/link", path());
  std::filesystem::create_symlink("target", folder() + "/below/link");
  write_sample();
  EXPECT_TRUE(std::filesystem::is_symlink(path()));
  EXPECT_NO_THROW(StoredFile(folder() + "/below/target", sample_kind));

  std::filesystem::create_symlink("loop", folder() + "/loop");
  EXPECT_THROW(AtomicFile(folder() + "/loop"), StorageError);
}

TEST_F(Stored, AReplacedFileKeepsItsMode) {
  write_sample();
  for (const auto mode : {std::filesystem::perms{0600}, std::filesystem::perms{0664}}) {
    std::filesystem::permissions(path(), mode);
    write_sample();
    EXPECT_EQ(std::filesystem::status(path()).permissions(), mode);
  }
}

TEST_F(Stored, OnlyAnEmptyFileOrOneOfTheSameKindIsReplaced) {
  write_sample({"sample table", 1});
  const std::string refused = "will not replace " + path() + ", which is not an inarow sample;";
  for (const std::string& other : {harness::read_file(path()), std::string("notes"), std::string("inarow")}) {
    harness::write_file(path(), other);
    EXPECT_TRUE(harness::message_of<StorageError>([&] {
                  const StoredFileWriter writer(path(), sample_kind);
                }).starts_with(refused));
    EXPECT_EQ(harness::read_file(path()), other);
  }
  for (const std::size_t cut : {0, 8, 30, 70}) {
    harness::write_file(path(), harness::read_file(harness::data_path("sample-v1.stored")).substr(0, cut));
    EXPECT_NO_THROW(write_sample()) << cut;
  }

  StoredFileWriter slow(path(), sample_kind);
  harness::write_file(path(), "saved meanwhile");
  EXPECT_THROW(slow.commit(), StorageError);
  EXPECT_EQ(harness::read_file(path()), "saved meanwhile");
}

TEST_F(Stored, DamageWhileItIsOpenGivesTheOldValueOrARefusal) {
  std::vector<std::uint64_t> numbers(5000);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (const std::uint64_t memory : {0, 8192, 1 << 20}) {
    StoredFileWriter writer(path(), sample_kind);
    for (int copy = 0; copy < 2; ++copy) writer.write_array(std::span(numbers));
    writer.commit();
    StoredFile file(path(), sample_kind);
    const auto copied = file.read_array<std::uint64_t>(numbers.size());
    const WordsOnDemand left = file.leave_words(numbers.size(), memory);
    for (std::uint64_t index = 0; index < 3000; ++index) ASSERT_EQ(left[index], index);

    std::fstream(std::filesystem::path(path()), std::ios::in | std::ios::out | std::ios::binary)
            .seekp(64 + 8 * 9000)
        << "damage";
    EXPECT_EQ(harness::message_of<StorageError>([&] { (void)left[4000]; }),
              path() + ": the file was changed while it was in use");
    EXPECT_EQ(left[4999], 4999U);

    std::filesystem::resize_file(path(), 0);
    EXPECT_TRUE(std::ranges::equal(copied, numbers));
    // Only what fits in the memory allowed outlasts the file.
    for (const std::uint64_t index : {0, 2999}) {
      if (memory > 8 * index) {
        EXPECT_EQ(left[index], index);
      } else {
        EXPECT_THROW((void)left[index], StorageError);
      }
    }
  }
}

TEST_F(Stored, ALockOutlastsTheReplacingOfItsFileAndFollowsLinks) {
  std::filesystem::create_symlink("file", folder() + "/link");
  const FileLock lock(path());
  write_sample();
  EXPECT_THROW(FileLock{path()}, StorageError);
  EXPECT_THROW(FileLock(folder() + "/link", std::chrono::milliseconds(10)), StorageError);
  EXPECT_NO_THROW(FileLock{folder() + "/another"});
}

TEST_F(Stored, ALockKeepsOthersOutUntilItEnds) {
  for (const std::string& place : {folder(), path()}) {
    {
      const FileLock lock(place);
      EXPECT_EQ(harness::message_of<StorageError>([&] { const FileLock second(place); }),
                place + " is in use by another run");
    }
    EXPECT_NO_THROW(FileLock{place});
    EXPECT_EQ(files(), 0);
  }
}

}  // namespace
}  // namespace inarow::support
