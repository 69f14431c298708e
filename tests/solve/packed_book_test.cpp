// The packed form of a book, on boards small enough for plain minimax.
#include "solve/drop/stored/packed_book.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <utility>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "harness/matchers.hpp"
#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "solve/minimax.hpp"

namespace inarow {
namespace {

void expect_scores(const solve::drop::PackedBook& book, const BookQuestion& question) {
  const solve::drop::BitLayout layout(question.size, question.connect);
  oracle::Minimax minimax(question.size, question.connect);
  oracle::for_each_position(DropGame(question.size, question.connect), [&](const DropGame& game) {
    const bool held = std::cmp_less_equal(game.moves().size(), question.depth);
    const int score = minimax.score(game);
    ASSERT_EQ(book.find(layout.position_of(game)), (held ? solve::Bounds{score, score} : solve::Bounds{}))
        << to_string(game);
  });
}

TEST(PackedBook, HoldsEveryScoreToItsDepth) {
  for (const BookQuestion& question :
       {BookQuestion{{4, 3}, 3, 8}, BookQuestion{{3, 3}, 3, 20}, BookQuestion{{5, 2}, 3, 4},
        BookQuestion{{1, 5}, 2, 3}, BookQuestion{{2, 2}, 1, 2}, BookQuestion{{3, 2}, 2, 0}}) {
    const harness::TemporaryFolder folder;
    pack_book(question, folder / "book", folder / "a.opening");
    const std::string bytes = harness::read_file(folder / "a.opening");
    expect_scores({"a", bytes, {question.size, question.connect}}, question);
  }
}

TEST(PackedBook, AnswersTheOpeningWithoutASearch) {
  const harness::TemporaryFolder folder;
  build_book({{5, 4}, 4, 2}, folder / "book");
  EXPECT_EQ(pack_book({{5, 4}, 4, 4}, folder / "book", folder / "a.opening").resumed, 17U);
  Solver booked({.size = {5, 4}, .book = folder / "a.opening"});
  Solver plain({.size = {5, 4}});
  for (const char* moves : {"", "1", "5", "34", "32", "55"}) {
    const DropGame game = parse_game(moves, {5, 4}, 4);
    EXPECT_EQ(booked.solve(game), plain.solve(game));
    EXPECT_EQ(booked.column_scores(game), plain.column_scores(game));
  }
  EXPECT_EQ(booked.positions_searched(), 0U);
  EXPECT_EQ(booked.solve(parse_game("111", {5, 4}, 4)), plain.solve(parse_game("111", {5, 4}, 4)));
}

TEST(PackedBook, VersionOneOpensAndIsWrittenByteForByte) {
  const BookQuestion question{{4, 3}, 3, 4};
  const std::filesystem::path fixture = harness::data_path("solve-4x3-k3-v1.opening");
  expect_scores({fixture, {question.size, question.connect}}, question);
  const harness::TemporaryFolder folder;
  build_book({{4, 3}, 3, 6}, folder / "deeper");
  pack_book(question, folder / "deeper", folder / "a.opening");
  EXPECT_EQ(harness::read_file(folder / "a.opening"), harness::read_file(fixture));
}

TEST(PackedBook, RefusesDamageAndOtherGames) {
  const solve::drop::BitLayout layout({4, 3}, 3);
  const std::string bytes = harness::read_file(harness::data_path("solve-4x3-k3-v1.opening"));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] = static_cast<char>(damaged[i] ^ 1);
    EXPECT_THROW(solve::drop::PackedBook("a", damaged, layout), StorageError);
    EXPECT_THROW(solve::drop::PackedBook("a", bytes.substr(0, i), layout), StorageError);
  }
  EXPECT_TRUE(harness::holds(harness::message_of<StorageError>(
                                 [] { Solver({.book = harness::data_path("solve-4x3-k3-v1.opening")}); }),
                             "is for 4x3 with K = 3, not for 7x6 with K = 4"));
  const harness::TemporaryFolder folder;
  EXPECT_THROW(pack_book({{4, 3}, 3, 1}, folder / "book", folder / "packed"), InputError);
  EXPECT_THROW(build_book({{4, 3}, 3, 1}, folder / "a.opening"), InputError);
}

TEST(Book, SaysThatItsNeedOfMemoryIsALowerBound) {
  const harness::TemporaryFolder folder;
  const auto build = [&] { build_book({.depth = 12}, folder / "book", {.memory_bytes = 1U << 20U}); };
  EXPECT_TRUE(harness::holds(harness::message_of<LimitError>(build), "a book this deep needs at least "));
}

}  // namespace
}  // namespace inarow
