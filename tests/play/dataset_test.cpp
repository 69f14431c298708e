// Data sets, and the grades that are made from them.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "harness/errors.hpp"
#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "play/met_positions.hpp"
#include "solve/free_minimax.hpp"
#include "solve/minimax.hpp"

namespace inarow {
namespace {

std::vector<std::string> boards_of(Solver& solver, const DatasetQuestion& question,
                                   const Control& control = {}) {
  std::vector<std::string> boards;
  const std::uint64_t made = make_dataset(
      solver, question, [&](const LabelledPosition& row) { boards.push_back(to_string(row.game.board())); },
      control);
  EXPECT_EQ(made, boards.size());
  return boards;
}

bool has_playable_winning_cell(const DropGame& game) {
  for (const Cell cell : game.game().legal_moves()) {
    for (const Colour colour : {Colour::black, Colour::white}) {
      Board board = game.board();
      board.set(cell, colour);
      if (board.has_line(colour, game.connect())) return true;
    }
  }
  return false;
}

TEST(Dataset, IsDistinctEvenAndRightlyLabelled) {
  oracle::Minimax minimax({4, 4}, 4);
  Solver solver({.size = {4, 4}});
  std::set<std::string> boards;
  std::map<std::size_t, int> by_stones;
  const auto check = [&](const LabelledPosition& row) {
    boards.insert(to_string(row.game.board()));
    ++by_stones[row.game.moves().size()];
    ASSERT_EQ(row.score, minimax.score(DropGame(row.game)));
    std::vector<std::optional<int>> expected(4);
    for (const int column : DropGame(row.game).legal_moves()) {
      expected.at(static_cast<std::size_t>(column) - 1) = minimax.column_score(DropGame(row.game), column);
    }
    ASSERT_EQ(row.move_scores, expected);
  };
  make_dataset(solver, {.positions = 516, .stones = StoneRange{2, 7}, .split = Split::any}, check,
               {.threads = 3});
  EXPECT_EQ(boards.size(), 516U);
  // Two and three stones have only 16 and 52 positions.
  EXPECT_EQ(by_stones,
            (std::map<std::size_t, int>{{2, 16}, {3, 52}, {4, 112}, {5, 112}, {6, 112}, {7, 112}}));
}

TEST(Dataset, TheSeedAloneFixesIt) {
  Solver solver({.size = {5, 4}});
  DatasetQuestion question{.positions = 200, .stones = StoneRange{9, 12}, .seed = 5, .score_only = true};
  const auto boards = boards_of(solver, question, {.threads = 1});
  EXPECT_EQ(boards, boards_of(solver, question, {.threads = 3, .memory_bytes = 64U << 20U}));
  question.positions = 50;
  EXPECT_EQ(boards_of(solver, question), std::vector(boards.begin(), boards.begin() + 50));
  question.seed = 6;
  EXPECT_NE(boards_of(solver, question), std::vector(boards.begin(), boards.begin() + 50));
}

TEST(Dataset, AllAndAskingForTooManyBothGiveEveryPosition) {
  Solver solver({.size = {3, 3}, .connect = 3});
  for (const bool unforced : {false, true}) {
    std::multiset<std::string> expected;
    std::size_t symmetric = 0;
    oracle::for_each_position(DropGame({3, 3}, 3), [&](const DropGame& game) {
      if (unforced && has_playable_winning_cell(game)) return;
      expected.insert(to_string(game.board()));
      DropGame image({3, 3}, 3);
      for (const int column : game.moves()) image.play(4 - column);
      symmetric += image.board() == game.board() ? 1U : 0U;
    });
    for (const bool all : {false, true}) {
      DatasetQuestion question{.positions = 100'000, .all = all, .unforced = unforced, .split = Split::any};
      const auto boards = boards_of(solver, question);
      EXPECT_EQ(std::multiset(boards.begin(), boards.end()), expected);
      question.up_to_mirror = true;
      EXPECT_EQ(boards_of(solver, question).size(), (expected.size() + symmetric) / 2);
    }
  }
}

TEST(MetPositions, LetNoKeyThroughTwiceInFourBytesEach) {
  constexpr int keys = 100'000;
  support::Work work({});
  play::MetPositions met(1, work);
  int taken = 0;
  for (int key = 0; key < keys; ++key) taken += met.add(std::to_string(key)) ? 1 : 0;
  EXPECT_GT(taken, keys - (keys / 200));
  EXPECT_LE(work.memory_used(), 4U * keys);
  for (int key = 0; key < keys; ++key) ASSERT_FALSE(met.add(std::to_string(key)));
}

// They are so many that the filters turn some away, which the listing must then give.
TEST(Dataset, AskingForTooManyMissesNoneOfALargeSet) {
  Solver solver({.size = {4, 4}});
  const auto boards = boards_of(
      solver, {.positions = 100'000, .stones = StoneRange{11, 11}, .score_only = true, .split = Split::any});
  EXPECT_EQ(count_positions({.size = {4, 4}, .outcome = Outcome::ongoing, .stones = 11}), boards.size());
  EXPECT_EQ(std::set(boards.begin(), boards.end()).size(), boards.size());
}

TEST(LongDataset, ManyRowsFitInLittleMemory) {
  Solver solver;
  const DatasetQuestion question{.positions = 200'000, .stones = StoneRange{30, 30}, .score_only = true};
  EXPECT_EQ(boards_of(solver, question, {.memory_bytes = 8U << 20U}).size(), question.positions);
}

TEST(Dataset, WithoutGravityIsRightlyLabelled) {
  Solver solver({.size = {3, 3}, .connect = 3, .gravity = false});
  reference::PlacingMinimax plain{Game(solver.rules())};
  std::set<std::string> boards;
  const auto check = [&](const LabelledPosition& row) {
    boards.insert(to_string(row.game.board()));
    ASSERT_EQ(row.score, plain.score(row.game));
    ASSERT_EQ(row.move_scores, plain.cell_scores(row.game));
  };
  EXPECT_EQ(make_dataset(solver, {.positions = 10'000, .split = Split::any}, check), 4520U);
  EXPECT_EQ(boards.size(), 4520U);
}

TEST(Grade, NeverAsksAboutAPositionOfADataSetOrItsImage) {
  for (const Rules& rules : {Rules{{4, 3}, 3}, Rules{{3, 3}, 3, false}}) {
    Solver solver({.size = rules.size, .connect = rules.connect, .gravity = rules.gravity});
    const std::vector<std::string> listed = boards_of(solver, {.positions = 100'000, .score_only = true});
    const std::set trained(listed.begin(), listed.end());
    const Agent agent = [&](const Game& game) {
      for (unsigned kind = 0; kind < (rules.gravity ? 2U : 8U); ++kind) {
        Game image(rules);
        for (Cell move : game.moves()) {
          if ((kind & 1U) != 0) move.column = rules.size.width + 1 - move.column;
          if ((kind & 2U) != 0) move.row = rules.size.height + 1 - move.row;
          image.play((kind & 4U) != 0 ? Cell{move.column, move.row} : move);
        }
        EXPECT_FALSE(trained.contains(to_string(image.board())));
      }
      return game.legal_moves().front();
    };
    const std::uint64_t graded = grade_agent(solver, agent, {.positions = 100'000}).total.positions;
    EXPECT_EQ(graded + trained.size(), boards_of(solver, {.all = true, .score_only = true}).size());
    // The rule of the split must never change.
    EXPECT_EQ(graded, rules.gravity ? 551U : 573U);
  }
}

TEST(Dataset, Refusals) {
  Solver solver;
  EXPECT_EQ(default_stones({7, 6}), (StoneRange{8, 30}));
  EXPECT_EQ(harness::message_of<InputError>([&] { boards_of(solver, {.stones = StoneRange{8, 42}}); }),
            "a game on 7x6 that goes on has from 0 to 41 stones, not 42");
  EXPECT_THROW(boards_of(solver, {.stones = StoneRange{9, 8}}), InputError);
  EXPECT_THROW(boards_of(solver, {.stones = StoneRange{13, 13}, .all = true}), LimitError);
  Solver over_at_once({.size = {3, 3}, .connect = 1});
  EXPECT_EQ(boards_of(over_at_once, {.split = Split::any}).size(), 1U);
}

TEST(Grade, CountsAsMinimaxDoes) {
  oracle::Minimax minimax({4, 3}, 3);
  std::vector<MoveTally> expected(12);
  oracle::for_each_position(DropGame({4, 3}, 3), [&](const DropGame& game) {
    const int best = minimax.score(game);
    const auto spoils = [&](int column) {
      const int score = minimax.column_score(game, column);
      return score != best && score * best <= 0;
    };
    const std::vector<int> columns = game.legal_moves();
    MoveTally& tally = expected[game.moves().size()];
    ++tally.positions;
    const bool kept = minimax.column_score(game, columns.front()) == best;
    ++(kept ? tally.best : spoils(columns.front()) ? tally.blunders : tally.good);
    tally.critical += std::ranges::any_of(columns, spoils) ? 1U : 0U;
  });
  Solver solver({.size = {4, 3}, .connect = 3});
  const Grade grade =
      grade_agent(solver, [](const DropGame& game) { return game.legal_moves().front(); }, {.all = true});
  ASSERT_EQ(grade.by_stones.size(), expected.size());
  for (const GradeRow& row : grade.by_stones)
    EXPECT_EQ(row.moves, expected[static_cast<std::size_t>(row.stones)]);
  EXPECT_GT(grade.total.blunder_rate(), 0.1);

  Player perfect;
  const Grade flawless = grade_agent(
      solver, [&](const DropGame& game) { return perfect.choose(game).column; }, {.positions = 100});
  EXPECT_EQ(flawless.total.best_rate(), 1.0);
}

TEST(Grade, CountsIllegalAnswersAndKeepsTheWorst) {
  Solver solver({.size = {4, 3}, .connect = 3});
  const DropAgent agent = [](const DropGame& game) {
    return game.moves().empty() ? 0 : game.legal_moves().front();
  };
  const Grade grade = grade_agent(solver, agent, {.all = true});
  EXPECT_EQ(grade.total.illegal, 1U);
  EXPECT_EQ(grade.total.best + grade.total.good + grade.total.blunders + 1, grade.total.positions);
  ASSERT_EQ(grade.worst.size(), Grade::most_misses);
  EXPECT_EQ(grade.worst[0].answer, std::nullopt);
  EXPECT_TRUE(grade.worst[0].position.game.moves().empty());

  oracle::Minimax minimax({4, 3}, 3);
  const auto lost = [&](const DropGame& game) {
    return minimax.score(game) - minimax.column_score(game, game.legal_moves().front());
  };
  std::vector<int> losses;
  oracle::for_each_position(DropGame({4, 3}, 3), [&](const DropGame& game) {
    const int best = minimax.score(game);
    if (!game.moves().empty() && lost(game) > 0 && best * (best - lost(game)) <= 0)
      losses.push_back(lost(game));
  });
  std::ranges::sort(losses, std::greater());
  for (std::size_t i = 1; i < grade.worst.size(); ++i)
    EXPECT_EQ(lost(DropGame(grade.worst[i].position.game)), losses.at(i - 1));
}

// The two roots of (count/n - p)^2 = z^2 p (1 - p) / n.
TEST(Grade, IntervalsAreWilsons) {
  const Interval usual = MoveTally{.positions = 263}.interval_of(81);
  EXPECT_NEAR(usual.least, 0.2553, 1e-4);
  EXPECT_NEAR(usual.most, 0.3662, 1e-4);
  const Interval none = MoveTally{.positions = 20}.interval_of(0);
  EXPECT_EQ(none.least, 0);
  EXPECT_NEAR(none.most, 0.1611, 1e-4);
}

TEST(Dataset, ShardsTakeTheRowsInTurnAndResume) {
  Solver solver({.size = {4, 4}, .connect = 3});
  for (DatasetQuestion question : {DatasetQuestion{.positions = 50},
                                   {.positions = 50, .play = Level::easy},
                                   {.stones = StoneRange{3, 3}, .all = true}}) {
    const std::vector<std::string> whole = boards_of(solver, question);
    ASSERT_GE(whole.size(), 50U);
    for (int index = 1; index <= 3; ++index) {
      question.shard = {index, 3};
      question.skip = static_cast<std::uint64_t>(index) - 1;
      std::size_t row = 4 * question.skip;
      const auto compare = [&](const LabelledPosition& position) {
        EXPECT_EQ(to_string(position.game.board()), whole.at(row));
        row += 3;
      };
      EXPECT_EQ(make_dataset(solver, question, compare), whole.size());
      EXPECT_GE(row, whole.size());
    }
  }
  EXPECT_THROW(boards_of(solver, {.shard = {4, 3}}), InputError);
}

TEST(Dataset, PerfectPlayersReachOnlyPositionsOfPerfectPlay) {
  Solver solver({.size = {3, 3}, .connect = 3, .gravity = false});
  std::set<std::string> boards;
  const auto check = [&](const LabelledPosition& row) {
    EXPECT_EQ(row.score, 0);
    EXPECT_TRUE(row.game.moves().size() == 1 || row.game.moves().size() == 2);
    EXPECT_TRUE(boards.insert(to_string(row.game.board())).second);
  };
  const std::uint64_t found =
      make_dataset(solver, {.stones = StoneRange{1, 2}, .split = Split::any, .play = Level::perfect}, check);
  EXPECT_EQ(found, boards.size());
  EXPECT_GT(found, 2U);
}

}  // namespace
}  // namespace inarow
