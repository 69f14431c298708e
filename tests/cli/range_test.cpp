// count --board 1-20x4.
#include <csignal>
#include <filesystem>

#include "cli/command.hpp"
#include "request/reply/json.hpp"
#include "support/text/concat.hpp"

namespace inarow::harness {
namespace {

using request::Json;
using support::concat;

TEST(Range, PrintsEachFormat) {
  EXPECT_EQ(answer_to("count --board 4-5x4 --format csv"), "width,height,count\n4,4,161029\n5,4,3945711\n");
  EXPECT_EQ(answer_to("count --board 4-5x4 --format bfile"), "4 161029\n5 3945711\n");
  EXPECT_EQ(answer_to("count --board 1x2-3 --format bfile"), "2 3\n3 4\n");
  EXPECT_EQ(answer_to("count --board 4-4x4 --format bfile"), "4 161029\n");
  EXPECT_EQ(answer_to("count --board 1-2x1"),
            "width  height  count\n    1       1      2\n    2       1      5\n");
  const Json document = Json::parse(answer_to("count --board 1-2x1 --format json"));
  EXPECT_EQ(document["question"], Json::parse(R"({"board": "1-2x1", "connect": 4})"));
  EXPECT_EQ(document["rows"][1], Json::parse(R"({"width": 2, "height": 1, "count": "5"})"));
}

TEST(Range, EachTermIsTheAnswerForItsBoard) {
  for (const char* const options :
       {"--double-check", "--by outcome,last-cell --first-column 2", "--by stones,value", "--up-to-mirror",
        "--games --by stones", "--random-play", "--no-gravity --up-to-symmetry", "--no-gravity --games"}) {
    const std::string rest = concat(" --connect 3 --format csv ", options);
    std::string expected;
    for (const int width : {2, 3}) {
      for (const int height : {2, 3}) {
        const auto lines = lines_of(answer_to(concat("count --board ", width, 'x', height, rest)));
        if (expected.empty()) expected = concat("width,height,", lines.at(0), '\n');
        for (std::size_t i = 1; i < lines.size(); ++i)
          expected += concat(width, ',', height, ',', lines[i], '\n');
      }
    }
    EXPECT_EQ(answer_to("count --board 2-3x2-3" + rest), expected) << options;
  }
}

TEST(Range, NothingMeetsAConditionOutsideItsBoard) {
  const std::string bfile = "count --format bfile --board ";
  EXPECT_EQ(answer_to(bfile + "1-3x1 --stones 2"), "1 0\n2 2\n3 6\n");
  EXPECT_EQ(answer_to(bfile + "1-2x1 --first-column 2"), "1 0\n2 2\n");
  EXPECT_EQ(answer_to(bfile + "1-2x1 --last-column 2 --up-to-mirror"), "1 0\n2 2\n");
  EXPECT_EQ(answer_to(bfile + "1x1-2 --last-row 2"), "1 0\n2 1\n");
  EXPECT_EQ(answer_to(bfile + "1-3x1 --games --stones 2"), "1 0\n2 2\n3 0\n");
  EXPECT_EQ(answer_to(bfile + "1x1-2 --no-gravity --connect 4 --stones 2"), "1 0\n2 2\n");
  EXPECT_EQ(answer_to("count --format csv --board 1-2x1 --stones 2 --by stones"),
            "width,height,stones,count\n1,1,0,0\n1,1,1,0\n2,1,0,0\n2,1,1,0\n2,1,2,2\n");
  EXPECT_EQ(answer_to("count --format csv --board 1-2x1 --stones 2 --by value"),
            "width,height,value,count\n1,1,black,0\n1,1,white,0\n1,1,draw,0\n2,1,black,0\n2,1,white,0\n2,1,"
            "draw,2\n");
  expect_refusal(bfile + "1-3x1 --first-column 4", "--first-column must be a whole number from 1 to 3");
}

TEST(Range, ALimitKeepsTheTermsBeforeIt) {
  const std::string words = "count --connect 30 --stones 20 --memory 1K --board ";
  const Result first = run_words(words + "20-21x1 --format csv");
  EXPECT_EQ(first.status, 3);
  EXPECT_EQ(first.out, "");
  EXPECT_TRUE(first.err.starts_with("inarow: stopped at 20x1: ")) << first.err;

  const Result later = run_words("count --games --board 9x1-9 --memory 4M --time-limit 1m --format json");
  EXPECT_EQ(later.status, 3);
  const Json document = Json::parse(later.out);
  EXPECT_EQ(document["stopped_at"], concat("9x", document["rows"].size() + 1));
  EXPECT_EQ(document["limit"], "memory");
  EXPECT_TRUE(later.err.starts_with(concat("inarow: stopped at 9x", document["rows"].size() + 1)))
      << later.err;
}

TEST(Range, TheTimeLimitIsForTheWhole) {
  const Result result = run_words("count --board 1-1000x1 --connect 1000 --time-limit 300ms --format bfile");
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.err, concat("inarow: stopped at ", lines_of(result.out).size() + 1,
                               "x1: the time limit of 300 ms was reached\n"));
}

TEST(Range, ATermIsPrintedBeforeTheNextIsKnown) {
  Process count({program_path(), "count", "--board", "1-1000x3", "--format", "bfile", "--threads", "1"});
  EXPECT_EQ(count.read_line(), "1 4");
  count.signal(SIGINT);
  EXPECT_EQ(count.wait().status, 130);
}

TEST(Range, EachBoardHasItsOwnCheckpoint) {
  const TemporaryFolder folder;
  const std::string rest = " --format bfile --checkpoint " + folder.path().string();
  EXPECT_EQ(answer_to("count --board 4-4x4" + rest), "4 161029\n");
  EXPECT_TRUE(std::filesystem::exists(folder.path() / "4x4" / "inarow-checkpoint"));
  EXPECT_EQ(answer_to("count --board 4-5x4" + rest), "4 161029\n5 3945711\n");
  expect_refusal("count --board 4-5x4 --connect 3" + rest, "belongs to another question");
}

TEST(Range, BadOnesGetOneLine) {
  expect_refusal("count --board 6-4x4", "--board '6-4x4': the range 6-4 ends before it starts");
  expect_refusal("count --board 0-4x4", "the width must be from 1 to 1000, not 0");
  expect_refusal("count --board 4x1-1001", "the last height must be from 1 to 1000, not 1001");
  expect_refusal("count --board 4-x4", "expected the last width, found 'x'");
  expect_refusal("count --board 4x4-", "the last height is missing");
  expect_refusal("count --board 4..6x4", "as in 7x6 or 4-7x6");
  expect_refusal("count --board 4x4-6x6", "leftover text");
  expect_refusal("count --board 1-2x1 --pattern ??", "--pattern does not go with --board 1-2x1");
  expect_refusal("count --board 1-2x1 --estimate", "--estimate does not go with --board 1-2x1");
  expect_refusal("count --board 1-2x1 --by stones --svg x.svg", "--svg does not go with --board 1-2x1");
}

TEST(Range, ABFileIsOneSequence) {
  expect_refusal("count --format bfile --board 2x2", "--format bfile needs a range on exactly one side");
  expect_refusal("count --format bfile --board 1-2x1-2", "--format bfile needs a range on exactly one side");
  expect_refusal("count --format bfile --board 1-2x2 --by outcome", "--by does not go with --format bfile");
  expect_refusal("count --format bfile --board 1-2x2 --random-play", "--random-play does not go with");
}

TEST(Range, OtherCommandsRefuseIt) {
  for (const std::string command : {"sample", "list", "legal", "solve", "survey", "answer slide4"}) {
    expect_refusal(command + " --board 4-5x4", "--board '4-5x4': only 'inarow count' takes a range");
    expect_refusal(command + " --format bfile", "not 'bfile'");
  }
}

}  // namespace
}  // namespace inarow::harness
