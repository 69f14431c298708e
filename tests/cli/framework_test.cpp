#include <csignal>
#include <utility>

#include "cli/probe.hpp"
#include "inarow/control.hpp"

namespace inarow::harness {
namespace {

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

TEST(CommandLine, ReadsEveryKindOfValue) {
  expect_result(
      probe("values --board=4X5 --connect ３ -n -2 --by c,A --flag --threads 3 --memory 1.5K word "
            "-- a.out --help -- ''"),
      {0,
       R"({"board": "4x5", "connect": 3, "number": -2, "by": [2, 0], "flag": true, "word": "word", )"
       R"("program": ["a.out", "--help", "--", ""], "threads": 3, "memory": 1536})"
       "\n",
       ""});
  EXPECT_TRUE(
      holds(probe("values ''").out, R"("connect": 4, "number": null, "by": [], "flag": false, "word": "")"));
}

TEST(CommandLine, BadUsageGetsOneLineAndStatus2) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "a command is required"},
      {"shw", "unknown command 'shw'; expected one of: values, table, act, double"},
      {"--threads 2 act x", "expected a command before '--threads'"},
      {"values --flog", "unknown option '--flog' (see 'probe values --help')"},
      {"values a b", "unexpected argument 'b'"},
      {"values -n", "-n needs a value: N"},
      {"values -n 1 --number 1", "--number is given more than once"},
      {"values -n 6", "--number must be a whole number from -5 to 5, not '6'"},
      {"values -n 4294967297", "--number must be"},
      {"values -n 0x1", "--number must be"},
      {"values -n ''", "--number must be"},
      {"values --flag=no", "flag"},
      {"values --by a,d", "--by must be a, b or c, not 'd'"},
      {"values --by a,a", "--by names a twice"},
      {"values --board 7", "--board '7': expected 'x' and the height, as in 7x6"},
      {"values --connect 0", "--connect must be a whole number from 1 to 1000"},
      {"values --threads 0", "--threads must be"},
      {"values --memory 4Q", "--memory must be a size above zero, such as 512M or 4G, not '4Q'"},
      {"values --time-limit -1", "--time-limit must be"},
      {"table --board 7x6", "unknown option '--board'"},
      {"table no-such-file", "cannot read no-such-file: No such file or directory"},
      {"table .", "cannot read .: Is a directory"},
      {"table <&-", "cannot read standard input"},
      {"act", "ACTION is required"},
      {"act x --format json", "--format must be text, not 'json'"}};
  for (const auto& [words, cause] : cases) {
    const Result result = probe(words);
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_EQ(result.out, "") << words;
    EXPECT_TRUE(holds(result.err, cause) && lines_of(result.err).size() == 1) << words << ": " << result.err;
  }
}

TEST(CommandLine, EachErrorHasItsStatusAndLosesNoOutput) {
  expect_result(probe("act check"), {1, "started\n", "inarow: two?lines\n"});
  expect_result(probe("act bug"), {1, "started\n", "inarow: internal error: oops\n"});
  expect_result(probe("act storage"), {2, "started\n", "inarow: no disk\n"});
  expect_result(probe("act allocate"), {3, "started\n", "inarow: the system refused more memory\n"});
  expect_result(probe("act forever --time-limit 0.01"),
                {3, "started\n", "inarow: the time limit of 10 ms was reached\n"});
}

TEST(CommandLine, EndlessInputIsRefused) {
  if (sanitized) GTEST_SKIP() << "16 MiB take seconds under a sanitizer";
  expect_result(probe("table /dev/zero"),
                {2, "", "inarow: line 1, column 4194305: a line may have at most 4 MiB\n"});
}

TEST(CommandLine, AFailedWriteIsAnError) {
  expect_result(probe("act x >/dev/full"),
                {2, "", "inarow: cannot write to standard output: No space left on device\n"});
  EXPECT_EQ(probe("act x >&-").status, 2);
}

TEST(CommandLine, NoFileTakesThePlaceOfAClosedStream) {
  const TemporaryFolder folder;
  expect_result(run_command(probe_command("act save 2>&-", "cd '" + folder / "" + "'; ")),
                {0, "started\n", ""});
  EXPECT_EQ(read_file(folder / "saved"), "kept");
  EXPECT_EQ(run_command({"sh", "-c", "\"$0\" serve --port 0 >&-", program_path()}).status, 2);
}

TEST(CommandLine, ShowsProgressAndStopsAtASignal) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Process process(probe_command("act forever --progress"));
    process.await_error("[#####---------------] 25%");
    process.signal(signal);
    const Result result = process.wait();
    EXPECT_EQ(result.signal, signal);
    EXPECT_EQ(result.out, "started\n");
    EXPECT_TRUE(result.err.ends_with("waiting\ninarow: interrupted\n")) << result.err;
  }
}

TEST(CommandLine, AReaderThatHasStalledCannotHoldUpASignal) {
  const TemporaryFolder folder;
  const std::string pipe = "'" + folder / "pipe" + "'";
  Process process(probe_command("act flood 1<>" + pipe, "mkfifo " + pipe + "; "));
  process.await_error("flooding");
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
}

TEST(CommandLine, TheDefaultMemoryHeedsResourceLimits) {
  if (sanitized) GTEST_SKIP() << "sanitizers reserve terabytes of addresses";
  for (const char* limit : {"ulimit -v 204800; ", "ulimit -d 204800; "}) {
    const auto bytes = std::stoull(lines_of(run_command(probe_command("act memory", limit)).out).at(1));
    EXPECT_GT(bytes, 64U << 20U);
    EXPECT_LE(bytes, 160U << 20U);
  }
}

TEST(CommandLine, TablesComeInThreeFormatsFromAFileOrStandardInput) {
  const TemporaryFolder folder;
  write_file(folder / "board", "BW/BO");
  EXPECT_EQ(probe("table '" + folder / "board" + "'").out, "colour  count\n black      2\n a,\"b\"\n");
  EXPECT_EQ(probe("table - --format csv", "BW/BO").out, "colour,count\nblack,2\n\"a,\"\"b\"\"\",\n");
  EXPECT_EQ(probe("table --format json", "BW/BO").out,
            R"({"version": ")" + std::string(version()) +
                R"(", "command": "table", "question": {"board": "BW/BO"}, "rows": [
  {"colour": "black", "count": "2"},
  {"colour": "a,\"b\"", "count": null}
], "done": true}
)");
}

TEST(CommandLine, HelpAndTheManPageComeFromTheDeclarations) {
  EXPECT_TRUE(probe("--version").out.starts_with("probe " + std::string(version()) + "\n"));
  EXPECT_TRUE(holds(probe("--help").out, "  double  Double each line\n"));
  EXPECT_EQ(probe("act --help").status, 0);
  const std::string help = probe("help values").out;
  for (const char* part : {"Usage: probe values [OPTIONS] [WORD]", "-n, --number N", "--board WxH",
                           "--memory SIZE", "\n\nFirst paragraph.\n\n", "  probe values -n 1\n"}) {
    EXPECT_TRUE(holds(help, part)) << part;
  }
  for (const std::string& line : lines_of(help)) EXPECT_LE(line.size(), 80U) << line;
  EXPECT_TRUE(holds(probe("--man-page").out, "\\&.Second one, with a back\\eslash.\n"));
}

}  // namespace
}  // namespace inarow::harness
