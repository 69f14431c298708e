// The packed form of a book, on boards small enough for plain minimax.
#include "solve/drop/stored/packed_book.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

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

TEST(PackedBook, BoundsThePositionsOneMovePastIt) {
  for (const int depth : {3, 6}) {
    const harness::TemporaryFolder folder;
    pack_book({{4, 3}, 3, depth}, folder / "book", folder / "a.opening");
    const solve::drop::BitLayout layout({4, 3}, 3);
    const solve::drop::PackedBook book(folder / "a.opening", layout);
    Solver solver({.size = {4, 3}, .connect = 3, .book = folder / "a.opening"});
    oracle::Minimax minimax({4, 3}, 3);
    oracle::for_each_position(DropGame({4, 3}, 3), [&](const DropGame& game) {
      ASSERT_EQ(solver.score(game), minimax.score(game)) << to_string(game);
      const solve::Bounds bounds = book.bound_by_parents(layout.position_of(game));
      if (std::cmp_not_equal(game.moves().size(), depth + 1)) {
        EXPECT_EQ(bounds, solve::Bounds{});
        return;
      }
      DropGame parent({4, 3}, 3);
      for (std::size_t i = 0; i + 1 < game.moves().size(); ++i) parent.play(game.moves()[i]);
      EXPECT_GE(bounds.lower, -minimax.score(parent)) << to_string(game);
      EXPECT_LE(bounds.lower, minimax.score(game)) << to_string(game);
    });
  }
}

TEST(PackedBook, EachVersionOpensAndTheLastIsWrittenByteForByte) {
  const BookQuestion question{{4, 3}, 3, 4};
  expect_scores({harness::data_path("solve-4x3-k3-v1.opening"), {question.size, question.connect}}, question);
  const std::filesystem::path fixture = harness::data_path("solve-4x3-k3-v2.opening");
  expect_scores({fixture, {question.size, question.connect}}, question);
  const harness::TemporaryFolder folder;
  build_book({{4, 3}, 3, 6}, folder / "deeper");
  pack_book(question, folder / "deeper", folder / "a.opening");
  EXPECT_EQ(harness::read_file(folder / "a.opening"), harness::read_file(fixture));
}

TEST(PackedBook, RefusesDamageAndOtherGames) {
  const solve::drop::BitLayout layout({4, 3}, 3);
  const std::string bytes = harness::read_file(harness::data_path("solve-4x3-k3-v2.opening"));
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

// Another program may have written it, so a right checksum does not make it safe to read.
TEST(PackedBook, RefusesContentsThatAreCutShort) {
  const harness::TemporaryFolder folder;
  support::StoredFile whole(harness::data_path("solve-4x3-k3-v2.opening"), solve::drop::packed_book_kind);
  const std::string_view contents = whole.read_string();
  for (const std::size_t size : {std::size_t{3}, std::size_t{16}, std::size_t{220}, contents.size() - 1}) {
    support::StoredFileWriter writer(folder / "a.opening", solve::drop::packed_book_kind);
    writer.write_string(contents.substr(0, size));
    writer.commit();
    EXPECT_THROW(Solver({.size = {4, 3}, .connect = 3, .book = folder / "a.opening"}), StorageError) << size;
  }
}

TEST(CodedSymbols, GivesEverySymbolBack) {
  support::Work work({});
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
  for (const std::size_t count : {0U, 1U, 64U, 65U, 768U, 769U, 30'000U}) {
    for (const std::size_t alphabet : {1U, 2U, 44U, 256U}) {
      for (const bool skewed : {false, true}) {
        // Each symbol half as common as the last asks for codes longer than the longest allowed.
        std::vector<std::uint8_t> symbols(count);
        for (std::uint8_t& symbol : symbols) {
          const auto bits = static_cast<std::uint32_t>(random());
          symbol = static_cast<std::uint8_t>(
              (skewed ? static_cast<std::uint32_t>(std::countr_zero(bits)) : bits) % alphabet);
        }
        const std::string coded = solve::drop::CodedSymbols::encode(symbols, alphabet, work) + "rest";
        std::string_view bytes = coded;
        const auto row = solve::drop::CodedSymbols::take(bytes, count, alphabet);
        ASSERT_TRUE(row.has_value());
        EXPECT_EQ(bytes, "rest");
        for (std::size_t i = 0; i < count; ++i) ASSERT_EQ((*row)[i], symbols[i]) << count << ' ' << alphabet;
        bytes = std::string_view(coded).substr(0, coded.size() - 5);
        EXPECT_FALSE(solve::drop::CodedSymbols::take(bytes, count, alphabet).has_value());
      }
    }
  }
}

TEST(Book, WithAScoreThatCannotBeIsAnErrorAndNoAnswer) {
  const harness::TemporaryFolder folder;
  const solve::drop::BitLayout layout({4, 3}, 3);
  const std::vector records{solve::drop::Record::of(layout.key({}), {50, 50})};
  write_score_file(folder / "book", solve::drop::book_kind, layout, records, {});
  Solver solver({.size = {4, 3}, .connect = 3, .book = folder / "book"});
  EXPECT_THROW(static_cast<void>(solver.score(DropGame({4, 3}, 3))), CheckError);
  EXPECT_THROW(pack_book({{4, 3}, 3, 0}, folder / "book", folder / "a.opening"), CheckError);
}

TEST(Book, SaysThatItsNeedOfMemoryIsALowerBound) {
  const harness::TemporaryFolder folder;
  const auto build = [&] { build_book({.depth = 12}, folder / "book", {.memory_bytes = 1U << 20U}); };
  EXPECT_TRUE(harness::holds(harness::message_of<LimitError>(build), "a book this deep needs at least "));
}

}  // namespace
}  // namespace inarow
