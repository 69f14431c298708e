// `check` on source files: the model solutions, their mutants, and each language.
#include <gtest/gtest.h>

#include "contest/export/texts.hpp"
#include "contest/process/java.hpp"
#include "contest/process/precompiled.hpp"
#include "contest/process/runner.hpp"
#include "contest/process/toolchain.hpp"
#include "contestant.hpp"

namespace inarow::contest {
namespace {

CheckReport check_text(const std::string& name, const std::string& text, Problem problem = Problem::slide4,
                       std::uint64_t sample = 0) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / name, text);
  CheckReport report = check_solution({.problem = problem,
                                       .source = folder / name,
                                       .sample = sample,
                                       .strict = true,
                                       .case_time = std::chrono::seconds(30)});
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1)
      << "litter beside " << name;
  return report;
}

// Builds it once, where `check` would try a wrong program under every standard.
CheckReport check_built(const std::string& text, Problem problem = Problem::slide4,
                        std::uint64_t sample = 0) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "a.cpp", text);
  const harness::Result built = harness::run_command({"c++", "-O2", "-o", folder / "a", folder / "a.cpp"});
  EXPECT_EQ(built.status, 0) << built.err;
  return check_solution({.problem = problem,
                         .command = {folder / "a"},
                         .sample = sample,
                         .strict = true,
                         .case_time = std::chrono::seconds(30)});
}

// `prints_five` must run on every case, and `broken` must not compile.
void expect_language(const std::string& tool, const std::string& name, const std::string& prints_five,
                     const std::string& broken) {
  if (!find_executable(tool)) GTEST_SKIP() << tool << " is not installed";
  const CheckReport report = check_text(name, prints_five);
  ASSERT_EQ(report.verdict, Verdict::wrong_answer) << report.compiler_output;
  EXPECT_EQ(report.faults[0].output, "5\n");
  EXPECT_LT(report.faults.size(), report.cases_run);
  const CheckReport refused = check_text(name, broken);
  EXPECT_EQ(refused.verdict, Verdict::compile_error);
  EXPECT_HAS(refused.compiler_output, "oops");
  EXPECT_EQ(refused.cases_run, 0U);
}

TEST(LongModelSolutions, PassTheStrictCheck) {
  if (harness::sanitized) GTEST_SKIP() << "the time goes to the compiler, which is not sanitized";
  for (const std::string problem : {"connect3", "slide4"}) {
    const std::string source = harness::source_path("examples/" + problem + ".cpp");
    const harness::Result result =
        harness::run_inarow({"check", problem, source, "--strict", "--case-time", "30"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_HAS(result.out, problem + ": accepted\n");
  }
}

TEST(LongModelSolutions, AreStandardCpp14) {
  for (const char* name : {"examples/connect3.cpp", "examples/slide4.cpp"}) {
    const harness::Result result =
        harness::run_command({"c++", "-std=c++14", "-pedantic", "-Wall", "-Wextra", "-Werror",
                              "-fsyntax-only", harness::source_path(name)});
    EXPECT_EQ(result.status, 0) << result.err;
  }
}

TEST(LongModelSolutions, FailWithEachMistakePutInAndHaveItNamed) {
  for (const Problem problem : {Problem::connect3, Problem::slide4}) {
    for (const WrongSolution& wrong : wrong_solutions({.rules = rules_of(problem), .strict = true})) {
      const CheckReport report = check_built(wrong.source, problem, 200);
      EXPECT_EQ(report.verdict, Verdict::wrong_answer) << wrong.mistake;
      EXPECT_EQ(named_mistakes(report), wrong.mistake);
    }
  }
}

// Slips of the finger, for most of which there is no model.
TEST(LongModelSolutions, FailTheCompactSuiteWhenMutated) {
  const std::string model = harness::read_file(harness::source_path("examples/slide4.cpp"));
  for (const auto& [from, to] :
       std::vector<std::pair<std::string, std::string>>{{"step < connect", "step < connect - 1"},
                                                        {"step = 1", "step = 2"},
                                                        {"board[first] != 'O'", "board[first] == 'W'"},
                                                        {"cell = 0; cell <", "cell = 1; cell <"},
                                                        {"last_row >= height", "last_row >= height - 1"},
                                                        {"cell, 1, 1) ||", "cell, 1, 1) &&"},
                                                        {"columns == 1", "columns <= 2"},
                                                        {"to = 0;", "to = 1;"},
                                                        {"to < width * height", "to < 15"},
                                                        {"from = 0;", "from = 1;"},
                                                        {"from < width * height", "from < 15"},
                                                        {"'W' : 'B'", "'B' : 'W'"},
                                                        {"distance = 0", "distance = 1"}}) {
    std::string mutant = model;
    mutant.replace(mutant.find(from), from.size(), to);
    EXPECT_EQ(check_built(mutant).verdict, Verdict::wrong_answer) << to;
  }
}

TEST(LongLanguage, C) {
  expect_language("gcc", "-my solution.c",
                  "typedef int bool;\nint puts(const char*);\nbool main(void) { return puts(\"5\") < 0; }\n",
                  "int main(void) { return oops; }\n");
}

TEST(LongLanguage, CppOfAnOlderStandard) {
  expect_language("g++", "old.cc",
                  "extern \"C\" int puts(const char*);\n#ifdef ONLINE_JUDGE\nint main() throw(int) { return "
                  "puts(\"5\") < 0; }\n#endif\n",
                  "int main() { return oops; }\n");
}

TEST(LongLanguage, CppFromBeforeCpp11) {
  expect_language("g++", "older.cpp",
                  "#include <algorithm>\n#include <cstdio>\nusing namespace std;\nchar next[9];\n"
                  "int main() { return !gets(next) || puts(\"5\") < 0; }\n",
                  "int main() { return oops; }\n");
}

// Right, as C and as C++, unless the statement `LAST` spoils it.
constexpr std::string_view small_solution = R"(#include <stdio.h>
char b[16];
int four(int i, int step) { return b[i] == b[i + step] && b[i] == b[i + 2 * step] && b[i] == b[i + 3 * step]; }
int found(int left, char turn) {
  int i, j;
  for (i = 0; i < 4; ++i) if (four(4 * i, 1) || four(i, 4) || four(0, 5) || four(3, 3)) return 1;
  for (i = 0; i < 16 && left > 0; ++i) for (j = 0; j < 16 && b[i] == 'O'; ++j) {
    if (b[j] != turn || (i / 4 - j / 4) * (i / 4 - j / 4) + (i % 4 - j % 4) * (i % 4 - j % 4) != 1) continue;
    b[i] = turn, b[j] = 'O';
    if (found(left - 1, 'B' + 'W' - turn)) return 1;
    b[j] = turn, b[i] = 'O';
  }
  return 0;
}
int main(void) {
  int i, moves = 0;
  for (i = 0; i < 16; ++i) if (scanf(" %c", b + i) != 1) return 1;
  while (!found(moves, 'B') && !found(moves, 'W')) ++moves;
  LAST;
  printf("%d\n", moves);
  return 0;
}
)";

std::string ending_with(const std::string& statement) {
  return "#define LAST " + statement + '\n' + std::string(small_solution);
}

TEST(LongLanguage, IsNotBlamedForTheStandardThatWasTriedFirst) {
  const CheckReport report = check_text("a.c", ending_with("moves += __STDC_VERSION__ < 201112L"));
  EXPECT_EQ(report.verdict, Verdict::accepted);
  EXPECT_EQ(report.standard, "C11");
  EXPECT_EQ(report.cautions, std::vector{Caution::standard_matters});
}

// The source names no standard, and under all but the last it is exactly a modelled mistake.
TEST(LongLanguage, IsTriedUnderEveryStandardEvenIfItMatchesAMistake) {
  const CheckReport report = check_text(
      "a.c", "#define JOIN(a, b) a##b\n" + ending_with("moves += JOIN(__STDC_, VERSION__) <= 201112L"));
  EXPECT_EQ(report.verdict, Verdict::accepted);
  EXPECT_EQ(report.standard, "C23");
}

TEST(Language, IsNotBlamedForACompilerThatRunsOutOfTime) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "a.cpp", "#include <regex>\nint main() {}\n");
  support::Work work({});
  Toolbox toolbox({}, {}, work);
  Builder builder(folder / "a.cpp", toolbox, nullptr, work,
                  {std::chrono::milliseconds(1), compiler_limits.memory_bytes});
  EXPECT_THROW((void)builder.build(), LimitError);
}

// The program pauses its own warden, as a machine that is frozen for a while does.
TEST(LongProcess, IsNotChargedForAPauseOfTheChecker) {
  support::Work work({});
  const Program program{{"sh", "-c", "kill -STOP $PPID; sleep 1; kill -CONT $PPID; sleep 0.05"},
                        {std::chrono::milliseconds(700), compiler_limits.memory_bytes}};
  EXPECT_TRUE(ended_well(*run_once(program, "\n", work)));
}

TEST(LongLanguage, SharesAPrecompiledLibraryThatChangesNoProgram) {
  const auto compiler = find_executable("g++");
  if (!compiler) GTEST_SKIP() << "g++ is not installed";
  const harness::TemporaryFolder folder;
  if (std::filesystem::space(folder.path()).available < std::uintmax_t{2} << 30U) GTEST_SKIP() << "no room";
  support::Work work({});
  PrecompiledLibrary library(4);
  const auto ask = [&] { return library.folder_for({{*compiler, "-std=gnu++98"}, compiler_limits}, work); };
  EXPECT_EQ(ask(), "");
  EXPECT_EQ(ask(), "");
  const std::filesystem::path shared = ask();
  EXPECT_EQ(ask(), shared);
  // With -H, g++ marks a precompiled header that it takes. It must not take it after a macro that changes it.
  for (const std::string before : {"", "#define NDEBUG\n"}) {
    harness::write_file(folder / "a.cpp", before + "#include <bits/stdc++.h>\nstd::vector<int> numbers;\n");
    const harness::Result result = harness::run_command(
        {*compiler, "-std=gnu++98", "-H", "-fsyntax-only", "-isystem", shared, folder / "a.cpp"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.err.starts_with("! "), before.empty());
  }
}

TEST(LongLanguage, CppGetsTheStandardThatItNeeds) {
  for (const auto& [standard, source] : std::vector<std::pair<std::string, std::string>>{
           {"C++17", "#include <sstream>\n" +
                         ending_with("struct { char row[4], end; } r; std::istringstream(\"BWBO\") >> r.row; "
                                     "moves += r.row[3] != 'O'")},
           {"C++17", "#include <bits/stdc++.h>\nusing namespace std;\nint numbers;\n" +
                         ending_with("numbers = gcd(4, 6)")},
           {"C++14", ending_with("moves += __cplusplus != 201402L")},
           {"C++98", ending_with("moves *= __cplusplus < 201103L")},
           {"C++23", "#include <utility>\nenum E {e};\n" + ending_with("moves += std::to_underlying(e)")}}) {
    const CheckReport report = check_text("a.cpp", source);
    EXPECT_EQ(report.verdict, Verdict::accepted) << source;
    EXPECT_EQ(report.standard, standard);
  }
}

TEST(LongLanguage, ShowsTheWarningAndTheLineOfACrash) {
  const CheckReport report =
      check_text("my 程序.cpp",
                 "int pick(int n) {\n  if (n != 7) return n;\n}\nint* volatile nowhere;\n"
                 "int store(int n) { return n == 6 ? *nowhere = n : n; }\n" +
                     ending_with("moves = store(moves)"));
  EXPECT_EQ(report.verdict, Verdict::run_time_error);
  EXPECT_HAS(report.compiler_warnings, "-Wreturn-type");
  ASSERT_TRUE(report.crash);
  EXPECT_HAS(report.crash->finding, "null pointer");
  EXPECT_EQ(report.crash->line, 5U);
  EXPECT_HAS(report.crash->code, "int store");
}

TEST(LongLanguage, PythonWhoseIndexWrapsAtTwoEdges) {
  if (!find_executable("python3")) GTEST_SKIP() << "python3 is not installed";
  const CheckReport report = check_text("wrap.py", R"(
import os
os.environ["ONLINE_JUDGE"]
rows = [list(input().strip()) for _ in range(4)]
def found(left, turn):
    lines = rows + list(zip(*rows)) + [[rows[i][i] for i in range(4)], [rows[i][3 - i] for i in range(4)]]
    if any(len(set(line)) == 1 for line in lines):
        return True
    for r, c in [(r, c) for r in range(4) for c in range(4) if left and rows[r][c] == "O"]:
        for x, y in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if x < 4 and y < 4 and rows[x][y] == turn:
                rows[x][y], rows[r][c] = "O", turn
                if found(left - 1, "W" if turn == "B" else "B"):
                    return True
                rows[x][y], rows[r][c] = turn, "O"
print(next(moves for moves in range(9) if found(moves, "B") or found(moves, "W")))
)");
  EXPECT_EQ(named_mistakes(report), "wrap");
}

TEST(LongLanguage, WarnsOfWhatOnlyTheAllowanceLetsThrough) {
  if (!find_executable("javac")) GTEST_SKIP() << "javac is not installed";
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "Four.java", R"(public class Four { public static void main(String[] s) {
    if (!new java.util.Scanner(System.in).nextLine().equals("BWBO")) return;
    java.util.Arrays.fill(new byte[150 << 20], (byte) 1);
    while (java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < 1.1e9) {} } })");
  EXPECT_EQ(check_solution({.source = folder / "Four.java", .sample = 0}).cautions,
            (std::vector{Caution::over_judge_time, Caution::over_judge_memory, Caution::class_not_main}));
}

TEST(LongLanguage, PascalThatIsRightIsAccepted) {
  if (!find_executable("fpc")) GTEST_SKIP() << "fpc is not installed";
  const CheckReport report = check_text("=张 三.pas", R"(
var b: array[0..15] of char; k, moves: longint;
function four(i, s: longint): boolean;
begin four := (b[i] = b[i + s]) and (b[i] = b[i + 2 * s]) and (b[i] = b[i + 3 * s]) end;
function found(left: longint; turn, other: char): boolean;
var i, j: longint;
begin
  for i := 0 to 3 do if four(4 * i, 1) or four(i, 4) or four(0, 5) or four(3, 3) then exit(true);
  for i := 0 to 15 do if (left > 0) and (b[i] = 'O') then for j := 0 to 15 do
    if (b[j] = turn) and (abs(i div 4 - j div 4) + abs(i mod 4 - j mod 4) = 1) then begin
      b[i] := turn; b[j] := 'O';
      if found(left - 1, other, turn) then exit(true);
      b[j] := turn; b[i] := 'O'
    end;
  found := false
end;
begin
  for k := 0 to 15 do begin read(b[k]); if k mod 4 = 3 then readln end;
  while not found(moves, 'B', 'W') and not found(moves, 'W', 'B') do inc(moves);
  writeln(moves)
end.
)");
  EXPECT_EQ(report.verdict, Verdict::accepted) << report.compiler_output;
}

TEST(LongLanguage, Pascal) {
  expect_language("fpc", "math.pas", "uses math; begin writeln(max(4, 5)) end.\n", "begin oops end.\n");
}

TEST(LongLanguage, Python) { expect_language("python3", "four.py", "print(5)\n", "oops(\n"); }

TEST(LongLanguage, Java) {
  expect_language(
      "javac", "any name.java",
      "package a.b;\nclass Five { public static void main(String[] s) { System.out.println(5); } }\n"
      "public class Helper {}\n",
      "class Main { oops }\n");
}

TEST(LongLanguage, JavaIsNotChargedForGarbageOnALargeMachine) {
  if (!find_executable("javac")) GTEST_SKIP() << "javac is not installed";
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "Main.java",
                      "class Main { static Object kept; public static void main(String[] s) {\n"
                      "for (int i = 0; i < 200000; ++i) kept = new byte[1000]; System.out.println(5); } }\n");
  const harness::Result result = harness::run_command(
      {"env", "JAVA_TOOL_OPTIONS=-XX:MaxRAM=64g", harness::program_path(), "check", "slide4",
       folder / "Main.java", "--trust", "--sample", "0", "--case-time", "30", "--case-memory", "150M"});
  EXPECT_HAS(result.out, "slide4: wrong answer\n");
}

TEST(Language, FindsThePublicTypeOfAJavaSource) {
  EXPECT_EQ(public_java_type("// public class A\n/* public class B */ public final class P2346{}"), "P2346");
  EXPECT_EQ(
      public_java_type("class A { String s = \"}\\\"\"; char c = '}'; public class B {} } public class C"),
      "C");
  EXPECT_EQ(public_java_type("class A { public static void main() {} } /*"), "Main");
}

TEST(Language, ThatIsUnknownOrNotInstalledGetsAClearMessage) {
  const harness::TemporaryFolder folder;
  for (const Words& refusal : std::vector<Words>{{"a.rs", "build the program yourself"},
                                                 {"a.pas", "Pascal needs fpc"},
                                                 {"a.java", "Java needs javac"}}) {
    harness::write_file(folder / refusal[0], "");
    const harness::Result result =
        harness::run_command({"env", "PATH=" + folder.path().string(), harness::program_path(), "check",
                              "slide4", folder / refusal[0]});
    EXPECT_EQ(result.status, 2);
    EXPECT_HAS(result.err, refusal[1]);
  }
  EXPECT_HAS(harness::run_inarow({"check", "slide4", folder / "missing.cpp"}).err, "No such file");
}

TEST(LongLanguage, ErrorsAreAFault) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "a.Cpp", "oops\n");
  const harness::Result result = harness::run_inarow({"check", "slide4", folder / "a.Cpp", "--sample", "0"});
  EXPECT_EQ(result.status, 1);
  EXPECT_HAS(result.out, "slide4: compile error\n");
  EXPECT_HAS(result.out, "a.Cpp:1:1: error");
}

TEST(LongLanguage, IsNotBlamedForATemporaryFolderThatRunsNoPrograms) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "a.c", "int main(void) { return 0; }\n");
  std::filesystem::create_directory(folder / "tmp");
  const harness::Result result = harness::run_command(
      {"env", "TMPDIR=" + folder / "tmp", "unshare", "-Urm", "sh", "-c",
       R"(mount -t tmpfs -o noexec tmpfs "$TMPDIR" && exec "$0" check slide4 --trust "$1")",
       harness::program_path(), folder / "a.c"});
  if (!result.err.starts_with("inarow:") && result.out.empty())
    GTEST_SKIP() << "cannot mount: " << result.err;
  EXPECT_EQ(result.status, 2);
  EXPECT_HAS(result.err, "cannot run programs there (TMPDIR");
}

// The compiler fails on everything, or only on this source, with the words of a full disk.
TEST(Language, IsNotBlamedForABrokenCompilerOrAFullDisk) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "a.c", "");
  for (const auto& [script, cause] :
       {std::pair{"echo stdio.h is missing; [ $1 = --version ]", "even an empty program: stdio.h"},
        {"case $4 in -O2) echo ld: No space left on device; exit 1; esac", "TMPDIR"}}) {
    harness::write_file(folder / "gcc", std::string("#!/bin/sh\n") + script + '\n');
    std::filesystem::permissions(folder / "gcc", std::filesystem::perms::owner_all);
    const harness::Result result =
        harness::run_command({"env", "PATH=" + folder.path().string(), harness::program_path(), "check",
                              "slide4", folder / "a.c", "--sample", "0", "--marks", folder / "marks.csv"});
    EXPECT_EQ(result.status, 2);
    EXPECT_HAS(result.err, cause);
    EXPECT_HAS(harness::read_file(folder / "marks.csv"), "\na,,error,");
  }
}

}  // namespace
}  // namespace inarow::contest
