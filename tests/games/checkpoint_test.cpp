#include "games/checkpoint.hpp"

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "games/engines.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/games.hpp"

namespace inarow::games {
namespace {

constexpr Task saved_task{{{4, 3}, 3}, 12, true};

Tally tally_with(const Task& task, const CountOptions& options, const Control& control = {}) {
  support::Work work(control);
  return tally_games(work, task, options, {});
}

// Gives the count a little more memory each time, so that it stops at many places. Returns how often a
// route went on from a saved table, by the routes that had ended.
std::array<int, 3> count_in_stages(const Task& task, const CountOptions& options, const Tally& expected) {
  std::array<int, 3> resumed{};
  for (std::uint64_t bytes = 64 << 10;; bytes += bytes / 4) {
    try {
      EXPECT_EQ(tally_with(task, options, {.threads = 1, .memory_bytes = bytes}), expected);
      return resumed;
    } catch (const LimitError&) {
      support::Work work({});
      const bool has_table = std::filesystem::file_size(*options.checkpoint / "inarow-checkpoint") > 4096;
      resumed.at(Checkpoint(work, task, options.checkpoint, {}).finished().size()) += has_table ? 1 : 0;
    }
  }
}

TEST(GamesCheckpoint, ACountThatRanOutOfMemoryResumesInEachRoute) {
  const Task task{{{4, 5}, 4}, 20, true};
  const harness::TemporaryFolder folder;
  const Tally expected = tally_with(task, {});
  EXPECT_GT(count_in_stages(task, {.checkpoint = folder.path()}, expected)[0], 0);
  const CountOptions both{.double_check = true, .checkpoint = folder.path()};
  EXPECT_GT(count_in_stages(task, both, expected)[1], 0);
  // Nothing is left to do, so no memory is needed.
  EXPECT_EQ(tally_with(task, both, {.memory_bytes = 1}), expected);
}

// Each holds a table from the middle of its route. The first route's takes two passes.
TEST(GamesCheckpoint, FilesOfVersion1StillResume) {
  for (const std::string route : {"first-route", "second-route"}) {
    const harness::TemporaryFolder folder;
    std::filesystem::copy(harness::data_path("games_checkpoint_v1/" + route), folder / "inarow-checkpoint");
    const Odds odds = random_play({{4, 4}}, {}, {.double_check = true, .checkpoint = folder.path()});
    EXPECT_EQ(to_string(odds.draw), "239401832029/495338913792");
  }
}

TEST(GamesCheckpoint, ACountWithoutGravityResumesToo) {
  const harness::TemporaryFolder folder;
  const CountOptions options{.checkpoint = folder.path()};
  for (int run = 0; run < 2; ++run) EXPECT_EQ(count_games({{3, 3}, 3, false}, {}, options), 255168);
  EXPECT_THROW((void)count_games({{3, 3}, 3}, {}, options), StorageError);
}

TEST(GamesCheckpoint, TheDoubleCheckWithholdsAWrongCount) {
  for (const Task& task : {saved_task, Task{{{2, 4}, 3}, 8}}) {
    const harness::TemporaryFolder folder;
    Tally wrong = tally_with(task, {});
    wrong.won[7] += 1;
    support::Work work({});
    Checkpoint(work, task, folder.path(), {}).finish_route(wrong);
    EXPECT_THROW((void)tally_with(task, {.double_check = true, .checkpoint = folder.path()}), CheckError);
    EXPECT_THROW((void)tally_with(task, {.checkpoint = folder.path()}), CheckError);
  }
}

TEST(GamesCheckpoint, AnotherQuestionOrADamagedFileIsRefused) {
  const harness::TemporaryFolder folder;
  const CountOptions options{.checkpoint = folder.path()};
  EXPECT_EQ(count_games({{4, 3}}, {}, options), 356232);
  EXPECT_THROW((void)count_games({{4, 3}, 3}, {}, options), StorageError);
  EXPECT_THROW((void)count_games({.size = {4, 3}, .stones = 9}, {}, options), StorageError);
  EXPECT_THROW((void)random_play({{4, 3}}, {}, options), StorageError);
  EXPECT_THROW((void)count_positions({{4, 3}}, {}, options), StorageError);
  std::fstream(folder.path() / "inarow-checkpoint", std::ios::in | std::ios::out | std::ios::binary)
          .seekp(150)
      << "xx";
  EXPECT_THROW((void)count_games({{4, 3}}, {}, options), StorageError);
}

}  // namespace
}  // namespace inarow::games
