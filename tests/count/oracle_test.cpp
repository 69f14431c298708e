// The counts of both games and both routes against plain enumeration.
#include <gtest/gtest.h>

#include <algorithm>

#include "count/question.hpp"
#include "enumeration.hpp"
#include "harness/harness.hpp"

namespace inarow::oracle {
namespace {

void expect_table(const Enumeration& all, const CountQuestion& question, const std::vector<Breakdown>& by,
                  bool double_check) {
  for (const CountRow& row :
       count_by(question, by, {.memory_bytes = 1U << 30U}, {.double_check = double_check})) {
    ASSERT_EQ(row.count, all.count(question, row)) << count::describe(question, by);
  }
}

// Every value of each condition by itself, and the tables that cross them.
void expect_each_condition(const Enumeration& all, const Rules& rules) {
  const CountQuestion plain{.size = rules.size, .connect = rules.connect, .gravity = rules.gravity};
  const auto with = [&](auto condition, auto value) {
    CountQuestion question = plain;
    question.*condition = value;
    return question;
  };
  expect_table(all, plain, {Breakdown::stones, Breakdown::outcome}, true);
  expect_table(all, with(&CountQuestion::up_to_mirror, true), {Breakdown::outcome}, true);
  expect_table(all, plain, {Breakdown::last_cell, Breakdown::outcome}, false);
  for (int column = 1; column <= rules.size.width; ++column) {
    expect_table(all, with(&CountQuestion::first_column, column), {Breakdown::outcome}, false);
    expect_table(all, with(&CountQuestion::last_column, column), {}, false);
  }
  for (int row = 1; row <= rules.size.height; ++row)
    expect_table(all, with(&CountQuestion::last_row, row), {Breakdown::outcome}, false);
}

void expect_agreement(const std::vector<Size>& sizes, bool gravity, std::uint64_t mixes) {
  const std::vector<std::vector<Breakdown>> tables{{},
                                                   {Breakdown::outcome},
                                                   {Breakdown::stones},
                                                   {Breakdown::last_cell},
                                                   {},
                                                   {Breakdown::last_cell, Breakdown::outcome}};
  std::size_t table = 0;
  for (const Size size : sizes) {
    // No colour has more than half the stones, so every K from `unreachable` up plays alike.
    const int unreachable = (size.cells() + 1) / 2 + 1;
    const int longest = std::max(size.width, size.height) + 1;
    for (Rules rules{size, 1, gravity}; rules.connect <= longest; ++rules.connect) {
      if (rules.connect >= unreachable && rules.connect < longest) continue;
      const Enumeration all(rules);
      expect_each_condition(all, rules);
      for (std::uint64_t seed = 0; seed < mixes; ++seed)
        expect_table(all, random_question(rules, seed), tables[table++ % tables.size()], true);
    }
  }
}

TEST(CountOracle, UpTo8Cells) { expect_agreement(sizes_between(0, 8), true, harness::sanitized ? 2 : 24); }

TEST(CountOracle, UpTo12Cells) {
  if (harness::sanitized) return expect_each_condition(Enumeration({{4, 3}, 3}), {{4, 3}, 3});
  expect_agreement(sizes_between(8, 12), true, 12);
}

TEST(CountOracle, WithoutGravity) {
  expect_agreement(sizes_between(0, 6), false, harness::sanitized ? 1 : 4);
  expect_agreement({{3, 3}}, false, harness::sanitized ? 2 : 6);
}

TEST(CountOracle, EveryCombinationOfConditions) {
  const Size size = harness::sanitized ? Size{2, 2} : Size{3, 3};
  const Enumeration all({size, size.width});
  const auto or_none = [](int value) { return value == 0 ? std::nullopt : std::optional(value); };
  const int choices = size.width + 1;
  for (int mix = 0; mix < 2 * 5 * choices * choices * choices; ++mix) {
    CountQuestion question{.size = size,
                           .connect = size.width,
                           .first_column = or_none(mix / 10 % choices),
                           .last_row = or_none(mix / 10 / choices % choices),
                           .last_column = or_none(mix / 10 / choices / choices),
                           .up_to_mirror = mix % 2 == 1};
    if (mix / 2 % 5 < 4) question.outcome = static_cast<Outcome>(mix / 2 % 5);
    expect_table(all, question, {Breakdown::stones}, true);
  }
}

TEST(LongCountOracle, UpTo12Cells) { expect_agreement(sizes_between(0, 12), true, 300); }
TEST(LongCountOracle, UpTo16Cells) { expect_agreement(sizes_between(12, 16), true, 24); }

TEST(LongCountOracle, WithoutGravity) {
  expect_agreement(sizes_between(6, 12), false, 3);
  expect_agreement({{3, 3}}, false, 100);
}

// Lines cross, and several stones can be last, only with some room.
TEST(LongCountOracle, TwentyCells) {
  for (const Rules& rules : {Rules{{5, 4}, 3}, {{4, 5}, 3}, {{5, 4}, 4}}) {
    const Enumeration all(rules);
    for (std::uint64_t seed = 0; seed < 24; ++seed)
      expect_table(all, random_question(rules, seed), {Breakdown::outcome}, true);
  }
}

}  // namespace
}  // namespace inarow::oracle
