#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "plain.hpp"
#include "slide/batch_solver.hpp"
#include "slide/search/bound.hpp"

namespace inarow {
namespace {

const SurveyOptions all_hardest{.hardest = 1'000'000};

void expect_plain_survey(const SlideFamily& family) {
  SCOPED_TRACE(plain::name(family));
  const plain::Puzzle puzzle(family.size, family.connect);
  support::Work work({.threads = 2});
  const slide::SolvedFamily solved(family, work);
  Survey expected;
  std::vector<std::uint64_t>& histogram = expected.boards_by_distance;
  std::set<std::string> hardest;
  for (const std::string& cells : plain::all_boards(family)) {
    const std::optional<int> distance = puzzle.solve(cells).distance;
    ASSERT_EQ(solved.distances.distance({slide::stones_of(family.size, cells)}), distance) << cells;
    if (!distance) {
      ++expected.unsolvable;
      continue;
    }
    const auto row = static_cast<std::size_t>(*distance);
    if (row >= histogram.size()) {
      histogram.resize(row + 1);
      hardest.clear();
    }
    ++histogram[row];
    if (row + 1 == histogram.size())
      hardest.insert(puzzle.first_of_class(cells, family.black == family.white));
  }
  const Survey found = survey(family, {.threads = 2, .memory_bytes = 1 << 30}, all_hardest);
  ASSERT_EQ(found.boards_by_distance, histogram);
  ASSERT_EQ(found.unsolvable, expected.unsolvable);
  ASSERT_TRUE(
      std::ranges::equal(found.hardest, hardest, {}, [](const Board& board) { return to_string(board); }));
  ASSERT_EQ(found.hardest_classes, hardest.size());
}

/// The two engines share no logic either, and can be compared where the plain search is too slow.
void expect_search_agrees(const SlideFamily& family, int boards) {
  const plain::Puzzle puzzle(family.size, family.connect);
  const slide::Geometry geometry(family.size, family.connect);
  const slide::Bound bound(geometry);
  support::Work work({.threads = 2});
  const slide::SolvedFamily solved(family, work);
  support::Random random(3);
  for (int count = 0; count < boards; ++count) {
    const std::string cells = plain::random_board(family, random);
    const Colour first = count % 2 == 0 ? Colour::black : Colour::white;
    const slide::Stones stones = slide::stones_of(family.size, cells);
    const std::optional<int> distance = solved.distances.distance({stones, first});
    ASSERT_LE(bound.moves(slide::state_of(stones, first)), distance.value_or(slide::unreachable)) << cells;
    const auto solution = shortest(puzzle.question(cells, first));
    ASSERT_EQ(solution ? std::optional(solution->distance()) : std::nullopt, distance) << puzzle.text(cells);
  }
}

void expect_recorded_survey(std::string_view file, const SlideFamily& family) {
  Survey expected;
  for (const auto& row : harness::read_csv(file)) {
    const SlideFamily listed{parse_size(row.at("board")), std::stoi(row.at("connect")),
                             std::stoi(row.at("black")), std::stoi(row.at("white"))};
    if (listed != family) continue;
    (row.at("distance") == "none" ? expected.unsolvable : expected.boards_by_distance.emplace_back()) =
        std::stoull(row.at("boards"));
  }
  const Survey found = survey(family, {}, all_hardest);
  EXPECT_EQ(found.boards_by_distance, expected.boards_by_distance);
  EXPECT_EQ(found.unsolvable, expected.unsolvable);
  ASSERT_FALSE(found.hardest.empty());
  for (const Board& board : found.hardest) {
    EXPECT_EQ(shortest({board, family.connect})->moves.size() + 1, found.boards_by_distance.size());
  }
}

TEST(SlideSurvey, MatchesTheReferenceFor4x4) { expect_recorded_survey("slide/families.csv", {}); }
TEST(LongSlideSurvey, MatchesTheReferenceFor5x5) {
  expect_recorded_survey("slide/families.csv", {{5, 5}, 5, 12, 11});
}

TEST(LongSlideSurvey, RepeatsTheRecordFor5x5WithThreeEmptyCells) {
  expect_recorded_survey("slide/big_families.csv", {{5, 5}, 5, 11, 11});
}

TEST(SlideSurvey, AgreesWithThePlainSearchOnEveryTinyFamily) {
  for (const SlideFamily& family : plain::families_up_to(harness::sanitized ? 4 : 6)) {
    ASSERT_NO_FATAL_FAILURE(expect_plain_survey(family));
  }
}

TEST(LongSlideSurvey, AgreesWithThePlainSearchOnEverySmallFamily) {
  for (const SlideFamily& family : plain::families_up_to(9))
    ASSERT_NO_FATAL_FAILURE(expect_plain_survey(family));
}

TEST(SlideSurvey, MatchesThePlainSearchWithOneToFourEmptyCells) {
  for (const SlideFamily& family :
       {SlideFamily{{4, 3}, 4, 6, 5}, {{3, 3}, 3, 4, 3}, {{3, 3}, 3, 3, 3}, {{2, 5}, 3, 3, 3}}) {
    expect_plain_survey(family);
  }
}

TEST(LongSlideSurvey, MatchesThePlainSearchWithOneToFourEmptyCells) {
  for (const SlideFamily& family : {SlideFamily{{5, 3}, 4, 7, 7},
                                    {{4, 4}, 4, 8, 7},
                                    {{4, 4}, 3, 7, 7},
                                    {{3, 5}, 4, 7, 6},
                                    {{7, 2}, 4, 6, 6},
                                    {{4, 3}, 3, 5, 4},
                                    {{3, 4}, 4, 5, 4},
                                    {{4, 3}, 3, 4, 4},
                                    {{6, 2}, 3, 5, 3}}) {
    expect_plain_survey(family);
  }
}

TEST(SlideSurvey, MatchesTheInformedSearchOnLargerFamilies) {
  for (const SlideFamily& family :
       {SlideFamily{{4, 4}, 4, 7, 6}, {{6, 3}, 5, 8, 8}, {{4, 4}, 4, 4, 1}, {{8, 8}, 8, 61, 2}}) {
    expect_search_agrees(family, harness::sanitized ? 100 : 1000);
  }
}

TEST(LongSlideSurvey, MatchesTheInformedSearchOnLargerFamilies) {
  for (const SlideFamily& family : {SlideFamily{{5, 5}, 5, 12, 11},
                                    {{5, 5}, 5, 12, 12},
                                    {{5, 4}, 5, 8, 8},
                                    {{4, 5}, 4, 5, 4},
                                    {{4, 4}, 4, 4, 4},
                                    {{5, 5}, 4, 4, 2},
                                    {{10, 2}, 6, 8, 7},
                                    {{7, 3}, 7, 9, 9},
                                    {{6, 6}, 3, 3, 1},
                                    {{20, 1}, 4, 8, 4}}) {
    expect_search_agrees(family, 20000);
  }
}

TEST(SlideSurvey, DoesNotDependOnTheThreads) {
  const SlideFamily family{{4, 4}, 4, 7, 6};
  EXPECT_EQ(survey(family, {.threads = 1}, all_hardest), survey(family, {.threads = 5}, all_hardest));
}

TEST(SlideSurvey, ListsOnlyAsManyHardestBoardsAsAsked) {
  const std::vector<Board> all = survey({}, {}, all_hardest).hardest;
  const Survey few = survey({}, {}, {.hardest = 2});
  EXPECT_EQ(few.hardest, std::vector(all.begin(), all.begin() + 2));
  EXPECT_EQ(few.hardest_classes, all.size());
}

TEST(SlideSurvey, CountsTheBoardsOfAFamily) {
  EXPECT_EQ(count_boards({{5, 5}, 5, 12, 11}), 405'623'400U);
  EXPECT_EQ(count_boards({{8, 8}, 8, 21, 21}).to_string(), "43247646815734729810406764800");
}

TEST(SlideSurvey, RefusesAtOnceWhatCannotFit) {
  const auto refusal = [](const SlideFamily& family) {
    return harness::message_of<LimitError>(
        [&] { static_cast<void>(survey(family, {.threads = 2, .memory_bytes = 1 << 20})); });
  };
  EXPECT_EQ(refusal({{6, 5}, 5, 14, 14}),
            "solving all 17450721000 boards needs 1.8 GiB, but the memory limit leaves 1 MiB");
  EXPECT_TRUE(refusal({{8, 8}, 8, 21, 21}).ends_with(" EiB"));
  for (const SlideFamily& family :
       {SlideFamily{{4, 4}, 4, 9, 8}, {{4, 4}, 4, -1, 8}, {{9, 8}, 4, 1, 1}, {{0, 4}, 4, 0, 0}}) {
    EXPECT_THROW(static_cast<void>(survey(family)), InputError) << plain::name(family);
  }
}

TEST(SlideSurvey, StopsAtItsLimitsAndLeavesNoFile) {
  const harness::TemporaryFolder folder;
  const SurveyOptions saved{.save = folder / "table"};
  EXPECT_THROW(static_cast<void>(survey({}, {.time_limit = std::chrono::milliseconds(0)}, saved)),
               LimitError);
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(static_cast<void>(survey({}, {.stop = source.get_token()}, saved)), Interrupted);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(SlideSurvey, AStopLeavesTheDistancesThatWereFinished) {
  std::stop_source stop;
  std::vector<std::uint64_t> finished;
  const auto hear = [&](std::uint64_t boards) {
    finished.push_back(boards);
    if (finished.size() == 3) stop.request_stop();
  };
  EXPECT_THROW((void)survey({}, {.stop = stop.get_token()}, {.on_distance = hear}), Interrupted);
  EXPECT_EQ(finished, (std::vector<std::uint64_t>{141536, 104256, 58096}));
}

}  // namespace
}  // namespace inarow
