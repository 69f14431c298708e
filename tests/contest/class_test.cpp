// `check` on a folder, and its page.
#include <gtest/gtest.h>

#include "contestant.hpp"

namespace inarow::contest {
namespace {

TEST(Class, GetsARowAProgramAndTheMistakesThatItShares) {
  const harness::TemporaryFolder folder;
  const harness::Result result = harness::run_inarow(
      {"check", "slide4", "--trust", "--sample", "0", "--case-time", "30", "--save", folder / "saved",
       enrolled(folder, "a", "black-starts"), enrolled(folder, "b", "flood"),
       enrolled(folder, "d", "black-starts no-diagonal")});
  EXPECT_EQ(result.status, 1);
  EXPECT_HAS(result.out, "slide4: 3 programs, 0 accepted\n");
  EXPECT_HAS(result.out, "/b  output limit  5  ");
  EXPECT_HAS(result.out, "no-diagonal+one-starter");
  EXPECT_HAS(result.out, "shares:\n  - one-starter: Black always starts (2 programs: ");
  EXPECT_EQ(result.out.find("  - no-diagonal"), std::string::npos);
  EXPECT_TRUE(std::filesystem::exists(folder / "saved" + folder / "a.cases/d1-WWOW-WWWB-WBBB-OBBB.out"));
}

TEST(Class, KeepsNamesAndOutputAsText) {
  const harness::TemporaryFolder folder;
  std::filesystem::create_directories(folder / "class/张 三");
  harness::write_file(folder / "class/=1+1.c", "<b>oops\n");
  harness::write_file(folder / "class/张 三/a,b.c",
                      "#pragma GCC optimize(2)\nint puts(const char*);\nint main(void) { return "
                      "puts(\"<script>alert(1)</script>\") < 0; }\n");
  harness::write_file(folder / "class/._a.c", "");
  harness::write_file(folder / "class/notes.txt", "");
  const harness::Result result =
      harness::run_inarow({"check", "slide4", folder / "class", "--sample", "0", "--format", "csv", "--lang",
                           "zh", "--report", folder / "page.html"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out,
            "program,verdict,cases,failed,mistakes,input\n'=1+1.c,compile error,0,0,,\n"
            "\"张 三/a,b.c\",wrong answer,44,44,same-output,WWWB/WWWB/WBBO/OBBB\n");
  EXPECT_HAS(result.err, "notes.txt");
  const std::string page = harness::read_file(folder / "page.html");
  EXPECT_HAS(page, "&#60;script&#62;alert(1)");
  EXPECT_HAS(page, "aria-label=\"WWWB/WWWB/WBBO/OBBB\"");
  EXPECT_HAS(page, "正确的走法");
  EXPECT_HAS(page, "洛谷不接受含有 #pragma GCC optimize");
  for (const char* markup : {"<script", "<b>", "http:", "src="})
    EXPECT_EQ(page.find(markup), std::string::npos) << markup;
}

// A zip from Chinese Windows unpacks to names in GBK.
TEST(Class, TellsApartNamesThatAreNotUtf8) {
  const harness::TemporaryFolder folder;
  for (const char* format : {"text", "csv", "json"}) {
    const harness::Result result =
        harness::run_inarow({"check", "slide4", "--sample", "0", "--format", format, folder / "\xcd\xf5.c",
                             folder / "\xd5\xc5.c"});
    EXPECT_HAS(result.out, "xf5.c");
    EXPECT_HAS(result.out, "xc5.c");
  }
}

TEST(Class, GoesOnPastAProgramThatCannotBeRun) {
  const harness::TemporaryFolder folder;
  const harness::Result result =
      harness::run_inarow({"check", "slide4", "--trust", "--sample", "0", "--format", "csv",
                           folder / "missing.cpp", enrolled(folder, "right", "")});
  EXPECT_EQ(result.status, 2);
  EXPECT_HAS(result.out, "missing.cpp,error,0,0,,\n");
  EXPECT_HAS(result.out, "right,accepted,44,0,,\n");
  EXPECT_HAS(result.err, "missing.cpp: No such file");
}

TEST(Class, NeverPassesAProgramThatALimitCutShort) {
  const harness::TemporaryFolder folder;
  const std::vector<std::filesystem::path> sleepers(3, enrolled(folder, "a", "sleep"));
  const auto limit = [](const Progress& progress) {
    if (progress.stage.text == "checking programs") throw LimitError(Limit::time, "the time limit");
  };
  const ClassReport report = check_class({.sample = 0, .case_time = std::chrono::seconds(60), .trust = true},
                                         sleepers, {.threads = 2, .on_progress = limit});
  ASSERT_EQ(report.programs.size(), 3U);
  for (const ProgramResult& program : report.programs) {
    EXPECT_TRUE(program.stopped);
    EXPECT_HAS(program.error, "time limit");
  }
}

TEST(Class, RefusesAnEmptyFolderAndAPageInPlaceOfASource) {
  const harness::TemporaryFolder folder;
  EXPECT_HAS(harness::run_inarow({"check", "slide4", folder.path()}).err, "no .cpp");
  harness::write_file(folder / "a.cpp", "mine");
  EXPECT_EQ(harness::run_inarow({"check", "slide4", "--report", folder / "a.cpp", folder / "a.cpp"}).status,
            2);
  EXPECT_EQ(harness::read_file(folder / "a.cpp"), "mine");
}

}  // namespace
}  // namespace inarow::contest
