// The prover against plain minimax and published values, and within its limits.
#include <gtest/gtest.h>

#include <chrono>
#include <stop_token>
#include <vector>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/proof.hpp"
#include "plain.hpp"
#include "proof/share.hpp"

namespace inarow {
namespace {

void expect_proved(const Game& game, Outcome outcome) {
  SCOPED_TRACE(reference::describe(game));
  const Proof made = prove(game, {.threads = 1, .memory_bytes = 1U << 30U});
  EXPECT_EQ(made.proved.outcome, outcome);
  EXPECT_EQ(made.proved.game.rules(), game.rules());
  EXPECT_EQ(made.proved.game.moves(), game.moves());
  EXPECT_EQ(made.proved.bytes, made.bytes.size());
}

TEST(Prove, AgreesWithMinimaxOnEverySmallEmptyBoard) {
  reference::Winners winners;
  for (const bool gravity : {true, false}) {
    for (const Rules& rules : reference::small_rules(gravity ? 9 : 7, gravity))
      expect_proved(Game(rules), winners.of(Game(rules)));
  }
}

TEST(Prove, AgreesWithMinimaxOnEndingsOfEveryKindOfBoard) {
  support::Random random(4);
  reference::Winners winners;
  for (const Rules& rules : {Rules{{7, 6}},
                             {{8, 7}},
                             {{8, 8}},
                             {{4, 31}},
                             {{16, 7}, 6},
                             {{64, 1}},
                             {{1, 127}},
                             {{7, 6}, 5},
                             {{3, 3}, 3, false},
                             {{5, 5}, 4, false},
                             {{8, 8}, 6, false}}) {
    for (int i = 0; i < 5; ++i) {
      const Game game =
          reference::random_ending(rules, rules.gravity && rules.size.height > 1 ? 12 : 7, random);
      expect_proved(game, winners.of(game));
    }
  }
}

TEST(Prove, TakesTheBoardsWithTheMostLines) {
  expect_proved(Game(Rules{{10, 11}, 2}), Outcome::black);
  expect_proved(Game(Rules{{16, 7}, 3}), Outcome::black);
  expect_proved(Game(Rules{{8, 8}, 3, false}), Outcome::black);
}

void expect_published(int least_cells, int most_cells) {
  for (const auto& row : harness::read_csv("drop_values.csv")) {
    const Size size = parse_size(row.at("board"));
    if (size.cells() < least_cells || size.cells() > most_cells) continue;
    EXPECT_EQ(to_string(prove(Game(Rules{size})).proved.outcome), row.at("result")) << row.at("board");
  }
}

TEST(Prove, AgreesWithThePublishedValues) {
  expect_published(0, 24);
  expect_proved(Game(Rules{{5, 5}, 4, false}), Outcome::draw);
  expect_proved(Game(Rules{{6, 5}, 4, false}), Outcome::black);
}

TEST(LongProve, AgreesWithThePublishedValues) { expect_published(25, 35); }

TEST(LongProve, ProvesConnectFourInElevenKilobytes) {
  const Proof made = prove(Game(Rules{}));
  EXPECT_EQ(made.proved.outcome, Outcome::black);
  EXPECT_LT(made.bytes.size(), 11'000U);
}

TEST(Prove, GivesTheSameBytesOnAnyThreads) {
  EXPECT_EQ(prove(Game(Rules{{6, 4}}), {.threads = 1}).bytes,
            prove(Game(Rules{{6, 4}}), {.threads = 2}).bytes);
}

TEST(Prove, RefusesAFinishedGameAndAnOversizedBoard) {
  EXPECT_THROW((void)prove(parse_game("1212121", {}, 4)), InputError);
  EXPECT_THROW((void)prove(Game(Rules{{12, 12}})), LimitError);
  EXPECT_THROW((void)prove(Game(Rules{{9, 9}, 5, false})), LimitError);
}

TEST(Prove, HeedsItsLimitsAndSoDoesVerify) {
  const Game game(Rules{{5, 5}, 4, false});
  const auto file = harness::data_path("proofs/7x6.v1.proof");
  const Control small{.memory_bytes = 1U << 18U};
  const std::string too_small = "the memory limit of 256 KiB was reached";
  EXPECT_EQ(harness::message_of<LimitError>([&] { (void)prove(game, small); }), too_small);
  EXPECT_EQ(harness::message_of<LimitError>([&] { (void)verify_file(file, small); }), too_small);
  const Control brief{.time_limit = std::chrono::milliseconds(20)};
  const std::string too_brief = "the time limit of 20 ms was reached";
  EXPECT_EQ(harness::message_of<LimitError>([&] { (void)prove(Game(Rules{}), brief); }), too_brief);
  EXPECT_EQ(harness::message_of<LimitError>([&] { (void)verify_file(file, brief); }), too_brief);
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW((void)prove(game, {.stop = stop.get_token()}), Interrupted);
  EXPECT_THROW((void)verify_file(file, {.stop = stop.get_token()}), Interrupted);
}

TEST(Prove, CountsEachDistinctReplyAlikeInItsProgress) {
  const auto share = [](const Rules& rules, const std::vector<int>& start, const std::vector<int>& path) {
    checker::Claim claim = proof::claim_of(Game(rules), Outcome::draw);
    claim.moves = start;
    return proof::walked_share(claim, path);
  };
  const Rules five{{5, 4}};
  EXPECT_EQ(share(five, {}, {}), 0);
  EXPECT_DOUBLE_EQ(share(five, {}, {4}), 1.0 / 3);
  EXPECT_DOUBLE_EQ(share(five, {}, {4, 5, 12}), (1.0 / 3) + (3.0 / 15));
  EXPECT_DOUBLE_EQ(share(five, {}, {8, 9}), 2.0 / 3);
  EXPECT_DOUBLE_EQ(share(five, {}, {12, 13, 16}), 1);
  EXPECT_DOUBLE_EQ(share(five, {4, 5}, {4, 5, 12}), 3.0 / 5);
  EXPECT_DOUBLE_EQ(share({{3, 3}, 3, false}, {}, {4}), 2.0 / 3);
}

}  // namespace
}  // namespace inarow
