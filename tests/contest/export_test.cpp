#include <gtest/gtest.h>

#include <map>

#include "contest/process/runner.hpp"
#include "contestant.hpp"
#include "inarow/errors.hpp"

namespace inarow::contest {
namespace {

using Tree = std::map<std::string, std::string>;

Tree tree_of(const std::string& folder) {
  Tree files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder)] = harness::read_file(entry.path());
  }
  return files;
}

// On how many of a folder's cases the contestant's output differs from the stored one.
int differences(const Tree& files, const Words& switches) {
  int count = 0;
  for (const auto& [name, input] : files) {
    if (!name.ends_with(".in")) continue;
    const std::string stored = files.at(name.substr(0, name.size() - 2) + "out");
    count += harness::run_command(contestant(Problem::slide4, switches), input).out == stored ? 0 : 1;
  }
  return count;
}

TEST(LongExport, HasRightAnswersAndOpenPointsOnlyWhenStrict) {
  const harness::TemporaryFolder folder;
  export_tests({.path = folder / "plain", .cases = 60});
  const Tree plain = tree_of(folder / "plain");
  EXPECT_EQ(plain.size(), 120U);
  EXPECT_EQ(plain.at("case001.in"), "BWBO\nWBWB\nBWBW\nWBWO\n");
  EXPECT_EQ(differences(plain, {"pass", "start-untested"}), 0);
  EXPECT_GT(differences(plain, {"empties-swap"}), 0);

  export_tests({.path = folder / "strict", .cases = 60, .strict = true});
  const Tree strict = tree_of(folder / "strict");
  EXPECT_EQ(differences(strict, {}), 0);
  EXPECT_GT(differences(strict, {"pass"}), 0);
  EXPECT_GT(differences(strict, {"start-untested"}), 0);
}

TEST(Export, GivesTheSameZipForTheSameSeed) {
  const harness::TemporaryFolder folder;
  const auto zip = [&](const std::string& name, std::uint64_t seed, unsigned threads) {
    const ExportQuestion question{.format = JudgeFormat::luogu, .path = folder / name, .seed = seed};
    return harness::read_file(export_tests(question, {.threads = threads}).files.at(0));
  };
  const std::string first = zip("a.zip", 7, 1);
  EXPECT_TRUE(first == zip("b.zip", 7, 2));
  EXPECT_FALSE(first == zip("c.zip", 8, 2));
}

TEST(Export, MakesAFlatZipThatUnzipReads) {
  if (!find_executable("unzip")) GTEST_SKIP() << "unzip is not installed";
  const harness::TemporaryFolder folder;
  const harness::Result result = harness::run_inarow({"export", "connect3", "--for", "luogu", folder / ""});
  EXPECT_EQ(result.out, folder / "connect3.zip\n");
  ASSERT_EQ(harness::run_command({"unzip", "-q", folder / "connect3.zip", "-d", folder / "unzipped"}).status,
            0);
  export_tests({.problem = Problem::connect3, .path = folder / "oj"});
  Tree files = tree_of(folder / "unzipped");
  EXPECT_HAS(files.at("config.yml"), "\ncase064.in:\n  timeLimit: 500\n  memoryLimit: 524288\n");
  files.erase("config.yml");
  EXPECT_TRUE(files == tree_of(folder / "oj"));
  EXPECT_EQ(files.size(), 128U);
  EXPECT_EQ(files.at("case001.in") + files.at("case001.out"), "2\n2 3\n516\n");
}

TEST(Export, OverwritesOnlyWithForceAndOnlyItsOwn) {
  const harness::TemporaryFolder folder;
  const std::string path = folder / "tests";
  export_tests({.path = path, .cases = 70});
  harness::write_file(path + "/notes.txt", "mine");
  harness::write_file(path + "/case001.in", "edited");
  const Tree before = tree_of(path);
  const harness::Result refused = harness::run_inarow({"export", "connect3", "--for", "oj", path});
  EXPECT_EQ(refused.status, 2);
  EXPECT_HAS(refused.err, "--force");
  EXPECT_THROW(export_tests({.format = JudgeFormat::luogu, .path = path + "/notes.txt"}), StorageError);
  EXPECT_THROW(export_tests({.path = path + "/notes.txt", .force = true}), StorageError);
  EXPECT_TRUE(tree_of(path) == before);

  const harness::Result forced = harness::run_inarow({"export", "connect3", "--for", "oj", path, "--force"});
  EXPECT_EQ(harness::lines_of(forced.out).size(), 128U);
  EXPECT_HAS(forced.err, "notes.txt");
  const Tree after = tree_of(path);
  EXPECT_EQ(after.size(), 129U);
  EXPECT_EQ(after.at("notes.txt"), "mine");
  EXPECT_EQ(after.at("case001.in"), "2\n2 3\n");
}

TEST(Export, RefusesASetTooSmallToBeStrong) {
  const harness::TemporaryFolder folder;
  EXPECT_THROW(export_tests({.path = folder / "few", .cases = 3}), InputError);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(LongExport, RefusesMoreCasesThanThereAreBoards) {
  const harness::TemporaryFolder folder;
  const harness::Result result =
      harness::run_inarow({"export", "slide4", "--for", "oj", "--cases", "265801", folder / "all"});
  EXPECT_EQ(result.status, 2);
  EXPECT_HAS(result.err,
             "there are 265800 boards");  // 270,304 without a line, less 4,504 that a pass changes
}

TEST(Export, NamesAFileThatCannotBeWritten) {
  const harness::TemporaryFolder folder;
  std::filesystem::create_directory(folder / "case002.out");
  const harness::Result result =
      harness::run_inarow({"export", "connect3", "--for", "oj", "--force", folder.path()});
  EXPECT_EQ(result.status, 2);
  EXPECT_HAS(result.err, "case002.out: cannot write");
}

// Compiles the package's validator, which must take the package's inputs and none of `bad`.
void expect_valid_package(const ExportQuestion& question, std::size_t wrong_solutions, const Words& bad) {
  EXPECT_TRUE(export_tests(question).warnings.empty());
  const std::string validator = question.path.string() + ".validator";
  ASSERT_EQ(
      harness::run_command({"c++", "-o", validator, question.path / "input_validators/validate.cpp"}).status,
      0);
  const Tree files = tree_of(question.path);
  std::size_t wrong = 0;
  for (const auto& [name, bytes] : files) {
    EXPECT_TRUE(bytes.ends_with('\n') && bytes.find('\r') == std::string::npos) << name;
    wrong += name.starts_with("submissions/wrong_answer/") ? 1 : 0;
    if (!name.ends_with(".in")) continue;
    EXPECT_TRUE(files.contains(name.substr(0, name.size() - 2) + "ans")) << name;
    EXPECT_EQ(harness::run_command({validator}, bytes).status, 42) << name;
  }
  for (const std::string& input : bad)
    EXPECT_EQ(harness::run_command({validator}, input).status, 43) << input;
  EXPECT_EQ(wrong, wrong_solutions);
  EXPECT_HAS(files.at("problem_statement/problem.en.tex"), "\\problemname{");
  EXPECT_TRUE(files.contains("problem.yaml") && files.contains("data/sample/case001.in"));
  EXPECT_EQ(files.at("submissions/accepted/solution.cpp"),
            harness::read_file(
                harness::source_path("examples/" + std::string(to_string(question.problem)) + ".cpp")));
}

TEST(Export, GivesDomjudgeTheTimeLimitAndWritesTheStatementInChinese) {
  const harness::TemporaryFolder folder;
  ASSERT_EQ(
      harness::run_inarow({"export", "connect3", "--for", "kattis", "--lang", "zh", folder / "p"}).status, 0);
  const Tree files = tree_of(folder / "p");
  EXPECT_EQ(files.at(".timelimit"), "0.5\n");
  EXPECT_EQ(files.at("domjudge-problem.ini"), "timelimit='0.5'\n");
  EXPECT_HAS(files.at("problem.yaml"), "\nlicense: cc by\n");
  EXPECT_HAS(files.at("problem_statement/problem.zh.tex"), "有 $3$ 颗连续的棋子");
  for (const auto& [name, bytes] : files) EXPECT_EQ(bytes.find('@'), std::string::npos) << name;
}

TEST(LongExport, MakesAWholeKattisPackage) {
  const harness::TemporaryFolder folder;
  ExportQuestion question{
      .format = JudgeFormat::kattis, .path = folder / "package", .cases = 50, .force = true};
  expect_valid_package(question, 9,
                       {"", "BWBO\nWBWB\nBWBW\nWBWO", "BWBO\nWBWB\nBWBW\nWBWO\n\n",
                        "BWBO\nWBWB\nBWBW\nWBWB\n", "OOBB\nBBBB\nBWWW\nWWWW\n"});
  question.strict = true;
  expect_valid_package(question, 11, {"bwbo\nwbwb\nbwbw\nwbwo\n"});
  question.problem = Problem::connect3;
  expect_valid_package(question, 8, {"", "5\n1 1\n", "2 2 3\n", "2\n2 3\n\n"});
  question.path = folder / "My-Package";
  EXPECT_HAS(export_tests(question).warnings.at(0), "rename 'My-Package'");
}

}  // namespace
}  // namespace inarow::contest
