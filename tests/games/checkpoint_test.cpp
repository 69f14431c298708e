#include "games/checkpoint.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "games/engines.hpp"
#include "games/routes.hpp"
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

// The stones of the table that the folder holds, or -1.
int saved_stones(const Task& task, const std::filesystem::path& folder, std::size_t finished_routes) {
  support::Work work({});
  Checkpoint checkpoint(work, task, folder, {});
  struct Found {
    int stones;
  };
  try {
    if (checkpoint.finished().size() == finished_routes)
      (void)checkpoint.resume([](support::StoredFile&, int stones) { throw Found{stones}; });
  } catch (const Found& found) {
    return found.stones;
  }
  return -1;
}

TEST(GamesCheckpoint, ACountThatRanOutOfMemoryResumesInEachRoute) {
  const Task task{{{5, 4}, 4}, 14, true};
  const harness::TemporaryFolder folder;
  const CountOptions first{.checkpoint = folder.path()};
  EXPECT_THROW((void)tally_with(task, first, {.threads = 1, .memory_bytes = 160 << 10}), LimitError);
  EXPECT_GT(saved_stones(task, folder.path(), 0), 5);
  const Tally expected = tally_with(task, {});
  EXPECT_EQ(tally_with(task, first), expected);

  const CountOptions both{.double_check = true, .checkpoint = folder.path()};
  EXPECT_THROW((void)tally_with(task, both, {.threads = 1, .memory_bytes = 160 << 10}), LimitError);
  EXPECT_GT(saved_stones(task, folder.path(), 1), 5);
  EXPECT_EQ(tally_with(task, both), expected);
  // Nothing is left to do, so no memory is needed.
  EXPECT_EQ(tally_with(task, both, {.memory_bytes = 1}), expected);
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
  std::fstream(folder / "inarow-checkpoint", std::ios::in | std::ios::out | std::ios::binary).seekp(150)
      << "xx";
  EXPECT_THROW((void)count_games({{4, 3}}, {}, options), StorageError);
}

}  // namespace
}  // namespace inarow::games
