#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <unordered_map>

#include "harness/harness.hpp"
#include "inarow/notation.hpp"
#include "plain.hpp"
#include "slide/search/search.hpp"

namespace inarow {
namespace {

constexpr std::array<std::optional<Colour>, 3> starters{std::nullopt, Colour::black, Colour::white};
/// Needs over a hundred moves: far beyond any search.
constexpr std::string_view hopeless = "BBWBBBWWBWBBBBBBWBOBWWBWWWWBWWBW/WWWWBWWBOWBWBWBWBBBWBBWBBBBWWWWB";

std::optional<int> distance_of(const SlideQuestion& question, const Control& control = {}) {
  const auto solution = shortest(question, control);
  return solution ? std::optional(solution->distance()) : std::nullopt;
}

void expect_plain_answer(const plain::Puzzle& puzzle, const std::string& cells, std::optional<Colour> first) {
  const plain::Answer expected = puzzle.solve(cells, first);
  const SlideQuestion question = puzzle.question(cells, first);
  ASSERT_EQ(distance_of(question), expected.distance) << puzzle.text(cells) << ", K = " << question.connect;
  ASSERT_EQ(count_shortest(question), expected.solutions)
      << puzzle.text(cells) << ", K = " << question.connect;
}

void expect_plain_answers_up_to(int cells) {
  for (const SlideFamily& family : plain::families_up_to(cells)) {
    const plain::Puzzle puzzle(family.size, family.connect);
    for (const std::string& board : plain::all_boards(family)) {
      for (const auto first : starters) ASSERT_NO_FATAL_FAILURE(expect_plain_answer(puzzle, board, first));
    }
  }
}

void expect_plain_answers_at_random(int boards) {
  const std::vector<SlideFamily> families{
      {{4, 4}, 4, 8, 7},    {{4, 4}, 4, 6, 6},    {{4, 4}, 4, 4, 1},    {{4, 4}, 4, 4, 11},
      {{5, 3}, 3, 3, 2},    {{5, 3}, 5, 6, 6},    {{2, 8}, 4, 6, 6},    {{7, 2}, 5, 6, 6},
      {{5, 4}, 5, 9, 9},    {{5, 5}, 5, 12, 12},  {{5, 5}, 4, 11, 11},  {{5, 5}, 5, 12, 11},
      {{6, 6}, 6, 17, 17},  {{8, 8}, 6, 31, 31},  {{8, 8}, 8, 32, 31},  {{14, 1}, 3, 6, 4},
      {{1, 64}, 5, 31, 31}, {{64, 1}, 5, 31, 31}, {{32, 2}, 6, 31, 31}, {{7, 9}, 5, 29, 29}};
  support::Random random(1);
  for (const SlideFamily& family : families) {
    const plain::Puzzle puzzle(family.size, family.connect);
    for (int count = 0; count < boards; ++count) {
      const auto first = starters.at(random.below(starters.size()));
      ASSERT_NO_FATAL_FAILURE(expect_plain_answer(puzzle, plain::random_board(family, random), first));
    }
  }
}

void expect_recorded_distances(std::string_view file, std::size_t boards) {
  const auto rows = harness::read_csv(file);
  ASSERT_EQ(rows.size(), boards);
  for (const auto& row : rows) {
    const SlideQuestion question{parse_board(row.at("board")), std::stoi(row.at("connect"))};
    EXPECT_EQ(distance_of(question), std::stoi(row.at("distance"))) << row.at("board");
  }
}

SlideBounds bounds_when_stopped(const SlideQuestion& question, const Control& control, Limit limit) {
  try {
    static_cast<void>(shortest(question, control));
  } catch (const UnprovenError& error) {
    EXPECT_EQ(error.limit(), limit);
    return error.bounds();
  }
  ADD_FAILURE() << "no limit was reached";
  return {};
}

TEST(SlideShortest, AvoidsTheMistakesOfPublishedSolutions) {
  const std::vector<std::pair<std::string, int>> boards{
      {"BWBO/WBWB/BWBW/WBWO", 5},  // columns are not checked
      {"OOBB/BWWB/WWBB/BWWW", 3},  // the seen set ignores whose turn it is
      {"OOWB/BWBB/BWBW/BWWW", 1},  // Black always starts
      {"OBBB/WOBB/WWWB/BWWW", 4},  // the empty cells swap, which skips a turn
      {"OOBB/BBBW/BWWW/BWWW", 3},  // a colour with no move passes
      {"OBBO/BWWB/WBWB/WWWB", 1},  // one colour cannot start
      {"OOBB/BBBB/BWWW/WWWW", 0},  // the starting board is not tested
      {"WBWB/WBWW/BBBB/WOOW", 0},  // only the mover's lines are checked
      {"OOBB/BWWB/BWBW/WBWW", 7},  // the depth is limited
  };
  for (const auto& [board, distance] : boards)
    EXPECT_EQ(distance_of({parse_board(board)}), distance) << board;
}

TEST(SlideShortest, GivesTheMovesAndTheLine) {
  const SlideSolution expected{{{Colour::white, {1, 3}, {2, 3}}}, {{2, 1}, {2, 2}, {2, 3}}};
  EXPECT_EQ(shortest({parse_board("WWO/BOW"), 3}), expected);
  EXPECT_EQ(shortest({parse_board("WWO/BOW"), 3, Colour::black})->distance(), 2);
}

TEST(SlideShortest, MatchesThePlainSearchOnEveryTinyBoard) {
  expect_plain_answers_up_to(harness::sanitized ? 4 : 6);
}
TEST(LongSlideShortest, MatchesThePlainSearchOnEverySmallBoard) { expect_plain_answers_up_to(9); }
TEST(SlideShortest, MatchesThePlainSearchOnRandomBoards) {
  expect_plain_answers_at_random(harness::sanitized ? 1 : 6);
}
TEST(LongSlideShortest, MatchesThePlainSearchOnManyRandomBoards) { expect_plain_answers_at_random(200); }

TEST(LongSlideShortest, MatchesThePlainSearchOnEverySlide4Board) {
  const plain::Puzzle puzzle({4, 4}, 4);
  for (const std::string& cells : plain::all_boards({})) {
    ASSERT_EQ(distance_of(puzzle.question(cells)), puzzle.solve(cells).distance) << cells;
  }
}

// The same boards, made quick: one plain search for each symmetry class, and no replay.
TEST(SlideShortest, MatchesThePlainSearchOnEverySlide4Board) {
  const plain::Puzzle puzzle({4, 4}, 4);
  const std::vector<std::string> boards = plain::all_boards({});
  ASSERT_EQ(boards.size(), 411840U);
  const slide::SearchContext context({4, 4}, 4);
  support::Work work(Control{});
  std::unordered_map<std::string, std::optional<int>> by_class;
  for (std::size_t index = 0; index < boards.size(); index += harness::sanitized ? 401 : 1) {
    const std::string& cells = boards[index];
    const auto [expected, is_new] = by_class.try_emplace(puzzle.first_of_class(cells, true));
    if (is_new) expected->second = puzzle.solve(cells).distance;
    slide::Search search(context, {slide::stones_of({4, 4}, cells)}, work);
    ASSERT_EQ(search.run(), slide::Search::Verdict::solved) << cells;
    ASSERT_EQ(search.lower_bound(), expected->second) << cells;
  }
}

TEST(SlideShortest, SolvesTheHardBoards) { expect_recorded_distances("slide/hard.csv", 75); }
TEST(SlideShortest, ConfirmsTheHardestBoardsOfTheBigSurveys) {
  expect_recorded_distances("slide/hardest.csv", 146);
}

TEST(SlideShortest, ProvesThatThereIsNoSolution) {
  const std::vector<SlideQuestion> questions{
      {parse_board("OOBBB/BBBBW/BBBWW/BWWWW/BWWWW"), 5},
      {parse_board("BOOOOOOO/OOOOOWOO/OOBOOOOO/OOOOOOWO/OWOOOOOO/OOOOOBOO/OOOOOOOO/OOOOOOOO"), 4},
      {parse_board("BOOOOOOO/OOOOOOOO/OOBOOOOO/OOOOOOOO/OOOOOOOO/OOOOOBOO/OOOOOOOO/OOOOOOOB"), 4},
      {read_board("BOOWOOBOOBOOWOOWOOBOOWOOBOOWOOBOOBOOWOOWOOBOOWOOBOOWOOBOOWOOOOOO", {.size = Size{64, 1}})
           .board,
       3},
  };
  for (const SlideQuestion& question : questions) {
    EXPECT_EQ(shortest(question), std::nullopt) << to_string(question.board);
    EXPECT_EQ(count_shortest(question), 0U);
  }
}

TEST(SlideShortest, CountsBeyond64Bits) {
  // Black closes the gap from either side while White walks about. The plain count wraps.
  const std::string cells = "B" + std::string(35, 'O') + "B" + std::string(8, 'O') + "W";
  const plain::Puzzle puzzle({static_cast<int>(cells.size()), 1}, 2);
  const BigCount count = count_shortest(puzzle.question(cells));
  ASSERT_EQ(count.limbs().size(), 2U);
  EXPECT_EQ(count.limbs().front(), puzzle.solve(cells).solutions);
}

TEST(SlideShortest, RefusesWhatMakesNoSense) {
  EXPECT_THROW(static_cast<void>(shortest({Board({13, 5})})), InputError);
  EXPECT_THROW(static_cast<void>(shortest({Board({4, 4}), 0})), InputError);
}

TEST(SlideShortest, ReportsItsBoundsAtALimit) {
  const SlideQuestion question{
      parse_board("BBWBBBWWBWBBBBBB/WBOBWWBWWWWBWWBW/WWWWBWWBOWBWBWBW/BBBWBBWWBBBWWWWB"), 16};
  const SlideBounds bounds = bounds_when_stopped(question, {.memory_bytes = 4 << 20}, Limit::memory);
  constexpr int distance = 25;
  EXPECT_GT(bounds.lower_bound, 15);
  EXPECT_LE(bounds.lower_bound, distance);
  ASSERT_TRUE(bounds.best);
  EXPECT_GE(bounds.best->distance(), distance);
  EXPECT_EQ(bounds.best->line.size(), 16U);

  const Control hurried{.time_limit = std::chrono::milliseconds(20)};
  EXPECT_GT(bounds_when_stopped({parse_board(hopeless), 32}, hurried, Limit::time).lower_bound, 30);
}

TEST(SlideShortest, ReportsProgressAndStopsOnRequest) {
  std::stop_source source;
  const Control control{.stop = source.get_token(),
                        .on_progress = [&](const Progress&) { source.request_stop(); }};
  EXPECT_THROW(static_cast<void>(shortest({parse_board(hopeless), 32}, control)), Interrupted);
}

TEST(SlideBatch, KeepsTheOrderOfMixedFamiliesOnAnyThreads) {
  const std::vector<SlideFamily> families{
      {{3, 3}, 3, 4, 3}, {{4, 3}, 4, 5, 5}, {{3, 3}, 3, 3, 3}, {{6, 6}, 4, 17, 17}};
  support::Random random(2);
  std::vector<SlideQuestion> questions;
  std::vector<plain::Answer> expected;
  for (int count = 0; count < 2000; ++count) {
    const SlideFamily& family = families[random.below(families.size())];
    const plain::Puzzle puzzle(family.size, family.connect);
    const std::string cells = plain::random_board(family, random);
    questions.push_back(puzzle.question(cells, starters.at(random.below(starters.size()))));
    expected.push_back(puzzle.solve(cells, questions.back().first));
  }
  for (const unsigned threads : {1U, 3U}) {
    const auto answers = shortest_distances(questions, {.threads = threads}, {.count_solutions = true});
    ASSERT_EQ(answers.size(), expected.size());
    for (std::size_t index = 0; index < answers.size(); ++index) {
      ASSERT_EQ(answers[index].distance, expected[index].distance) << to_string(questions[index].board);
      ASSERT_EQ(answers[index].solutions, expected[index].solutions) << to_string(questions[index].board);
    }
  }
}

TEST(SlideBatch, OneBoardAtALimitLeavesTheOthersAnswered) {
  const std::vector<SlideQuestion> questions{{parse_board(hopeless), 32},
                                             {parse_board("BWBO/WBWB/BWBW/WBWO")}};
  const auto answers = shortest_distances(questions, {.threads = 2, .memory_bytes = 1 << 17});
  ASSERT_TRUE(answers[0].stopped);
  EXPECT_EQ(answers[0].stopped->limit(), Limit::memory);
  EXPECT_EQ(answers[0].distance, std::nullopt);
  EXPECT_FALSE(answers[1].stopped);
  EXPECT_EQ(answers[1].distance, 5);
}

}  // namespace
}  // namespace inarow
