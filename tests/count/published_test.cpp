// Counts that others have published, and counts too large for enumeration.
#include <gtest/gtest.h>

#include <functional>

#include "harness/harness.hpp"
#include "inarow/count.hpp"

namespace inarow {
namespace {

void expect_published_totals(const std::function<bool(Size)>& is_chosen, int expected_boards) {
  int boards = 0;
  for (const auto& row : harness::read_csv("drop_totals.csv")) {
    const CountQuestion question{.size = parse_size(row.at("board")),
                                 .connect = std::stoi(row.at("connect"))};
    if (!is_chosen(question.size)) continue;
    ++boards;
    EXPECT_EQ(count_positions(question).to_string(), row.at("positions")) << row.at("board");
  }
  EXPECT_EQ(boards, expected_boards);
}

bool is_quick(Size size) { return size.height <= 5 || size.cells() <= 32 || size == Size{7, 6}; }

TEST(CountPublished, Totals) {
  if (harness::sanitized)
    return expect_published_totals([](Size size) { return size.height <= 3 || size.cells() <= 20; }, 64);
  expect_published_totals(is_quick, 92);
}

TEST(LongCountPublished, OtherTotals) {
  expect_published_totals([](Size size) { return !is_quick(size); }, 19);
}

// Returns how many boards of the file it has counted.
int expect_outcomes(std::string_view file, bool gravity, const std::function<bool(Rules)>& is_chosen) {
  int boards = 0;
  for (const auto& row : harness::read_csv(file)) {
    const CountQuestion question{
        .size = parse_size(row.at("board")), .connect = std::stoi(row.at("connect")), .gravity = gravity};
    if (!is_chosen(question.rules())) continue;
    SCOPED_TRACE(row.at("board"));
    ++boards;
    BigCount total;
    for (const CountRow& part : count_by(question, {Breakdown::outcome}, {}, {.double_check = !gravity})) {
      EXPECT_EQ(part.count.to_string(), row.at(std::string(to_string(part.outcome.value()))));
      total += part.count;
    }
    EXPECT_TRUE(gravity || total.to_string() == row.at("positions")) << total;
  }
  return boards;
}

bool is_small(Rules rules) { return rules.size.cells() <= (harness::sanitized ? 25 : 36); }

TEST(CountPublished, TotalsWithoutGravity) {
  EXPECT_GT(expect_outcomes("placing_totals.csv", false, is_small), 0);
}

TEST(LongCountRecords, TheCheapestAreRecounted) {
  const auto is_cheap = [](Rules rules) {
    return rules == Rules{{7, 6}, 5} || rules == Rules{{10, 6}} || rules == Rules{{8, 7}};
  };
  EXPECT_EQ(expect_outcomes("drop_records.csv", true, is_cheap), 3);
  EXPECT_GT(expect_outcomes("placing_records.csv", false, is_small), 0);
}

void expect_stones_table(bool up_to_mirror) {
  const std::vector<CountRow> rows =
      count_by({.up_to_mirror = up_to_mirror}, {Breakdown::stones, Breakdown::outcome});
  const auto published = harness::read_csv("drop_7x6_by_stones.csv");
  ASSERT_EQ(rows.size(), 4 * published.size());
  for (std::size_t stones = 0; stones < published.size(); ++stones) {
    const BigCount won = rows[4 * stones].count + rows[4 * stones + 1].count;
    const BigCount all = won + rows[4 * stones + 2].count + rows[4 * stones + 3].count;
    EXPECT_EQ(all.to_string(), published[stones].at(up_to_mirror ? "up_to_mirror" : "positions")) << stones;
    if (up_to_mirror) continue;
    EXPECT_EQ(won.to_string(), published[stones].at("won")) << stones;
  }
}

TEST(CountPublished, StandardBoardByStones) {
  if (harness::sanitized) GTEST_SKIP() << "too slow here";
  expect_stones_table(false);
}

TEST(LongCountPublished, StandardBoardByStonesUpToMirror) { expect_stones_table(true); }

TEST(CountPublished, StandardBoardWithFewStones) {
  const auto published = harness::read_csv("drop_7x6_by_stones.csv");
  for (int stones = 0; stones <= 9; ++stones) {
    const auto& row = published.at(static_cast<std::size_t>(stones));
    EXPECT_EQ(count_positions({.stones = stones}).to_string(), row.at("positions"));
    EXPECT_EQ(count_positions({.stones = stones, .up_to_mirror = true}).to_string(), row.at("up_to_mirror"));
  }
}

// With no line possible, a row's positions are the ways to choose the black cells and then the white.
BigCount positions_of_one_row(std::uint64_t width) {
  BigCount total = 1;
  BigCount ways = 1;
  for (std::uint64_t stones = 1; stones <= width; ++stones)
    total += ways = ways * (width - stones + 1) / ((stones + 1) / 2);
  return total;
}

TEST(CountLargeNumbers, GrowToAnyLength) {
  EXPECT_EQ(count_positions({.size = {300, 1}, .connect = 301}, {}, {.double_check = true}),
            positions_of_one_row(300));
}

TEST(CountLargeNumbers, LinesMayOutnumberTheBitsOfAWord) {
  if (harness::sanitized) GTEST_SKIP() << "too slow here";
  EXPECT_EQ(count_positions({.size = {126, 1}, .connect = 64}, {}, {.double_check = true}),
            positions_of_one_row(126));
}

TEST(CountLargeBoards, FewStonesOrAFixedPatternKeepThemCheap) {
  EXPECT_EQ(count_positions({.size = {30, 30}, .stones = 2}), 900);
  EXPECT_EQ(count_positions({.size = {1, 1000}}), 1001);
  const Pattern corner{Board({30, 30}), {{1, 1}, {2, 1}, {1, 2}, {2, 2}}};
  EXPECT_EQ(count_positions({.size = {30, 30}, .pattern = corner}, {}, {.double_check = true}),
            count_positions({.size = {2, 2}}));
}

}  // namespace
}  // namespace inarow
