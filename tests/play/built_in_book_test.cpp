// The books in data/, against published figures and a search that does not use it.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/harness.hpp"
#include "inarow/play.hpp"
#include "solve/drop/stored/knowledge.hpp"

namespace inarow {
namespace {

void check_published_values(int least_stones, int most_stones) {
  Solver solver;
  int checked = 0;
  for (const auto& row : harness::read_csv("drop_by_value.csv")) {
    const int stones = std::stoi(row.at("stones"));
    if (row.at("board") != "7x6" || stones < least_stones || stones > most_stones) continue;
    EXPECT_EQ(count_by_value(solver, {.stones = stones}).at(static_cast<std::size_t>(stones)),
              (ValueRow{stones, std::stoull(row.at("black")), std::stoull(row.at("white")),
                        std::stoull(row.at("draw"))}));
    ++checked;
  }
  EXPECT_EQ(checked, most_stones - least_stones + 1);
  EXPECT_EQ(solver.positions_searched(), 0U);
}

void solve_a_sample_again(std::uint64_t positions, StoneRange stones) {
  Solver booked;
  Solver searching({.built_in_book = false});
  const auto solve_again = [&](const LabelledPosition& row) {
    EXPECT_EQ(searching.score(row.game), row.score) << to_string(row.game.board());
  };
  const DatasetQuestion sample{
      .positions = positions, .stones = stones, .seed = 1, .unforced = true, .score_only = true};
  EXPECT_EQ(make_dataset(booked, sample, solve_again), positions);
  EXPECT_EQ(booked.positions_searched(), 0U);
  EXPECT_GT(searching.positions_searched(), 0U);
}

/// Each position of fewer than `depth` stones must have the best of its moves' scores. Returns how many
/// positions the moves reach at that depth, up to mirroring.
std::size_t check_by_minimax(int depth) {
  solve::drop::Knowledge book({});
  const solve::drop::BitLayout& layout = book.layout();
  std::uint64_t faults = 0;
  const auto score_of = [&](const solve::drop::BitPosition& position) {
    const solve::Bounds bounds = book.booked(position);
    if (!bounds.is_exact()) ++faults;
    return bounds.lower;
  };
  std::vector layer{static_cast<std::uint64_t>(layout.key({}))};
  for (int stones = 0; stones < depth; ++stones) {
    for (const std::uint64_t key : std::exchange(layer, {})) {
      const solve::drop::BitPosition position = layout.position_of(key);
      int best = solve::no_bound;
      for (int column = 0; column < 7; ++column) {
        if (!layout.is_open(position, column)) continue;
        const bool wins = layout.wins(position, column);
        best = std::max(best, wins ? (43 - stones) / 2 : -score_of(layout.after(position, column)));
        if (!wins) layer.push_back(static_cast<std::uint64_t>(layout.key(layout.after(position, column))));
      }
      if (score_of(position) != best) ++faults;
    }
    EXPECT_EQ(std::exchange(faults, 0), 0U) << stones << " stones";
    std::ranges::sort(layer);
    layer.erase(std::unique(layer.begin(), layer.end()), layer.end());
  }
  return layer.size();
}

class BuiltInBook : public testing::Test {
 protected:
  // Without the book, these tests would search for hours.
  void SetUp() override {
    ASSERT_TRUE(std::filesystem::exists(small_book));
    ASSERT_TRUE(std::filesystem::exists(large_book));
  }

  std::filesystem::path small_book = harness::source_path("data/7x6-8.opening");
  std::filesystem::path large_book = harness::source_path("data/7x6-12.opening");
};
using LongBuiltInBook = BuiltInBook;

TEST_F(BuiltInBook, IsSmall) {
  EXPECT_LT(std::filesystem::file_size(small_book), 200'000U);
  EXPECT_LT(std::filesystem::file_size(small_book) + std::filesystem::file_size(large_book), 8'000'000U);
}

TEST_F(BuiltInBook, AnswersTheEmptyBoardWithoutASearch) {
  Solver solver;
  const DropGame empty({7, 6}, 4);
  EXPECT_EQ(solver.column_scores(empty), (std::vector<std::optional<int>>{-2, -1, 0, 1, 0, -1, -2}));
  EXPECT_EQ(solver.solve(empty).line.size(), 41U);
  EXPECT_FALSE(solver.solve(parse_game("17", {7, 6}, 4)).line.empty());
  EXPECT_EQ(solver.positions_searched(), 0U);
}

TEST_F(BuiltInBook, IsUsedByTheProgramUnlessItIsToldNotTo) {
  std::vector<std::string> words{"solve", "--batch", "--no-cache", "--memory", "32K", "--threads", "1"};
  EXPECT_EQ(harness::run_inarow(words, "4453\n").out, "4453 -2\n");
  words.insert(words.end(), {"--no-book", "--time-limit", "20ms"});
  EXPECT_EQ(harness::run_inarow(words, "4453\n").out, "unknown\n");
}

TEST_F(BuiltInBook, MatchesThePublishedValuesUpToSixStones) { check_published_values(0, 6); }
TEST_F(LongBuiltInBook, MatchesThePublishedValuesOfSevenAndEightStones) { check_published_values(7, 8); }

// The ninth layer is the large book's, so this ties the two together.
TEST_F(BuiltInBook, ObeysMinimax) { EXPECT_EQ(check_by_minimax(9), 269'531U); }
TEST_F(LongBuiltInBook, ObeysMinimax) { EXPECT_EQ(check_by_minimax(12), 5'832'236U); }

TEST_F(BuiltInBook, AgreesWithASearch) { solve_a_sample_again(harness::sanitized ? 2 : 20, {11, 12}); }
TEST_F(LongBuiltInBook, AgreesWithASearch) { solve_a_sample_again(2000, {12, 12}); }

TEST_F(BuiltInBook, BoundsTheNextLayerRightly) {
  Solver booked;
  Solver searching({.built_in_book = false});
  const auto solve_again = [&](const LabelledPosition& row) {
    EXPECT_EQ(searching.move_scores(row.game), row.move_scores) << to_string(row.game.board());
  };
  EXPECT_EQ(
      make_dataset(booked, {.positions = 2, .stones = StoneRange{12, 12}, .unforced = true}, solve_again),
      2U);
}

// The totals of John Tromp's data set, "Connect-4" in the UCI Machine Learning Repository.
TEST_F(LongBuiltInBook, GivesTrompsDataSet) {
  Solver solver;
  std::map<Outcome, int> values;
  const DatasetQuestion question{
      .stones = StoneRange{8, 8}, .all = true, .unforced = true, .up_to_mirror = true, .score_only = true};
  const auto tally = [&](const LabelledPosition& row) { ++values[outcome_of_score(row.game, row.score)]; };
  EXPECT_EQ(make_dataset(solver, question, tally), 67'557U);
  EXPECT_EQ(values, (std::map<Outcome, int>{
                        {Outcome::black, 44'473}, {Outcome::white, 16'635}, {Outcome::draw, 6'449}}));
}

}  // namespace
}  // namespace inarow
