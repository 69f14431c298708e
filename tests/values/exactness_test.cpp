#include <gtest/gtest.h>

#include <map>
#include <set>

#include "inarow/solve.hpp"
#include "plain.hpp"
#include "values/sweep.hpp"

namespace inarow::values {
namespace {

// Compares each position that has no line with its block, or sees that its mirror image was compared.
void expect_every_value(const Rules& rules, const plain::Positions& positions, Cut cut) {
  if (!Layout(rules, cut).lines_fit()) return;
  std::map<Cells, std::vector<std::pair<Cells, int>>> by_filled;
  for (const auto& [key, position] : positions.all()) {
    if (!position.has_line) by_filled[key >> 32U].emplace_back(key & 0xFFFFFFFFU, position.for_black);
  }
  std::set<Cells> compared;
  std::size_t wrong = 0;
  const auto compare = [&](const Sides& sides, Profile profile, const Block& block) {
    const Cells filled = *compared.insert(sides.cells(profile)).first;
    const int mover = sides.stones(profile) % 2 == 0 ? 1 : -1;
    for (const auto& [blacks, for_black] : by_filled[filled]) {
      const std::size_t value = block.value(sides.left.state_of(filled, blacks), sides.right.state_of(filled, blacks));
      wrong += static_cast<int>(value) - 1 == mover * for_black ? 0 : 1;
    }
  };
  const Task task{.rules = rules, .most_stones = static_cast<std::size_t>(rules.size.cells())};
  support::Work work({.threads = 1});
  Checkpoint none(task, {}, {}, work);
  static_cast<void>(sweep(task, {.cut = cut, .watch = compare}, none, work));
  EXPECT_EQ(wrong, 0U);
  for (const auto& [filled, boards] : by_filled) EXPECT_TRUE(compared.contains(filled) || compared.contains(positions.image(filled, 1)));
}

// A second check always takes the sweep, however few the positions.
void expect_exact(const Rules& rules) {
  SCOPED_TRACE((Task{.rules = rules}.describe()));
  const plain::Positions positions(rules);
  for (const Cut cut : {Cut::middle, Cut::off_middle}) expect_every_value(rules, positions, cut);
  const ValueOptions twice{.count = {.double_check = true}};
  CountQuestion question{.size = rules.size, .connect = rules.connect, .gravity = rules.gravity};
  EXPECT_EQ(count_values(question, {.threads = 1}, twice), positions.table());
  question.up_to_mirror = true;
  EXPECT_EQ(count_values(question, {.threads = 1}, twice), positions.table(2));
  if (rules.gravity) return;
  question.up_to_symmetry = true;
  EXPECT_EQ(count_values(question, {.threads = 1}, twice), positions.table(rules.size.width == rules.size.height ? 8 : 4));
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

// Its left side has lines that cross the cut in the mirror image.
TEST(Values, EqualPlainRecursionOnAnOddWidth) { expect_exact({{5, 3}, 3}); }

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

TEST(LongValues, EqualPlainRecursionWithGravity) { expect_exact_boards(true, 13, 20); }
TEST(LongValues, EqualPlainRecursionWithoutGravity) { expect_exact_boards(false, 10, 14); }

}  // namespace
}  // namespace inarow::values
