// Tables, books and caches, as a user meets them beside other runs and other files.
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/slide.hpp"
#include "inarow/solve.hpp"
#include "support/files/file_lock.hpp"

namespace inarow {
namespace {

using harness::read_file;
using harness::write_file;

constexpr BookQuestion small_book{{4, 3}, 3, 2};

TEST(StoredUse, ATableThatIsOverwrittenOrCutAnswersRightlyOrRefuses) {
  const harness::TemporaryFolder folder;
  const std::string file = folder / "table";
  static_cast<void>(survey({{4, 4}, 4, 7, 7}, {}, {.save = file}));
  const std::string whole = read_file(file);
  const SlideQuestion question{.board = parse_board("BWBO/WBWB/BWBW/WBWO")};
  for (const std::string& damaged : {std::string(whole.size(), '\0'), std::string()}) {
    write_file(file, whole);
    const SlideTable asked_before(file);
    const SlideTable not_asked(file);
    ASSERT_EQ(asked_before.distance(question), 5);
    write_file(file, damaged);
    EXPECT_EQ(asked_before.distance(question), 5);
    EXPECT_EQ(harness::message_of<StorageError>([&] { static_cast<void>(not_asked.distance(question)); }),
              file + ": the file was changed while it was in use");
  }
}

TEST(StoredUse, ABookThatIsCutStillAnswers) {
  const harness::TemporaryFolder folder;
  build_book(small_book, folder / "book");
  Solver solver({.size = {4, 3}, .connect = 3, .book = folder / "book"});
  write_file(folder / "book", "");
  const DropGame game({4, 3}, 3);
  EXPECT_EQ(solver.score(game), Solver({.size = {4, 3}, .connect = 3}).score(game));
  EXPECT_EQ(solver.positions_searched(), 0U);
}

TEST(StoredUse, ASecondRunOnOneBookIsRefused) {
  const harness::TemporaryFolder folder;
  const support::FileLock first_run(folder / "book");
  EXPECT_EQ(harness::message_of<StorageError>([&] { build_book(small_book, folder / "book"); }),
            folder / "book" + " is in use by another run");
  EXPECT_FALSE(std::filesystem::exists(folder / "book"));
}

TEST(StoredUse, ASurveyLeavesABookAlone) {
  const harness::TemporaryFolder folder;
  build_book(small_book, folder / "book");
  const std::string book = read_file(folder / "book");
  EXPECT_THROW(static_cast<void>(survey({{3, 3}, 3, 4, 3}, {}, {.save = folder / "book"})), StorageError);
  EXPECT_EQ(read_file(folder / "book"), book);
}

TEST(Argument, ABareWordIsAFileAndNeverMoves) {
  const harness::Result word = harness::run_inarow({"legal", "cafe"});
  EXPECT_EQ(word.status, 2);
  EXPECT_EQ(word.err, "inarow: there is no file 'cafe'; give letters as moves through standard input\n");
  EXPECT_TRUE(harness::run_inarow({"legal"}, "cafe\n").out.starts_with("yes 3165"));
  EXPECT_EQ(harness::run_inarow({"legal", "--connect", "3", "BWO"}).status, 0);
}

TEST(AddressLimit, FewerThreadsStartAndTheAnswerComes) {
  if (harness::sanitized) GTEST_SKIP() << "a sanitizer reserves terabytes";
  const auto result =
      harness::run_command({"bash", "-c", R"(ulimit -v 1000000; exec "$0" count --board 6x5 --threads 1024)",
                            harness::program_path()});
  EXPECT_EQ(result.out, "2818972642\n") << result.err;
}

}  // namespace
}  // namespace inarow
