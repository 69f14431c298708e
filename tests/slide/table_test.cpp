#include <gtest/gtest.h>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "harness/matchers.hpp"
#include "plain.hpp"
#include "slide/family/table_file.hpp"

namespace inarow {
namespace {

void expect_plain_table(const SlideTable& table) {
  const plain::Puzzle puzzle(table.family().size, table.family().connect);
  for (const std::string& cells : plain::all_boards(table.family())) {
    for (const auto first : {std::optional<Colour>(), {Colour::black}, {Colour::white}}) {
      const plain::Answer expected = puzzle.solve(cells, first);
      const SlideQuestion question = puzzle.question(cells, first);
      const auto solution = table.shortest(question);
      ASSERT_EQ(table.distance(question), expected.distance) << cells;
      ASSERT_EQ(solution ? std::optional(solution->distance()) : std::nullopt, expected.distance) << cells;
      ASSERT_EQ(table.count_shortest(question), expected.solutions) << cells;
    }
  }
}

void expect_refused(const std::string& path) {
  EXPECT_TRUE(
      harness::holds(harness::message_of<StorageError>([&] { static_cast<void>(SlideTable(path)); }), path));
}

TEST(SlideTableFile, AnswersLikeThePlainSearch) {
  const harness::TemporaryFolder folder;
  for (const SlideFamily& family : {SlideFamily{{4, 2}, 3, 3, 3}, {{3, 3}, 3, 4, 4}, {{2, 2}, 3, 1, 0}}) {
    static_cast<void>(survey(family, {}, {.save = folder / "table"}));
    const SlideTable table(folder / "table");
    ASSERT_EQ(table.family(), family);
    expect_plain_table(table);
  }
}

TEST(SlideTableFile, ReadsVersion1) {
  for (const char* const name : {"slide/3x3-4-3.v1.table", "slide/4x2-3-3.v1.table"}) {
    expect_plain_table(SlideTable(harness::data_path(name)));
  }
}

TEST(SlideTableFile, RefusesADamagedOrCutFileByName) {
  const harness::TemporaryFolder folder;
  const std::string path = folder / "bad.table";
  expect_refused(path);
  const std::string whole = harness::read_file(harness::data_path("slide/3x3-4-3.v1.table"));
  for (std::size_t place = 0; place < whole.size(); place += 7) {
    harness::write_file(path, whole.substr(0, place));
    expect_refused(path);
    std::string damaged = whole;
    damaged[place] ^= 4;
    harness::write_file(path, damaged);
    expect_refused(path);
  }
}

TEST(SlideTableFile, RefusesAWholeFileThatMakesNoSense) {
  const harness::TemporaryFolder folder;
  using Header = std::array<std::int32_t, 6>;
  for (const Header& header :
       {Header{9, 9, 4, 1, 1, 1}, {8, 8, 4, 21, 21, 1}, {3, 3, 3, 4, 3, 0}, {3, 3, 3, 4, 3, 1}}) {
    support::StoredFileWriter file(folder / "table", slide::table_kind);
    file.write(header);
    file.commit();
    expect_refused(folder / "table");
  }
}

TEST(SlideTableFile, RefusesABoardOfAnotherFamily) {
  const SlideTable table(harness::data_path("slide/3x3-4-3.v1.table"));
  EXPECT_NO_THROW(static_cast<void>(table.shortest({parse_board("BWB/WBW/OBO"), 3})));
  for (const SlideQuestion& question : {SlideQuestion{parse_board("BWB/WBW/OBO"), 2},
                                        {parse_board("BWB/WBW/OWO"), 3},
                                        {parse_board("BWBW/BWOB"), 3}}) {
    EXPECT_THROW(static_cast<void>(table.shortest(question)), StorageError) << to_string(question.board);
  }
}

}  // namespace
}  // namespace inarow
