// The suites, the open points and the report of `check`.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "contest/problems/setter.hpp"
#include "contest/problems/slide4_boards.hpp"
#include "contest/problems/slide4_model.hpp"
#include "contestant.hpp"
#include "inarow/errors.hpp"

namespace inarow::contest {
namespace {

// Every test of this folder reads English reports, whatever the locale of whoever runs it.
[[maybe_unused]] const int locale_set = setenv("LC_ALL", "C.UTF-8", 1);  // NOLINT(concurrency-mt-unsafe)

std::vector<Case> slide4_suite(std::uint64_t sample, std::uint64_t seed) {
  const auto setter = make_setter({});
  std::vector<Case> suite = setter->compact_suite(Scope::every_input);
  setter->add_sample(suite, sample, seed, Scope::every_input, {});
  return suite;
}

std::size_t distinct_inputs(const std::vector<Case>& suite) {
  std::set<std::uint64_t> codes;
  for (const Case input : suite) codes.insert(input.code);
  return codes.size();
}

TEST(Sample, IsSeededDistinctAndEvenOverTheDistances) {
  const std::vector<Case> suite = slide4_suite(400, 1);
  const std::size_t compact = compact_slide4_boards().size();
  ASSERT_EQ(distinct_inputs(suite), compact + 400);
  for (std::uint32_t distance = 0; distance < 8; ++distance) {
    EXPECT_EQ(std::ranges::count(std::span(suite).subspan(compact), distance, &Case::right), 50);
  }
  EXPECT_FALSE(std::ranges::equal(suite, slide4_suite(400, 2), {}, &Case::code, &Case::code));
}

TEST(LongSample, GrowsToEveryBoardOnce) {
  const std::vector<Case> suite = slide4_suite(~std::uint64_t{0}, 0);
  EXPECT_EQ(suite.size(), 411'840U);
  EXPECT_EQ(distinct_inputs(suite), 411'840U);
}

// As on a judge, it finds ONLINE_JUDGE set and can ask for the size of its input.
TEST(Check, AcceptsARightProgramAndSaysHowLittleThatShows) {
  const harness::Result result = harness::run_inarow(check_arguments({}, {"online-judge", "sized-input"}));
  EXPECT_EQ(result.status, 0);
  EXPECT_HAS(result.out, "slide4: accepted\nRan " + std::to_string(compact_slide4_boards().size()) +
                             " cases of the 411840 possible");
  EXPECT_HAS(result.out, "untested");
}

TEST(Check, ShowsTheSimplestFailureWithItsMovesAndSavesThemAll) {
  const harness::TemporaryFolder folder;
  const harness::Result result =
      harness::run_inarow(check_arguments({"--save", folder / "bad"}, {"black-starts"}));
  EXPECT_EQ(result.status, 1);
  EXPECT_HAS(result.out, "slide4: wrong answer\n");
  EXPECT_HAS(result.out, "Expected: 1\nActual:   ");
  EXPECT_HAS(result.out, "1. white slides up from row 3, column 3\n[W][W][W][W]\n");
  EXPECT_HAS(result.out, "  - Black always starts\n    Cure: Put the starting board in the queue twice");

  std::size_t saved = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "bad")) {
    if (entry.path().extension() != ".in") continue;
    const std::string input = harness::read_file(entry.path());
    const std::string right =
        harness::read_file(std::filesystem::path(entry.path()).replace_extension(".out"));
    EXPECT_EQ(harness::run_command(contestant(Problem::slide4, {}), input).out, right);
    EXPECT_NE(harness::run_command(contestant(Problem::slide4, {"black-starts"}), input).out, right);
    ++saved;
  }
  EXPECT_HAS(result.out, ", " + std::to_string(saved) + " failed");
}

TEST(Check, DrawsAGameThatCountsForConnect3) {
  const harness::Result result = harness::run_inarow({"check", "connect3", "--", "echo", "0"});
  EXPECT_EQ(result.status, 1);
  EXPECT_HAS(result.out, "Ran 64 cases of the 64 possible: 4 right, 60 failed");
  EXPECT_HAS(result.out, "Simplest failing input:\n    2\n    1 1\nExpected: 47\nActual:   0\n");
  EXPECT_HAS(result.out, "after stones in columns 2");
  EXPECT_HAS(result.out, "\n    [W]");
  EXPECT_HAS(result.out, "prints the same for every input");
}

TEST(Check, RemindsASilentProgramOfStandardOutput) {
  EXPECT_HAS(likely_mistakes(check_solution(tiny_check({"say="}))).at(0).cure, "not files");
  EXPECT_EQ(named_mistakes(check_solution(tiny_check({"say=x"}))), "same-output");
}

TEST(Check, OnlyWarnsOfAnOpenPoint) {
  const CheckReport report = check_solution(compact_check({"pass"}));
  EXPECT_EQ(report.verdict, Verdict::accepted);
  EXPECT_EQ(report.warnings.at(0).open_point, OpenPoint::passing);
}

TEST(LongCheck, OnlyWarnsOfOpenPointsUnlessStrict) {
  for (const auto& [switches, point, name] : std::vector<std::tuple<Words, OpenPoint, std::string>>{
           {{"pass"}, OpenPoint::passing, "a colour with no move passes"},
           {{"start-untested"}, OpenPoint::starting_line, "the starting board is not tested"},
           {{"start-untested", "mover-only"},
            OpenPoint::starting_line,
            "the starting board is not tested, and only the mover's lines are checked"}}) {
    const CheckReport report = check_solution(compact_check(switches));
    EXPECT_EQ(report.verdict, Verdict::accepted);
    ASSERT_FALSE(report.warnings.empty());
    EXPECT_EQ(report.warnings[0].open_point, point);

    const harness::Result lenient = harness::run_inarow(check_arguments({}, switches));
    EXPECT_EQ(lenient.status, 0);
    EXPECT_HAS(lenient.out, "\nWarning: ");
    const harness::Result strict = harness::run_inarow(check_arguments({"--strict"}, switches));
    EXPECT_EQ(strict.status, 1);
    EXPECT_HAS(strict.out, "  - " + name + '\n');
  }
}

TEST(Check, ExcusesOnlyTheAnswerThatPassingGives) {
  Slide4Model model;
  const Case board{slide4_code("OOBB/BBBW/BWWW/BWWW"), 3};
  EXPECT_EQ(model.excuse(board, 2), OpenPoint::passing);
  EXPECT_EQ(model.excuse(board, 4), std::nullopt);
  EXPECT_EQ(model.excuse(board, std::nullopt), std::nullopt);
}

TEST(LongCheck, MakesNoExcuseForWhatARealMistakeExplains) {
  for (const char* mistake : {"empties-swap", "no-columns", "say=", "say=2", "segfault", "chatty"}) {
    const CheckReport report = check_solution(compact_check({mistake}));
    EXPECT_FALSE(report.faults.empty()) << mistake;
    EXPECT_TRUE(report.warnings.empty()) << mistake;
  }
  EXPECT_FALSE(check_solution(compact_check({"empties-swap", "start-untested"})).warnings.empty());
}

TEST(Check, ReportsWhatItFoundBeforeALimit) {
  CheckQuestion question = compact_check({"black-starts"});
  question.sample = 20'000;
  // The limit comes once the compact suite has run, however slow the machine.
  const auto limit = [](const Progress& progress) {
    if (progress.stage.text == "running cases" && progress.done > 60)
      throw LimitError(Limit::time, "too late");
  };
  try {
    (void)check_solution(question, {.threads = 1, .on_progress = limit});
    FAIL() << "it ran every case";
  } catch (const UnfinishedCheck& cut) {
    EXPECT_EQ(cut.report().verdict, Verdict::wrong_answer);
    EXPECT_GT(cut.report().cases_run, 60U);
    EXPECT_LT(cut.report().cases_run, cut.report().cases_planned);
  }
}

// The boards that start with a line come last, and there the program waits for the limit.
TEST(LongCheck, SavesWhatItFoundBeforeTheTimeLimit) {
  const harness::TemporaryFolder folder;
  const harness::Result result = harness::run_inarow(
      check_arguments({"--time-limit", "20", "--case-time", "600", "--save", folder / "bad"},
                      {"black-starts", "stall-on-line"}));
  EXPECT_EQ(result.status, 3);
  EXPECT_HAS(result.out, "with 2 cases still to run");
  EXPECT_HAS(result.err, "time limit");
  EXPECT_TRUE(std::filesystem::exists(folder / "bad/d1-WWOW-WWWB-WBBB-OBBB.in"));
}

TEST(Check, EscapesOutputOnceInJson) {
  EXPECT_HAS(harness::run_inarow(check_arguments({"--format", "json"}, {"black-starts"})).out,
             R"("output": "2\n")");
}

TEST(LongCheck, SpeaksTheLanguageOfTheLocaleButNotToScripts) {
  const auto shown = [](const Words& locale, const Words& options) {
    Words command{"env", "LC_ALL=", "LC_MESSAGES=", "LANG="};
    command.insert(command.end(), locale.begin(), locale.end());
    command.push_back(harness::program_path());
    for (const std::string& word : check_arguments(options, {"stuck-crash"})) command.push_back(word);
    return harness::run_command(command).out;
  };
  const std::string chinese = shown({"LANG=zh_CN.UTF-8"}, {});
  EXPECT_HAS(chinese, "slide4：运行时错误\n");
  EXPECT_HAS(chinese, "随后运行时错误：信号 6");
  EXPECT_HAS(chinese, "改法：队列搜空时");
  EXPECT_HAS(shown({"LANG=zh_CN.UTF-8", "LC_MESSAGES=C"}, {}), "slide4: run-time error\n");
  EXPECT_HAS(shown({"LC_ALL=zh_TW", "LC_MESSAGES=C"}, {}), "运行时错误");
  EXPECT_HAS(shown({"LC_ALL=zh_TW"}, {"--lang", "en"}), "slide4: run-time error\n");
  EXPECT_EQ(shown({}, {"--lang", "zh", "--format", "csv"}), shown({}, {"--format", "csv"}));
}

TEST(LongCheck, ComparesAsAJudgeDoes) {
  const auto right_cases = [](const std::string& output) {
    const CheckReport report = check_solution(compact_check({"say=" + output}));
    return report.cases_run - report.faults.size() - report.warnings.size();
  };
  EXPECT_GT(right_cases(" 5"), 0U);
  for (const char* output : {"05", "5 5", "5.0", "18446744073709551621"})
    EXPECT_EQ(right_cases(output), 0U) << output;
}

TEST(Check, EscapesControlCharacters) {
  const std::string output = "\x1b[2J\a\r\xff\xc2\x9b\xef\xbb\xbf\\步";
  for (const std::string format : {"text", "csv", "json"}) {
    const std::string shown =
        harness::run_inarow({"check", "connect3", "--board", "4x1", "--connect", "2", "--format", format,
                             "--", harness::program_path("contestant"), "say=" + output})
            .out;
    if (format == "text") {
      EXPECT_HAS(shown, R"(Actual:   "\x1b[2J\x07\r\xff\u009b\ufeff\\步")");
    }
    EXPECT_HAS(shown, "wrong answer");
    EXPECT_EQ(shown.find_first_of("\x1b\a\r\xff"), std::string::npos) << format;
  }
}

TEST(Check, RefusesBadUsageInOneLine) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "plain", "echo 5\n");
  harness::write_file(folder / "script", "echo 5\n");
  std::filesystem::permissions(folder / "script", std::filesystem::perms::owner_all);
  for (const auto& [arguments, cause] : std::vector<std::pair<Words, std::string>>{
           {{"check", "slide4"}, "either a source file"},
           {{"check", "slide4", "a.cpp", "--", "true"}, "either a source file"},
           {{"check", "slide4", "--all", "--sample", "3", "--", "true"}, "exclude each other"},
           {{"check", "slide4", "--", folder / "missing"}, "no such program"},
           {{"check", "slide4", "--", folder / "plain"}, "not executable"},
           {{"check", "slide4", "--sample", "0", "--", folder / "script"}, "#! line"},
           {{"check", "slide4", "--case-memory", "1K", "--", "true"}, "at least 1 MiB"},
           {{"check", "slide4", "--save", folder / "plain/cases", "--", "true"}, "cannot make the folder"}}) {
    const harness::Result result = harness::run_inarow(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_HAS(result.err, cause);
    EXPECT_EQ(harness::lines_of(result.err).size(), 1U) << result.err;
  }
}

}  // namespace
}  // namespace inarow::contest
