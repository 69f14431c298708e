#include <gtest/gtest.h>

#include <filesystem>
#include <tuple>

#include "harness/errors.hpp"
#include "plain.hpp"
#include "published.hpp"
#include "values/sweep.hpp"

namespace inarow::values {
namespace {

constexpr Task saved_task{.rules = {{3, 3}, 3}, .most_stones = 9};
constexpr CountQuestion saved_question{.size = {3, 3}, .connect = 3};

// Saves each layer, and fails on the first block with `stones`. Returns the most stones that it met.
std::size_t sweep_until(const Task& task, Cut cut, const std::filesystem::path& folder, std::size_t stones) {
  support::Work work({.threads = 1});
  Checkpoint checkpoint(task, {.checkpoint = folder}, {}, work);
  std::size_t most = 0;
  const auto watch = [&](const Sides& sides, Profile profile, const Block& /*block*/) {
    most = std::max(most, sides.stones(profile));
    if (sides.stones(profile) == stones) throw Interrupted();
  };
  EXPECT_THROW(std::ignore = sweep(task, {.cut = cut, .watch = watch}, checkpoint, work), Interrupted);
  return most;
}

TEST(ValuesCheckpoint, EachCutGoesOnFromItsLastLayer) {
  const Task task{.rules = {{5, 4}}, .most_stones = 20};
  const harness::TemporaryFolder folder;
  ValueOptions options{.count = {.checkpoint = folder.path()}};
  for (const Cut cut : {Cut::middle, Cut::off_middle}) {
    EXPECT_EQ(sweep_until(task, cut, folder.path(), 15), 20U);
    EXPECT_EQ(sweep_until(task, cut, folder.path(), 11), 15U);
    options.count.double_check = cut == Cut::off_middle;
    EXPECT_EQ(count_values({.size = {5, 4}}, {}, options), published_table("5x4"));
  }
}

// Each holds the layer of 6 stones of its cut.
TEST(ValuesCheckpoint, FilesOfVersion1StillResume) {
  for (const auto& [name, cut] : {std::pair{"first-cut", Cut::middle}, {"second-cut", Cut::off_middle}}) {
    const harness::TemporaryFolder folder;
    std::filesystem::copy(harness::data_path("values_checkpoint_v1") / name, folder / "inarow-checkpoint");
    EXPECT_EQ(sweep_until(saved_task, cut, folder.path(), 4), 5U);
    EXPECT_EQ(count_values(saved_question, {}, {.count = {.double_check = true, .checkpoint = folder.path()}}),
              plain::Positions(saved_task.rules).table());
  }
}

TEST(ValuesCheckpoint, AnotherQuestionOrADamagedFileIsRefused) {
  const harness::TemporaryFolder folder;
  sweep_until(saved_task, Cut::middle, folder.path(), 5);
  const auto refusal = [&](const CountQuestion& question) {
    return harness::message_of<StorageError>([&] { std::ignore = count_values(question, {}, {.count = {.checkpoint = folder.path()}}); });
  };
  EXPECT_NE(refusal({.size = {3, 3}, .connect = 2}).find("another question (values of 3x3, K = 3"), std::string::npos);
  std::string bytes = harness::read_file(folder / "inarow-checkpoint");
  bytes[bytes.size() / 2] ^= 1;
  harness::write_file(folder / "inarow-checkpoint", bytes);
  EXPECT_NE(refusal(saved_question).find("damaged"), std::string::npos) << refusal(saved_question);
}

TEST(ValuesCheckpoint, ASaveThatFailsIsAWarning) {
  const harness::TemporaryFolder folder;
  std::vector<std::string> warnings;
  support::Work work({.threads = 1});
  const auto note = [&](const Message& warning) { warnings.push_back(warning.text); };
  Checkpoint checkpoint(saved_task, {.checkpoint = folder / "state", .on_warning = note}, {}, work);
  std::filesystem::remove_all(folder / "state");
  Checkpoint none(saved_task, {}, {}, work);
  EXPECT_EQ(sweep(saved_task, {}, checkpoint, work), sweep(saved_task, {}, none, work));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].starts_with("progress is not being saved: ")) << warnings[0];
}

}  // namespace
}  // namespace inarow::values
