#include <gtest/gtest.h>

#include <map>

#include "inarow/solve.hpp"
#include "plain.hpp"
#include "values/plan.hpp"
#include "watch.hpp"

namespace inarow::values {
namespace {

// Compares each position that has no line with its block, or sees that its image was compared.
void expect_every_value(const Rules& rules, const plain::Positions& positions, Cut cut, bool is_exact) {
  std::map<Cells, std::vector<std::pair<Cells, int>>> by_filled;
  for (const auto& [key, position] : positions.all()) {
    if (!position.has_line)
      by_filled[key >> 32U].emplace_back(key & 0xFFFFFFFFU,
                                         is_exact ? position.score : std::clamp(position.score, -1, 1));
  }
  std::map<Cells, std::size_t> compared;
  std::size_t wrong = 0;
  Task task = whole_task(rules);
  task.is_exact = is_exact;
  watch_sweep(task, {.cut = cut}, [&](const Sides& sides, Profile profile, const Block& block) {
    const Cells filled = sides.cells(profile);
    for (const auto& [blacks, value] : by_filled[filled]) {
      if ((blacks & sides.spine.cells) != sides.spine.blacks) continue;
      ++compared[filled];
      wrong += block.value(sides.left.state_of(filled, blacks), sides.right.state_of(filled, blacks),
                           sides.stones(profile)) == value
                   ? 0
                   : 1;
    }
  });
  EXPECT_EQ(wrong, 0U);
  for (const auto& [filled, boards] : by_filled)
    EXPECT_EQ(std::max(compared[filled], compared[positions.image(filled, rules.gravity ? 1 : 3)]),
              boards.size());
}

// A second check always takes the sweep, however few the positions.
void expect_exact(const Rules& rules) {
  SCOPED_TRACE((Task{.rules = rules}.describe()));
  const plain::Positions positions(rules);
  for (const Cut cut : cuts_of(rules)) {
    for (const bool is_exact : {false, true}) expect_every_value(rules, positions, cut, is_exact);
  }
  const ValueOptions twice{.count = {.double_check = true}};
  CountQuestion question{.size = rules.size, .connect = rules.connect, .gravity = rules.gravity};
  EXPECT_EQ(count_values(question, {.threads = 1}, twice), positions.table());
  question.up_to_mirror = true;
  EXPECT_EQ(count_values(question, {.threads = 1}, twice), positions.table(2));
  if (rules.gravity) return;
  question.up_to_symmetry = true;
  EXPECT_EQ(count_values(question, {.threads = 1}, twice),
            positions.table(rules.size.width == rules.size.height ? 8 : 4));
}

void expect_exact_boards(bool gravity, int least_cells, int most_cells) {
  constexpr int longest_side = 7;
  for (int width = 1; width <= longest_side; ++width) {
    for (int height = 1; height <= longest_side; ++height) {
      if (width * height < least_cells || width * height > most_cells) continue;
      for (int connect = 1; connect <= 5; ++connect) expect_exact({{width, height}, connect, gravity});
    }
  }
}

TEST(Values, EqualPlainRecursionWithGravity) { expect_exact_boards(true, 1, 12); }
TEST(Values, EqualPlainRecursionWithoutGravity) { expect_exact_boards(false, 1, 9); }

// Lines cross its spine, and end in it.
TEST(Values, EqualPlainRecursionOnAnOddWidth) { expect_exact({{5, 3}, 3}); }

// A column too tall for a spine.
TEST(Values, EqualPlainRecursionOnATallBoard) {
  expect_exact({{1, 12}, 2});
  expect_exact({{2, 9}, 3});
}

TEST(Values, EqualTheSolversUnderEachConditionThatBothTake) {
  for (const CountQuestion& question : std::vector<CountQuestion>{
           {.size = {4, 4}, .stones = 9},
           {.size = {5, 4}, .stones = 6, .up_to_mirror = true},
           {.size = {4, 3}, .connect = 3, .outcome = Outcome::ongoing},
           {.size = {4, 3}, .connect = 3, .outcome = Outcome::white, .last_row = 2},
           {.size = {4, 3}, .connect = 3, .stones = 12},
           {.size = {3, 4}, .connect = 3, .stones = 4, .gravity = false, .up_to_symmetry = true}}) {
    Solver solver({.size = question.size, .connect = question.connect, .gravity = question.gravity});
    const std::vector<ValueRow> expected = count_by_value(solver, question);
    EXPECT_EQ(count_values(question, {}, {.count = {.double_check = true}}), expected);
    EXPECT_EQ(count_values(question), expected);
  }
}

TEST(LongValues, EqualPlainRecursionWithGravity) { expect_exact_boards(true, 13, 16); }
TEST(LongValues, EqualPlainRecursionWithoutGravity) { expect_exact_boards(false, 10, 12); }

}  // namespace
}  // namespace inarow::values
