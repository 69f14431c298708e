// Programs that were written for another task, another judge or another system.
#include <gtest/gtest.h>

#include "contest/export/texts.hpp"
#include "contest/process/runner.hpp"
#include "contestant.hpp"

namespace inarow::contest {
namespace {

CheckReport check_with_files(const Words& switches, const std::string& files) {
  CheckQuestion question = compact_check(switches);
  question.files = files;
  return check_solution(question, {.threads = 2});
}

TEST(Files, StandForTheStreamsAndAreEachCasesOwn) {
  const CheckReport report = check_with_files({"input=chess.in", "output=chess.out", "scratch"}, "chess");
  EXPECT_EQ(report.verdict, Verdict::accepted);
  EXPECT_TRUE(report.cautions.empty());
  EXPECT_THROW((void)check_with_files({}, "../chess"), InputError);
}

TEST(Files, AreNamedAsTheCauseWhenTheProgramAndTheCheckDisagree) {
  const harness::Result result =
      harness::run_inarow(check_arguments({}, {"input=slide4.in", "output=slide4.out"}));
  EXPECT_EQ(result.status, 1);
  EXPECT_HAS(
      result.out,
      "The cause:\n  - the program reads slide4.in and writes slide4.out, which needs --files slide4\n");
}

TEST(Files, ThatAreMisspeltAreNamed) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "a.c",
                      "const char *in = \"./four.in\", *out = \"Four.out\";\nint main(void) { return 0; }\n");
  CheckQuestion question = tiny_check({});
  question.command = {};
  question.source = folder / "a.c";
  question.files = "four";
  EXPECT_EQ(likely_mistakes(check_solution(question)).at(0).description,
            "the program opens Four.out, not four.out");
}

TEST(LongFiles, AreNamedAsTheCauseWhenTheCheckAsksForOthers) {
  EXPECT_EQ(named_mistakes(check_with_files({}, "slide4")), "no-files");
  EXPECT_EQ(named_mistakes(check_with_files({"input=slide4.in", "output=slide4.out"}, "chess")), "file-name");
}

TEST(LongFiles, AreOpenedByTheExportedSolutionAndFoundInASource) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "a.cpp", solution_source({.files = "four_2"}));
  EXPECT_EQ(check_solution({.source = folder / "a.cpp", .sample = 0, .files = "four_2"}).verdict,
            Verdict::accepted);
  harness::write_file(
      folder / "a.c",
      "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\nputs(\"at a contest\");\n#endif\n"
      "return !freopen(\"qi.in\", \"r\", stdin) || !freopen(\"qi.out\", \"w\", stdout) || !puts(\"5\"); }\n");
  EXPECT_HAS(likely_mistakes(check_solution({.source = folder / "a.c", .sample = 0})).at(0).description,
             "--files qi");
  EXPECT_EQ(check_solution({.source = folder / "a.c", .sample = 0, .files = "qi"}).faults.at(0).error_output,
            "at a contest\n");
}

TEST(Files, AreStatedByAnExport) {
  const harness::TemporaryFolder folder;
  ExportQuestion question{.problem = Problem::connect3, .path = folder / "set/", .files = "a_b"};
  export_tests(question);
  EXPECT_HAS(harness::read_file(folder / "set-statement.md"),
             "the file `a_b.in`, and write to the file `a_b.out`.");
  EXPECT_HAS(harness::read_file(folder / "set-solution.cpp"), "freopen(\"a_b.out\"");
  EXPECT_HAS(statement_tex({.files = "a_b"}, Language::chinese), "输出到文件 \\texttt{a\\_b.out}");
  question.path = folder / "set.zip";
  question.format = JudgeFormat::luogu;
  EXPECT_THROW(export_tests(question), StorageError);
}

TEST(Habits, ASolutionToTheOtherProblemIsCalledThat) {
  CheckQuestion question = tiny_check({});
  question.command = contestant(Problem::slide4, {"garbage-floods"});
  EXPECT_HAS(likely_mistakes(check_solution(question)).at(0).description, "solves slide4");
  question = compact_check({"garbage-floods"}, Problem::connect3);
  question.problem = Problem::slide4;
  EXPECT_HAS(likely_mistakes(check_solution(question)).at(0).description, "solves connect3");
}

TEST(Habits, ThatAJudgeMayPunishAreWarnedOf) {
  const CheckReport report = check_solution(compact_check({"roomy", "lf-only"}));
  EXPECT_EQ(report.verdict, Verdict::accepted);
  EXPECT_EQ(report.cautions, (std::vector{Caution::leading_space, Caution::breaks_on_crlf}));
}

TEST(Habits, ACrashOnOnlySomeStuckBoardsIsNamed) {
  EXPECT_EQ(named_mistakes(check_solution(compact_check({"stuck-crash", "stuck-only=W"}))), "stuck-start");
}

TEST(LongHabits, ACrashWhereOnlyOneColourCannotStartIsNamed) {
  for (const char* colour : {"stuck-only=B", "stuck-only=W"}) {
    CheckQuestion question = compact_check({"stuck-crash", colour});
    question.sample = 100;
    EXPECT_EQ(named_mistakes(check_solution(question)), "stuck-start") << colour;
  }
}

TEST(LongHabits, ASourceInGbkIsToldWhatCompilesIt) {
  const harness::TemporaryFolder folder;
  for (const auto& [tool, name, text] :
       {std::tuple{"javac", "Main.java", "class Main {} // \xcb\xd1\xcb\xf7\n"},
        {"python3", "a.py", "# \xcb\xd1\xcb\xf7\n"}}) {
    if (!find_executable(tool)) continue;
    harness::write_file(folder / name, text);
    const harness::Result result = harness::run_inarow({"check", "slide4", folder / name, "--sample", "0"});
    for (const char* part : {"compile error", "not in UTF-8", "-encoding GBK"}) EXPECT_HAS(result.out, part);
  }
}

TEST(LongHabits, APupilsQueuePyIsNotTheLibrarysQueue) {
  if (!find_executable("python3")) GTEST_SKIP() << "python3 is not installed";
  const harness::TemporaryFolder folder;
  for (const char* name : {"queue.py", "other.py"}) {
    harness::write_file(folder / name, "import queue\nprint(queue.Queue(5).maxsize, ' ' * 70000)\n");
  }
  const ClassReport report = check_class({.sample = 0}, Paths{folder.path()});
  ASSERT_EQ(report.programs.size(), 2U);
  for (const ProgramResult& program : report.programs)
    EXPECT_EQ(program.report.faults.at(0).output.at(0), '5');
}

}  // namespace
}  // namespace inarow::contest
