#include <csignal>

#include "cli/probe.hpp"
#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::harness {
namespace {

TEST(Batch, KeepsTheOrderWithAnyThreads) {
  std::string input;
  std::string expected;
  for (int i = 1; i <= 5000; ++i) {
    support::append(input, i, '\n');
    support::append(expected, 2 * i, '\n');
  }
  for (const char* options : {"--threads 1", "--threads 4", "--threads 3 --task 7"}) {
    const Result result = probe(support::concat("double ", options), input);
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(result.out == expected) << options;
  }
}

TEST(Batch, ABadOrStoppedLineLeavesTheOthersAnswered) {
  expect_result(probe("double --time-limit 20ms", "1\n0\n\n  x\n2"),
                {2, "2\nunknown\nerror\n4\n",
                 "inarow: line 2: the time limit of 20 ms was reached\n"
                 "inarow: line 4, column 3: expected a number, found 'x'\n"});
  EXPECT_EQ(probe("double --time-limit 1ms", "0\n1\n").status, 3);
  expect_result(probe("double", ""), {0, "", ""});
}

TEST(Batch, ALineGetsAllTheMemoryBeforeItIsGivenUp) {
  expect_result(
      probe("double --memory 1000 --threads 4 --task 2", "1\n900\n2\n1001\n3\n"),
      {3, "2\n1800\n4\nunknown\n6\n", "inarow: line 4: the memory limit of 1000 bytes was reached\n"});
}

TEST(Batch, CanEchoItsLinesAndAnswerBlankOnes) {
  EXPECT_EQ(probe("double --echo", "３ \r\n\r\nx\r\n").out, "3 6\n 2\nerror\n");
  EXPECT_EQ(probe("double", std::string("\xFF\xFE"
                                        "3\0\r\0\n\0"
                                        "4\0",
                                        10))
                .out,
            "6\n8\n");
}

TEST(Batch, WritesCsvAndJson) {
  EXPECT_EQ(probe("double --format csv", "1\nx,y\n").out, "number,double\n1,2\n\"x,y\",error\n");
  EXPECT_TRUE(probe("double --format json", "1\n\xFF\n").out.ends_with(R"json("question": {}, "rows": [
  {"number": "1", "double": 2},
  {"number": "?", "error": "line 2, column 1: expected a number, found the byte 0xFF (not UTF-8)"}
]}
)json"));
}

TEST(Batch, TakesItsLinesInRunsOfABoundedLength) {
  const TemporaryFolder folder;
  write_file(folder / "lines", std::string(40000, '\n') + "0\n");
  Process process(
      probe_command("double --echo --task 4096 --threads 1 --progress '" + folder / "lines" + "'"));
  process.await_error("lines 32769 to 40001\n");
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
}

TEST(Batch, AnOverlongLineIsOneError) {
  expect_result(probe("double", "1\n" + std::string(text::max_line_bytes + 600000, '7') + "\n2\nx"),
                {2, "2\nerror\n4\nerror\n",
                 "inarow: line 2, column 4194305: a line may have at most 4 MiB\n"
                 "inarow: line 4, column 1: expected a number, found 'x'\n"});
}

TEST(Batch, AnswersAPipeALineAtATimeAndStopsWhileWaiting) {
  Process process(probe_command("double --echo"));
  process.write("\n");
  EXPECT_EQ(process.read_line(), " 2");
  process.write("21\r\n4");
  EXPECT_EQ(process.read_line(), "21 42");
  process.write("0\n");
  EXPECT_EQ(process.read_line(), "40 80");
  process.signal(SIGINT);
  expect_result(process.wait(), {130, "", "inarow: interrupted\n"});
}

TEST(Batch, ShowsHowManyLinesAreDone) {
  Process process(probe_command("double --threads 1 --progress"));
  process.write("1\n0\n");
  process.await_error("MiB  lines 1 to 2\n");
  process.signal(SIGINT);
  EXPECT_TRUE(process.wait().err.starts_with("[##########----------] 50%"));
}

TEST(Batch, EarlyAnswersDoNotWaitForALateOne) {
  Process process(probe_command("double --threads 2"));
  process.write("1\n0\n2\n");
  EXPECT_EQ(process.read_line(), "2");
  process.signal(SIGINT);
  expect_result(process.wait(), {130, "", "inarow: interrupted\n"});
}

}  // namespace
}  // namespace inarow::harness
