// Books and the cache.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "minimax.hpp"
#include "solve/drop/stored/cache.hpp"

namespace inarow {
namespace {

using harness::read_file;
using harness::TemporaryFolder;
using harness::write_file;

constexpr Size book_size{4, 3};

/// Every position of up to `depth` stones gets its true score, with no search. Returns how many there are.
std::size_t check_book(const std::filesystem::path& file, std::size_t depth) {
  Solver solver({.size = book_size, .connect = 3, .book = file});
  oracle::Minimax minimax(book_size, 3);
  std::set<std::string> up_to_mirror;
  oracle::for_each_position(DropGame(book_size, 3), [&](const DropGame& game) {
    if (game.moves().size() > depth) return;
    EXPECT_EQ(solver.score(game), minimax.score(game)) << to_string(game);
    DropGame image(book_size, 3);
    for (const int column : game.moves()) image.play(book_size.width + 1 - column);
    up_to_mirror.insert(std::min(to_string(game.board()), to_string(image.board())));
  });
  EXPECT_EQ(solver.positions_searched(), 0U);
  return up_to_mirror.size();
}

TEST(SolveBook, HoldsEveryPositionToItsDepth) {
  const TemporaryFolder folder;
  for (const int depth : {0, 6, 100}) {
    const std::string file = folder / std::to_string(depth);
    const BookSummary summary = build_book({book_size, 3, depth}, file);
    EXPECT_EQ(summary.positions, check_book(file, static_cast<std::size_t>(depth)));
    EXPECT_EQ(summary.resumed, 0U);
  }
}

TEST(SolveBook, DeepensAndNeverLosesPositions) {
  const TemporaryFolder folder;
  const BookSummary shallow = build_book({book_size, 3, 2}, folder / "grown");
  const BookSummary deep = build_book({book_size, 3, 5}, folder / "grown");
  EXPECT_EQ(deep.resumed, shallow.positions);
  EXPECT_EQ(build_book({book_size, 3, 1}, folder / "grown").positions, deep.positions);
  build_book({book_size, 3, 5}, folder / "whole");
  EXPECT_EQ(read_file(folder / "grown"), read_file(folder / "whole"));
}

TEST(SolveBook, SavesWhatItHasWhenStopped) {
  const TemporaryFolder folder;
  std::stop_source source;
  std::uint64_t done = 0;
  const auto stop_once_begun = [&](const Progress& progress) {
    if (progress.stage.text.starts_with("solving") && progress.done > 0) {
      done = progress.done;
      source.request_stop();
    }
  };
  // Far more work than fits before a progress report, though each position takes little.
  EXPECT_THROW(build_book({{6, 5}, 4, 6}, folder / "book",
                          {.stop = source.get_token(), .on_progress = stop_once_begun}),
               Interrupted);
  EXPECT_GE(solve::drop::ScoreFile(folder / "book", solve::drop::book_kind, {{6, 5}, 4}).records().size(),
            done);
}

TEST(SolveBook, ResumesFromAnyPart) {
  const TemporaryFolder folder;
  const solve::drop::BitLayout layout(book_size, 3);
  build_book({book_size, 3, 5}, folder / "whole");
  const solve::drop::ScoreFile whole(folder / "whole", solve::drop::book_kind, layout);
  const auto part = whole.records().subspan(20, 50);
  write_score_file(folder / "part", solve::drop::book_kind, layout, part, {});
  EXPECT_EQ(build_book({book_size, 3, 5}, folder / "part").resumed, part.size());
  EXPECT_EQ(read_file(folder / "part"), read_file(folder / "whole"));
}

TEST(SolveBook, RefusesAnyOtherFileAndLeavesItAlone) {
  const TemporaryFolder folder;
  build_book({book_size, 3, 2}, folder / "book");
  const std::string whole = read_file(folder / "book");
  EXPECT_THROW(Solver({.size = book_size, .connect = 4, .book = folder / "book"}), StorageError);
  EXPECT_THROW(build_book({{3, 4}, 3, 2}, folder / "book"), StorageError);
  EXPECT_THROW(Solver({.book = folder / "absent"}), StorageError);
  std::string flipped = whole;
  flipped[whole.size() - 17] ^= 1;
  for (const std::string& bytes : {flipped, whole.substr(0, whole.size() - 1), std::string("my notes\n")}) {
    write_file(folder / "bad", bytes);
    EXPECT_THROW(Solver({.size = book_size, .connect = 3, .book = folder / "bad"}), StorageError);
    EXPECT_THROW(build_book({book_size, 3, 2}, folder / "bad"), StorageError);
    EXPECT_EQ(read_file(folder / "bad"), bytes);
  }
  EXPECT_EQ(read_file(folder / "book"), whole);
}

TEST(SolveBook, RefusesADepthThatCannotBe) {
  const TemporaryFolder folder;
  EXPECT_THROW(build_book({{7, 6}, 4, -1}, folder / "book"), InputError);
  EXPECT_THROW(build_book({{7, 6}, 4, 30}, folder / "book", {.memory_bytes = 1U << 18U}), LimitError);
  EXPECT_FALSE(std::filesystem::exists(folder / "book"));
}

TEST(SolveBook, OpensVersion1) { check_book(harness::data_path("solve-4x3-k3-v1.book"), 3); }

/// A cache folder, and solvers that use it.
class SolveCache : public testing::Test {
 protected:
  Solver solver(std::string_view name = "cache") {
    return Solver({.cache = folder / name,
                   .on_warning = [this](std::string_view text) { warnings.emplace_back(text); },
                   .built_in_book = false});
  }

  TemporaryFolder folder;
  std::string file = (folder.path() / "cache" / "solve-7x6-k4.cache").string();
  std::vector<std::string> warnings;
  Control alone{.threads = 1};
  DropGame hard = parse_game("3176736644", {7, 6}, 4);
};

TEST_F(SolveCache, SparesTheSecondWaitAndIsRebuiltWhenDamaged) {
  const Solution solution = solver().solve(hard, alone);
  Solver second = solver();
  EXPECT_EQ(second.solve(hard), solution);
  EXPECT_EQ(second.positions_searched(), 0U);
  EXPECT_TRUE(warnings.empty());

  std::string bytes = read_file(file);
  bytes[bytes.size() - 17] ^= 1;
  write_file(file, bytes);
  Solver third = solver();
  const auto all_but_the_last_moves = std::span(solution.line).first(solution.line.size() - 8);
  for (const Cell move : all_but_the_last_moves) hard.play(move.column);
  EXPECT_EQ(moves_to_end(hard, third.score(hard)), 8);
  EXPECT_GT(third.positions_searched(), 0U);
  static_cast<void>(solver());
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find(file), std::string::npos) << warnings[0];
}

TEST_F(SolveCache, IsNamedAsTheSourceOfAnAnswerButNotOfAFreshProof) {
  Solver first = solver();
  EXPECT_EQ(first.score(hard, alone), first.solve(hard, alone).score);
  EXPECT_EQ(first.take_sources(), (Sources{.search = true}));
  static_cast<void>(first.score(hard));
  EXPECT_EQ(first.take_sources(), (Sources{.cache = true}));
  EXPECT_EQ(first.take_sources(), Sources{});
}

#ifndef _WIN32  // It has no modes.
TEST_F(SolveCache, TheDefaultFolderIsPrivate) {
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs
  const char* const variable = std::getenv("XDG_CACHE_HOME");
  const std::string usual = variable == nullptr ? "" : variable;
  setenv("XDG_CACHE_HOME", (folder / ".cache").c_str(), 1);
  solve::drop::Cache cache(default_cache_folder().value_or(""), {{7, 6}, 4}, {});
  cache.add(1, {2, 2});
  cache.save();
  setenv("XDG_CACHE_HOME", usual.c_str(), 1);
  // NOLINTEND(concurrency-mt-unsafe)
  for (const char* const made : {".cache", ".cache/inarow"}) {
    EXPECT_EQ(std::filesystem::status(folder / made).permissions(), std::filesystem::perms::owner_all);
  }
}
#endif

TEST_F(SolveCache, IsNotWrittenForEasyPositions) {
  EXPECT_EQ(solver().score(parse_game("4455", {7, 6}, 4)), 18);
  EXPECT_FALSE(std::filesystem::exists(folder / "cache"));
}

TEST_F(SolveCache, OpensVersion1) {
  std::filesystem::create_directory(folder / "cache");
  write_file(file, read_file(harness::data_path("solve-7x6-k4-v1.cache")));
  Solver cached = solver();
  EXPECT_EQ(cached.score(parse_game("4435", {7, 6}, 4)), -2);  // The mirror image of 4453.
  EXPECT_EQ(cached.positions_searched(), 0U);
}

TEST_F(SolveCache, ReportsOnceThatItCannotBeWritten) {
  write_file(folder / "cache", "a file where the folder should be");
  solve::drop::Cache cache(folder / "cache", {{7, 6}, 4},
                           [&](std::string_view text) { warnings.emplace_back(text); });
  cache.add(1, {2, 2});
  cache.save();
  cache.save();
  EXPECT_EQ(warnings.size(), 1U);
  EXPECT_EQ(cache.find(1), (solve::Bounds{2, 2}));
}

TEST_F(SolveCache, IgnoresDamageThatIsDoneWhileItIsOpen) {
  solve::drop::Cache cache(folder / "cache", {{7, 6}, 4},
                           [&](std::string_view text) { warnings.emplace_back(text); });
  cache.add(1, {2, 2});
  cache.save();
  // In place: the last record's two bounds come just before the 16 bytes that end the file.
  std::fstream(std::filesystem::path(file), std::ios::in | std::ios::out | std::ios::binary)
          .seekp(-18, std::ios::end)
      << "\5\5";
  EXPECT_EQ(cache.find(1), (solve::Bounds{2, 2}));
  std::filesystem::resize_file(file, 0);
  EXPECT_EQ(cache.find(1), (solve::Bounds{2, 2}));
  cache.add(2, {3, 3});
  cache.save();
  EXPECT_EQ(warnings.size(), 1U);
  EXPECT_EQ(solve::drop::Cache(folder / "cache", {{7, 6}, 4}, {}).find(2), (solve::Bounds{3, 3}));
}

TEST_F(SolveCache, KeepsWhatEveryWriterAdds) {
  const solve::drop::BitLayout layout({7, 6}, 4);
  const auto add = [&](solve::Bounds bounds) {
    solve::drop::Cache cache(folder / "cache", layout, {});
    for (solve::drop::Bitboard key = 1; key <= 8; ++key) {
      cache.add(key, bounds);
      cache.save();
    }
  };
  {
    const std::jthread other(add, solve::Bounds{.lower = 3});
    add({.upper = 5});
  }
  const solve::drop::Cache cache(folder / "cache", layout, {});
  for (solve::drop::Bitboard key = 1; key <= 8; ++key) EXPECT_EQ(cache.find(key), (solve::Bounds{3, 5}));
}

TEST(LongSolveCache, ForgetsLatePositionsFirstWhenFull) {
  const TemporaryFolder folder;
  const solve::drop::BitLayout layout({7, 6}, 4);
  solve::drop::Cache cache(folder.path(), layout, {});
  cache.add(layout.key({}), {1, 1});
  const solve::drop::Bitboard full_columns =
      (layout.board() + layout.bottom_row()) & ~solve::drop::Bitboard{0x1FFFFF};
  for (solve::drop::Bitboard i = 0; i < 2 * solve::drop::Cache::max_records; ++i) {
    cache.add(full_columns | i, {0, 0});
    if (i % 100'000 == 0) cache.save();
  }
  cache.save();
  EXPECT_LE(cache.size(), solve::drop::Cache::max_records);
  EXPECT_EQ(cache.find(layout.key({})), (solve::Bounds{1, 1}));
}

}  // namespace
}  // namespace inarow
