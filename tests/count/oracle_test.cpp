// The counts of both routes against plain enumeration.
#include <gtest/gtest.h>

#include <algorithm>

#include "enumeration.hpp"
#include "harness/harness.hpp"
#include "row_question.hpp"

namespace inarow::oracle {
namespace {

void expect_table(const Enumeration& all, const CountQuestion& question, const std::vector<Breakdown>& by,
                  bool double_check) {
  for (const CountRow& row :
       count_by(question, by, {.memory_bytes = 1U << 30U}, {.double_check = double_check})) {
    const auto [narrowed, possible] = oracle::question_of_row(question, row);
    ASSERT_EQ(row.count, possible ? all.count(narrowed) : 0)
        << describe(narrowed) << ", a row of " << describe(question);
  }
}

// Every value of each condition by itself, and the tables that cross them.
void expect_each_condition(const Enumeration& all, Size size, int connect) {
  const CountQuestion plain{.size = size, .connect = connect};
  expect_table(all, plain, {Breakdown::stones, Breakdown::outcome}, true);
  expect_table(all, {.size = size, .connect = connect, .up_to_mirror = true}, {Breakdown::outcome}, true);
  expect_table(all, plain, {Breakdown::last_cell, Breakdown::outcome}, false);
  for (int column = 1; column <= size.width; ++column) {
    expect_table(all, {.size = size, .connect = connect, .first_column = column}, {Breakdown::outcome},
                 false);
    expect_table(all, {.size = size, .connect = connect, .last_column = column}, {}, false);
  }
  for (int row = 1; row <= size.height; ++row) {
    expect_table(all, {.size = size, .connect = connect, .last_row = row}, {Breakdown::outcome}, false);
  }
}

void expect_agreement(int least_cells, int most_cells, std::uint64_t mixes) {
  const std::vector<std::vector<Breakdown>> tables{{}, {Breakdown::outcome},  {}, {Breakdown::stones},
                                                   {}, {Breakdown::last_cell}};
  for (const Size size : sizes_between(least_cells, most_cells)) {
    // No colour has more than half the stones, so every K from `unreachable` up plays alike.
    const int unreachable = (size.cells() + 1) / 2 + 1;
    const int longest = std::max(size.width, size.height) + 1;
    for (int connect = 1; connect <= longest; ++connect) {
      if (connect >= unreachable && connect < longest) continue;
      const Enumeration all(size, connect);
      expect_each_condition(all, size, connect);
      for (std::uint64_t seed = 0; seed < mixes; ++seed) {
        expect_table(all, random_question(size, connect, seed), tables[seed % tables.size()], true);
      }
    }
  }
}

TEST(CountOracle, UpTo8Cells) { expect_agreement(0, 8, harness::sanitized ? 2 : 24); }

TEST(CountOracle, UpTo12Cells) {
  if (harness::sanitized) return expect_each_condition(Enumeration({4, 3}, 3), {4, 3}, 3);
  expect_agreement(8, 12, 12);
}

TEST(CountOracle, EveryCombinationOfConditions) {
  const Size size = harness::sanitized ? Size{2, 2} : Size{3, 3};
  const Enumeration all(size, size.width);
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

TEST(LongCountOracle, UpTo12Cells) { expect_agreement(0, 12, 300); }
TEST(LongCountOracle, UpTo16Cells) { expect_agreement(12, 16, 24); }

// Lines cross, and several stones can be last, only with some room.
TEST(LongCountOracle, TwentyCells) {
  for (const auto& [size, connect] : {std::pair{Size{5, 4}, 3}, {Size{4, 5}, 3}, {Size{5, 4}, 4}}) {
    const Enumeration all(size, connect);
    for (std::uint64_t seed = 0; seed < 24; ++seed)
      expect_table(all, random_question(size, connect, seed), {Breakdown::outcome}, true);
  }
}

}  // namespace
}  // namespace inarow::oracle
