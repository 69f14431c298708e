#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <thread>
#include <tuple>

#include "count/counter.hpp"
#include "count/paths/checkpoint.hpp"
#include "count/paths/first_format.hpp"
#include "count/question.hpp"
#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "stopped_count.hpp"
#include "support/files/file_lock.hpp"
#include "support/numbers/random.hpp"

namespace inarow::count {
namespace {

namespace fs = std::filesystem;

const CountQuestion saved_question{.size = {6, 4}};
constexpr std::uint64_t saved_answer = 94910577;

std::string refusal_of(const CountQuestion& question, const fs::path& folder) {
  return harness::message_of<StorageError>(
      [&] { static_cast<void>(count_positions(question, {}, {.checkpoint = folder})); });
}

std::vector<fs::path> files_in(const fs::path& folder) {
  return {fs::directory_iterator(folder), fs::directory_iterator()};
}

TEST(CountCheckpoint, ResumesFromAnyLayerWithAnyThreads) {
  for (int layers = 2; layers <= 46; layers += harness::sanitized ? 22 : 4) {
    const harness::TemporaryFolder folder;
    const CountOptions options{.double_check = true, .checkpoint = folder.path()};
    stop_count_after(layers, saved_question, options);
    EXPECT_EQ(count_positions(saved_question, {.threads = static_cast<unsigned>(layers % 3 + 1)}, options),
              saved_answer);
    EXPECT_EQ(files_in(folder.path()).size(), 1);
  }
}

TEST(CountCheckpoint, ANearlyFullDiskIsReportedAtOnceWithWhatIsAtStake) {
  const harness::TemporaryFolder folder;
  int looks = 0;
  std::vector<std::pair<int, std::string>> warnings;
  const CountOptions options{.checkpoint = folder.path(), .on_warning = [&](const Message& warning) {
                               warnings.emplace_back(looks, warning.text);
                             }};
  const InternalOptions internal{
      .checkpoint_interval = std::chrono::milliseconds(0),
      .free_disk_bytes = [&](const fs::path&) { return ++looks <= 2 ? std::uint64_t{1} << 40U : 1024; }};
  EXPECT_EQ(count_rows(saved_question, {}, {}, options, internal).front().count, saved_answer);
  ASSERT_FALSE(warnings.empty());
  EXPECT_LT(std::ssize(warnings), looks - 2);
  EXPECT_EQ(warnings[0].first, 3);
  EXPECT_NE(warnings[0].second.find(folder.path().string() +
                                    ", which has 1 KiB free; a stop would now lose the last "),
            std::string::npos)
      << warnings[0].second;
}

TEST(CountCheckpoint, AFinishedCountIsNotRepeated) {
  const harness::TemporaryFolder folder;
  const CountOptions options{.checkpoint = folder.path()};
  ASSERT_EQ(count_positions(saved_question, {}, options), saved_answer);
  EXPECT_EQ(count_rows(saved_question, {}, {}, options, {.make_automata = nullptr}).front().count,
            saved_answer);
}

TEST(CountCheckpoint, AFinishedCountIsReadOnAMachineTooSmallForIt) {
  const harness::TemporaryFolder folder;
  const CountQuestion question{.size = {12, 12}};
  support::Work work({});
  Cluster alone;
  Checkpoint(work, alone, folder.path(), describe(question, {}), {}).finish_sweep({{TotalKey{}, 42}});
  EXPECT_EQ(count_positions(question, {.memory_bytes = 64U << 20U}, {.checkpoint = folder.path()}), 42);
}

TEST(CountCheckpoint, RefusesACutOrAlteredOrMissingFileByName) {
  const harness::TemporaryFolder folder;
  stop_count_after(14, saved_question, {.checkpoint = folder.path()});
  ASSERT_EQ(files_in(folder.path()).size(), 2);
  for (const fs::path& file : files_in(folder.path())) {
    const std::string whole = harness::read_file(file);
    std::string altered = whole;
    altered[whole.size() * 2 / 3] ^= 4;
    for (const std::string& damaged : {whole.substr(0, whole.size() / 2), altered, std::string()}) {
      harness::write_file(file, damaged);
      EXPECT_TRUE(refusal_of(saved_question, folder.path()).starts_with(file.string()));
    }
    if (file.filename() != "inarow-checkpoint") {
      fs::remove(file);
      EXPECT_TRUE(refusal_of(saved_question, folder.path()).starts_with("cannot read " + file.string()));
    }
    harness::write_file(file, whole);
  }
  EXPECT_EQ(count_positions(saved_question, {}, {.checkpoint = folder.path()}), saved_answer);
}

TEST(CountCheckpoint, RefusesAnotherQuestionOrItsTable) {
  const harness::TemporaryFolder ours;
  const harness::TemporaryFolder theirs;
  const CountQuestion other{.size = {6, 4}, .first_column = 1};
  stop_count_after(14, saved_question, {.checkpoint = ours.path()});
  stop_count_after(14, other, {.checkpoint = theirs.path()});
  EXPECT_NE(refusal_of(other, ours.path()).find("another question (6x4, connect 4)"), std::string::npos);
  for (const fs::path& file : files_in(theirs.path())) {
    if (file.filename() != "inarow-checkpoint")
      fs::copy(file, ours.path(), fs::copy_options::overwrite_existing);
  }
  EXPECT_NE(refusal_of(saved_question, ours.path()).find("another checkpoint"), std::string::npos);
}

TEST(CountCheckpoint, WithGravitySymmetryIsTheSameQuestionAsTheMirror) {
  EXPECT_EQ(describe({.up_to_symmetry = true}, {}), describe({.up_to_mirror = true}, {}));
}

TEST(CountCheckpoint, RefusesAFolderInUse) {
  const harness::TemporaryFolder folder;
  const support::FileLock other_run(folder.path());
  const auto result =
      harness::run_inarow({"count", "--board", "6x4", "--checkpoint", folder.path().string()});
  EXPECT_EQ(result.status, 2);
  EXPECT_NE(result.err.find("in use by another run"), std::string::npos) << result.err;
}

// A limit on the size of files stands in for a full disk.
TEST(CountCheckpoint, AFullDiskLosesNothing) {
  const harness::TemporaryFolder folder;
  stop_count_after(14, saved_question, {.checkpoint = folder.path()});
  const auto full = harness::run_command(
      {"bash", "-c", R"(trap '' XFSZ; ulimit -f 0; exec "$0" count --board 6x4 --checkpoint "$1")",
       harness::program_path(), folder.path().string()});
  EXPECT_EQ(full.status, 2);
  EXPECT_NE(full.err.find("cannot write"), std::string::npos) << full.err;
  EXPECT_EQ(files_in(folder.path()).size(), 2);
  EXPECT_EQ(count_positions(saved_question, {}, {.checkpoint = folder.path()}), saved_answer);
}

TEST(CountCheckpoint, SurvivesBeingKilledAtRandomMoments) {
  if (harness::sanitized) GTEST_SKIP() << "too slow here";
  const harness::TemporaryFolder folder;
  const std::vector<std::string> command{
      harness::program_path(), "count", "--board", "10x5", "--double-check", "--checkpoint",
      folder.path().string()};
  support::Random random(1);
  for (int round = 0; round < 6; ++round) {
    harness::Process process(command);
    std::this_thread::sleep_for(std::chrono::milliseconds(random.below(500)));
    process.signal(SIGKILL);
    const harness::Result result = process.finish();
    EXPECT_TRUE(result.status == -SIGKILL || result.out == "7111117099810723\n") << result.err;
  }
  EXPECT_EQ(harness::run_command(command).out, "7111117099810723\n");
  EXPECT_EQ(files_in(folder.path()).size(), 1);
}

// One folder stopped in each route. They pin the keys and the views as well as the layout.
TEST(CountCheckpoint, OpensEveryFormatVersion) {
  for (const char* const name : {"count_checkpoint_v1/first_route", "count_checkpoint_v1/second_route",
                                 "count_checkpoint_v2/first_route", "count_checkpoint_v2/second_route"}) {
    const harness::TemporaryFolder folder;
    fs::copy(harness::data_path(name), folder.path());
    ASSERT_EQ(files_in(folder.path()).size(), 2);
    EXPECT_EQ(count_positions({.size = {5, 4}}, {}, {.double_check = true, .checkpoint = folder.path()}),
              3945711);
  }
}

TEST(CountCheckpoint, ASweepBegunInFormat1CanBeSavedAndResumedAgain) {
  const harness::TemporaryFolder folder;
  fs::copy(harness::data_path("count_checkpoint_v1/first_route"), folder.path());
  const CountOptions options{.double_check = true, .checkpoint = folder.path()};
  stop_count_after(16, {.size = {5, 4}}, options);
  EXPECT_FALSE(fs::exists(folder.path() / "inarow-table-12-0"));
  EXPECT_EQ(count_positions({.size = {5, 4}}, {}, options), 3945711);
}

TEST(CountCheckpoint, NarrowsTheWideKeysOfFormat1) {
  support::Work work({});
  PageStore store(work, std::nullopt);
  store.set_table_allowance(page_bytes);
  constexpr Word flags = Word{5} << 60U;
  std::vector<Word> page(51);
  for (Word value = 0; const std::size_t word : {0U, 1U, 17U, 18U, 34U, 35U}) page[word] = ++value;
  page.back() = flags;
  page.insert(page.end(), {1 | Word{29} << 32U, 1U << 28U | 2});
  PathTable table;
  convert_first_format(store, page, 6, 0, table);
  ASSERT_EQ(table.size(), 1);
  EXPECT_EQ(std::vector(table.front().words, table.front().words + 6),
            (std::vector<Word>{1, 2, 3, 4, 5, 6 | flags}));
}

TEST(CountCheckpoint, ConvertsCountsOfSeveralWordsFromFormat1) {
  support::Work work({});
  PageStore store(work, std::nullopt);
  store.set_table_allowance(page_bytes);
  // Under the key 7, view 5 has 2^100 + 1 paths and view 6 has -2.
  const std::vector<Word> page{7, 2 | Word{129} << 32U, 1U << 28U | 5, 0,
                               1, ~Word{0} << 29U | 6,  ~Word{0},      ~Word{0}};
  PathTable table;
  convert_first_format(store, page, 1, 3, table);
  ASSERT_EQ(table.size(), 1);
  EXPECT_EQ(table.front().group, 3);
  EXPECT_EQ(table.front().words[0], 7);
  const Entries entries(table.front().words + 1);
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(std::tuple(entries.view(0), entries.is_negative(0), entries.magnitude(0).to_string()),
            std::tuple(5U, false, "1267650600228229401496703205377"));
  EXPECT_EQ(std::tuple(entries.view(1), entries.is_negative(1), entries.magnitude(1).to_string()),
            std::tuple(6U, true, "2"));
  EXPECT_THROW(convert_first_format(store, std::span(page).first(7), 1, 3, table), StorageError);
}

}  // namespace
}  // namespace inarow::count
