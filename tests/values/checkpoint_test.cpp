#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <thread>

#include "harness/errors.hpp"
#include "published.hpp"
#include "values/tally.hpp"
#include "watch.hpp"

namespace inarow::values {
namespace {

using Names = std::set<std::string>;

constexpr Rules saved_rules{{3, 3}, 3};

SweepOptions saving_each_part(const std::filesystem::path& folder, Cut cut = {1, true}) {
  return {.cut = cut, .count = {.checkpoint = folder}, .between_saves = {}};
}

// Fails on meeting that spine. Returns the spines that it met before.
Names sweep_until(const std::filesystem::path& folder, const std::string& last) {
  Names met;
  const Watch watch = [&](const Sides& sides, Profile /*profile*/, const Block& /*block*/) {
    if (sides.spine.stones == last) throw Interrupted();
    met.insert(sides.spine.stones);
  };
  EXPECT_THROW(watch_sweep(whole_task(saved_rules), saving_each_part(folder), watch), Interrupted);
  return met;
}

Names parts_in(const std::filesystem::path& folder) {
  constexpr std::string_view start = "inarow-values-1-spine-";
  Names names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (const std::string name = entry.path().filename().string(); name.starts_with(start))
      names.insert(name.substr(start.size(), name.find('.') - start.size()));
  }
  return names;
}

Tallies tally_of(const Rules& rules, const SweepOptions& options) {
  support::Work work({.threads = 1});
  return tally(whole_task(rules), options, Wins::counted, work);
}

TEST(ValuesCheckpoint, HoldsOnlyTheWaitingPartsAndSolvesNoneAgain) {
  const harness::TemporaryFolder folder;
  EXPECT_EQ(sweep_until(folder.path(), "bw"), (Names{"bbw", "bb", "bwb", "bww"}));
  EXPECT_EQ(parts_in(folder.path()), (Names{"bb", "bwb", "bww"}));
  EXPECT_EQ(sweep_until(folder.path(), "wbb"), (Names{"bw", "b"}));
  EXPECT_EQ(parts_in(folder.path()), Names{"b"});
}

// A folder lies where a part belongs.
TEST(ValuesCheckpoint, ASaveThatFailsIsAWarning) {
  const harness::TemporaryFolder folder;
  SweepOptions options = saving_each_part(folder.path());
  std::vector<std::string> warnings;
  options.count.on_warning = [&](const Message& warning) { warnings.push_back(warning.text); };
  const std::filesystem::path obstacle = folder / "inarow-values-1-spine-w.found";
  const Watch block_a_save = [&](const Sides& sides, Profile /*profile*/, const Block& /*block*/) {
    if (sides.spine.stones == "w") std::filesystem::create_directories(obstacle / "full");
  };
  watch_sweep(whole_task(saved_rules), options, block_a_save);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].starts_with("progress is not being saved: ")) << warnings[0];
}

// It holds the parts "b", "wb" and "wwb".
TEST(ValuesCheckpoint, StoredFilesStillResume) {
  const harness::TemporaryFolder folder;
  std::filesystem::copy(harness::data_path("values-checkpoint"), folder.path());
  EXPECT_EQ(parts_in(folder.path()), (Names{"b", "wb", "wwb"}));
  EXPECT_EQ(tally_of(saved_rules, saving_each_part(folder.path())),
            tally_of(saved_rules, {.cut = {1, false}}));
  EXPECT_EQ(parts_in(folder.path()), Names{""});
}

TEST(ValuesCheckpoint, AFinishedCountIsReadBackAndCanBeDoubleChecked) {
  const harness::TemporaryFolder folder;
  for (const bool twice : {false, false, true, true})
    EXPECT_EQ(
        count_values({.size = {5, 4}}, {}, {.count = {.double_check = twice, .checkpoint = folder.path()}}),
        published_table("5x4"));
}

TEST(ValuesCheckpoint, AnotherQuestionOrADamagedFileIsRefused) {
  const harness::TemporaryFolder folder;
  sweep_until(folder.path(), "wbb");
  const auto refusal = [&](const Rules& rules) {
    return harness::message_of<StorageError>([&] { tally_of(rules, saving_each_part(folder.path())); });
  };
  EXPECT_NE(refusal({{3, 3}, 2}).find("another question (values of 3x3, K = 3"), std::string::npos);
  const std::string part = folder / "inarow-values-1-spine-b.5";
  std::string bytes = harness::read_file(part);
  bytes[bytes.size() / 2] ^= 1;
  harness::write_file(part, bytes);
  EXPECT_NE(refusal(saved_rules).find("damaged"), std::string::npos) << refusal(saved_rules);
}

TEST(ValuesCheckpoint, HoldsTheLayersThatLeaveTheMemory) {
  const harness::TemporaryFolder folder;
  const SweepOptions options{
      .cut = {1, true}, .count = {.checkpoint = folder.path()}, .working_bytes = UINT64_MAX};
  EXPECT_EQ(tally_of(saved_rules, options), tally_of(saved_rules, {.cut = {1, false}}));
  EXPECT_EQ(parts_in(folder.path()), Names{""});
}

TEST(LongValuesCheckpoint, AKilledCountResumes) {
  const harness::TemporaryFolder folder;
  const std::vector<std::string> command{harness::program_path(),
                                         "count",
                                         "--board",
                                         "6x5",
                                         "--by",
                                         "value",
                                         "--format",
                                         "csv",
                                         "--double-check",
                                         "--checkpoint",
                                         folder.path().string()};
  harness::Process first(command);
  const auto has_saved = [&] {
    return std::ranges::any_of(std::filesystem::directory_iterator(folder.path()),
                               [](const auto& entry) { return entry.path().extension() == ".found"; });
  };
  for (int waits = 0; waits < 60'000 && !has_saved(); ++waits)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  first.signal(SIGKILL);
  ASSERT_EQ(first.finish().signal, SIGKILL);
  EXPECT_EQ(harness::run_command(command).out,
            "value,count\nblack,1371464752\nwhite,1152051057\ndraw,295456833\n");
}

}  // namespace
}  // namespace inarow::values
