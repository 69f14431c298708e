// A class as contests lay it out, and its sheet of marks.
#include <gtest/gtest.h>

#include <csignal>

#include "contest/process/roster.hpp"
#include "contestant.hpp"
#include "request/check/marks.hpp"

namespace inarow::contest {
namespace {

const std::string sheet_header = "\xEF\xBB\xBFpupil,score,verdict,mistakes,program\n";

void hand_in(const harness::TemporaryFolder& folder, const std::string& name, const std::string& text = "") {
  std::filesystem::create_directories(std::filesystem::path(folder / name).parent_path());
  if (!name.ends_with('/')) harness::write_file(folder / name, text);
}

// "pupil: program program; pupil: ..."
std::string roll_of(const Words& files, const Words& given, const std::string& name = "") {
  const harness::TemporaryFolder folder;
  for (const std::string& file : files) hand_in(folder, file);
  Paths paths;
  for (const std::string& path : given) paths.emplace_back(folder / path);
  support::Work work({});
  ClassReport report;
  const Paths sources =
      enrol({.files = name, .marked_cases = 100, .secrets = {folder / "saved"}}, paths, report, work);
  std::string roll;
  for (const Pupil& pupil : report.pupils) {
    roll += pupil.name + ':';
    for (const std::size_t index : pupil.programs) roll += ' ' + sources[index].filename().string();
    roll += "; ";
  }
  return roll;
}

TEST(Roster, FindsEachPupilsProgramForThisProblem) {
  EXPECT_EQ(roll_of({"a.cpp", "b.py", "b.c", "notes.txt", "__MACOSX/._a.cpp", "saved/x.in"}, {""}),
            "a: a.cpp; b: b.c b.py; ");
  const Words by_problem{"a/slide4/slide4.cpp", "a/slide4/old.cpp", "a/connect3/connect3.cpp",
                         "b/Slide4/x.c",        "c/connect3/x.cpp", "d/",
                         "e/tree/tree.cpp",     "f/mine.py"};
  const std::string roll = "a: slide4.cpp; b: x.c; c:; d:; e:; f: mine.py; ";
  EXPECT_EQ(roll_of(by_problem, {""}), roll);
  EXPECT_EQ(roll_of(by_problem, {"a", "b/", "c", "d", "e", "f"}), roll);
  EXPECT_EQ(roll_of(by_problem, {"a/slide4/slide4.cpp", "f/mine.py"}), "a: slide4.cpp; mine: mine.py; ");
  EXPECT_EQ(roll_of({"a/chess/chess.cpp", "a/tree/tree.cpp"}, {""}, "chess"), "a: chess.cpp; ");
  EXPECT_EQ(roll_of({"a/t1/x.cpp", "a/t2/y.cpp", "a/connect3.c"}, {""}), "a: x.cpp y.cpp; ");
}

TEST(Roster, LosesNoPupilAndNoProgram) {
  EXPECT_EQ(
      roll_of({"a.Cpp", "b.rs", "c/slide4/slide4.go", "c/gen.py", "d/slide4/slide4.cpp.txt", "slide4.c"},
              {""}),
      "a: a.Cpp; b: b.rs; c: slide4.go; d: slide4.cpp.txt; slide4: slide4.c; ");
  EXPECT_EQ(roll_of({"a/x.c", "b/x.c", "c/new.c", "c/old.c"}, {"a", "b", "c"}),
            "a: x.c; b: x.c; c: new.c old.c; ");
  EXPECT_EQ(roll_of({"one/a.c", "one/b.c", "late/c.c"}, {"one", "late"}), "late: c.c; a: a.c; b: b.c; ");
}

TEST(Roster, DropsNoProgramBecauseOfAClassmatesLayout) {
  EXPECT_EQ(roll_of({"a/slide4.c", "b/P2346/P2346.c", "c/src/main.c"}, {""}),
            "a: slide4.c; b: P2346.c; c: main.c; ");
  EXPECT_EQ(roll_of({"a/slide4/x.c", "a/tree/x.c", "b/b/b.c", "c/src/y.c", "c/tree/x.c", "d/tree/x.c"}, {""}),
            "a: x.c; b: b.c; c: y.c; d:; ");
}

TEST(Roster, DoesNotTakeAnArchiveForNoProgram) {
  EXPECT_EQ(roll_of({"a/work.zip", "b/work.zip", "b/x.c", "c/connect3.rar"}, {""}),
            "a: work.zip; b: x.c; c:; ");
  const Words flat{"a.c", "a.zip", "b.ZIP", "c.tar.gz", "d.rar", "d/x.c", "e.7z", "e/", "f.cpp.zip"};
  const std::string roll = "a: a.c; b: b.ZIP; c: c.tar.gz; d: x.c; e: e.7z; f: f.cpp.zip; ";
  EXPECT_EQ(roll_of(flat, {""}), roll);
  EXPECT_EQ(roll_of(flat, {"a.c", "a.zip", "b.ZIP", "c.tar.gz", "d", "d.rar", "e", "e.7z", "f.cpp.zip"}),
            roll);
}

TEST(Marks, HaveARowWithNoScoreForAnArchive) {
  const harness::TemporaryFolder folder;
  hand_in(folder, "class/王五.zip");
  const harness::Result result = harness::run_inarow({"check", "slide4", folder / "class", "--sample", "0",
                                                      "--cases", "45", "--marks", folder / "marks.csv"});
  EXPECT_EQ(result.status, 2);
  EXPECT_HAS(result.err, "unpack it");
  EXPECT_EQ(harness::read_file(folder / "marks.csv"), sheet_header + "王五,,error,,王五.zip\n");
}

TEST(Marks, KeepEveryNameAsText) {
  const harness::TemporaryFolder folder;
  ClassReport report;
  std::string expected = sheet_header;
  for (const std::string_view field : {"'May 5", "'3月12日", "'SEPT2", "'００７", "'＝1+1", "'1E5", "'True",
                                       "May", "E01", "01张三", "GD-J0012"}) {
    report.pupils.push_back({std::string(field.substr(field.starts_with('\'') ? 1 : 0))});
    expected += std::string(field) + ",0,no program,,\n";
  }
  request::MarkSheet(folder / "marks.csv").write(report);
  EXPECT_EQ(harness::read_file(folder / "marks.csv"), expected);
}

TEST(Roster, DoesNotFollowALinkOutOfAPupilsFolder) {
  const harness::TemporaryFolder folder;
  hand_in(folder, "a/slide4.c");
  hand_in(folder, "b/");
  std::filesystem::create_symlink("../a/slide4.c", folder / "b/slide4.c");
  support::Work work({});
  ClassReport report;
  (void)enrol({}, Paths{folder.path()}, report, work);
  EXPECT_EQ(report.programs.at(0).error, "");
  EXPECT_HAS(report.programs.at(1).error, "link");
}

// It answers 5 unless the board starts with B, and then floods: more limits than a check without marks
// allows.
constexpr const char* five_or_flood = R"(int getchar(void), puts(const char*);
int main(void) { if (getchar() == 'B') for (;;) puts("5555555555555555555555555555555"); return puts("5") < 0; })";

TEST(Marks, AreTheShareOfTheExportedCasesWithARowForEveryPupil) {
  const harness::TemporaryFolder folder;
  int passing = 0;
  const auto files = export_tests({.path = folder / "set", .cases = 45, .seed = 3}).files;
  for (std::size_t index = 0; index < files.size(); index += 2) {
    passing +=
        harness::read_file(files[index])[0] != 'B' && harness::read_file(files[index + 1]) == "5\n" ? 1 : 0;
  }
  ASSERT_GT(passing, 0);
  hand_in(folder, "class/张三/slide4/slide4.c", five_or_flood);
  for (const char* name : {"007/", "=1+1/connect3/a.c", "a,b/notes.txt"})
    hand_in(folder, std::string("class/") + name);
  hand_in(folder, "class/李四.c", "oops");
  const harness::Result result =
      harness::run_inarow({"check", "slide4", folder / "class", "--sample", "0", "--cases", "45", "--seed",
                           "3", "--case-time", "30", "--marks", folder / "marks.csv"});
  EXPECT_EQ(result.status, 1) << result.err;
  EXPECT_HAS(result.out, "No program: 007, =1+1, a,b\n");
  EXPECT_EQ(harness::read_file(folder / "marks.csv"),
            sheet_header + "'007,0,no program,,\n'=1+1,0,no program,,\n\"a,b\",0,no program,,\n张三," +
                std::to_string(100 * passing / 45) +
                ",wrong answer,,张三/slide4/slide4.c\n李四,0,compile error,,李四.c\n");
}

TEST(Marks, NeverGuessAScoreOrReplaceAnotherFile) {
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "roll.csv", "name\n");
  const auto mark = [&](const std::string& sheet) {
    return harness::run_inarow({"check", "slide4", "--sample", "0", "--cases", "45", "--marks",
                                folder / sheet, folder / "a.c", folder / "a.cpp", folder / "b.c"});
  };
  EXPECT_HAS(mark("roll.csv").err, "a sheet of marks");
  EXPECT_EQ(harness::read_file(folder / "roll.csv"), "name\n");
  harness::write_file(folder / "marks.csv", sheet_header);
  const harness::Result result = mark("marks.csv");
  EXPECT_EQ(result.status, 2);
  EXPECT_HAS(result.err, "a has several programs");
  const std::string sheet = harness::read_file(folder / "marks.csv");
  EXPECT_HAS(sheet, "\na,,several programs,,");
  EXPECT_HAS(sheet, "\nb,,error,,");
}

// With one thread, the second program starts only when the first is finished.
TEST(Marks, ThatWereFinishedOutlastSigterm) {
  const harness::TemporaryFolder folder;
  const Beacon beacon(folder / "beacon");
  harness::Process checker({harness::program_path(), "check", "slide4", "--trust", "--sample", "0", "--cases",
                            "45", "--threads", "1", "--case-time", "1h", "--format", "csv", "--marks",
                            folder / "marks.csv", enrolled(folder, "a", ""),
                            enrolled(folder, "b", "sleep daemon=" + folder / "beacon")});
  ASSERT_TRUE(eventually([&] { return beacon.is_lit(); }));
  checker.signal(SIGTERM);
  const harness::Result result = checker.finish();
  EXPECT_NE(result.status, 0);
  EXPECT_HAS(result.out, "/a,accepted,");
  EXPECT_HAS(result.out, "/b,unknown,");
  const std::string sheet = harness::read_file(folder / "marks.csv");
  EXPECT_HAS(sheet, "\na,100,accepted,,");
  EXPECT_HAS(sheet, "\nb,,unknown,,");
}

}  // namespace
}  // namespace inarow::contest
