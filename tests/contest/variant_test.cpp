// The two problems on other boards.
#include <gtest/gtest.h>

#include <algorithm>

#include "contest/export/test_set.hpp"
#include "contest/problems/diagnosis.hpp"
#include "contestant.hpp"
#include "request/check/reporter.hpp"

namespace inarow::contest {
namespace {

constexpr ProblemVariant small_slide{.size = Size{4, 3}, .connect = 3};
constexpr ProblemVariant small_drop{.size = Size{4, 3}};

TEST(Variant, IsAnsweredOnItsOwnBoard) {
  EXPECT_EQ(harness::run_inarow(
                {"answer", "slide4", "--board", "3x2", "--connect", "3", "--black", "3", "--white", "1"},
                "BBO\nWOB\n")
                .out,
            "1\n");
  // Black starts at the left, and White's two stones must be side by side in the last two of five columns.
  EXPECT_EQ(answer_problem(Problem::connect3, "1 1 5", {.size = Size{5, 1}, .connect = 2}).output, "1\n");
  EXPECT_THROW((void)answer_problem(Problem::connect3, "1 4 1", small_drop), InputError);
  EXPECT_TRUE(rules_of(Problem::slide4, {.size = Size{4, 4}, .connect = 4, .black = 7}).is_original());
}

// The models share no code with the engines that give the right answers.
TEST(LongVariant, HasAModelThatAgreesWithTheEnginesAndNamesItsOwnMistakes) {
  support::Work work({});
  for (const ProblemRules& rules :
       {rules_of(Problem::slide4, small_slide), rules_of(Problem::connect3, small_drop)}) {
    const auto setter = make_setter(rules);
    const auto model = setter->make_model();
    std::vector<Case> suite = setter->compact_suite(Scope::without_open_points);
    setter->add_sample(suite, 100, 1, Scope::without_open_points, {});
    const Form form = model->forms().front();
    std::vector<Observation> observations;
    for (const Case input : suite) {
      EXPECT_FALSE(model->fails(0, input)) << setter->input_text(input.code);
      observations.push_back({input, model->predict(form.quirks, input.code, 100)});
    }
    EXPECT_EQ(diagnose(*model, observations, work).mistakes, form.quirks);
  }
}

TEST(Variant, ThatCannotBeSetIsRefusedWithTheReason) {
  const harness::TemporaryFolder folder;
  for (const auto& [words, status, reason] : std::vector<std::tuple<Words, int, std::string>>{
           {{"slide4", "--board", "5x5", "--connect", "5", "--black", "5", "--white", "5"},
            3,
            "the model solution cannot pass within 1000 ms"},
           {{"slide4", "--board", "6x6"}, 3, "at most 32 cells"},
           {{"slide4", "--connect", "5"}, 2, "no board was found"},
           {{"slide4", "--black", "9"}, 2, "must leave an empty cell"},
           {{"connect3", "--board", "7x6"}, 3, "the model solution cannot pass within 500 ms"},
           {{"connect3", "--connect", "5"}, 2, "White never wins"},
           {{"connect3", "--white", "5"}, 2, "for slide4 only"}}) {
    Words arguments{"export", "--for", "oj"};
    arguments.insert(arguments.end(), words.begin(), words.end());
    arguments.push_back(folder / "tests");
    const harness::Result result = harness::run_inarow(arguments);
    EXPECT_EQ(result.status, status) << reason;
    EXPECT_HAS(result.err, reason);
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Variant, ItsReportSuggestsAllOnlyIfThatIsAllowed) {
  const auto suggests_all = [](const ProblemVariant& variant) {
    const request::Reporter reporter(rules_of(Problem::slide4, variant), Language::english, {});
    const ProgramResult passed{.report = {.cases_run = 1, .cases_planned = 1, .possible_inputs = 2}};
    return std::ranges::any_of(reporter.account(passed), [](const request::Block& block) {
      return block.text.find("--all") != std::string::npos;
    });
  };
  EXPECT_TRUE(suggests_all(small_slide));
  EXPECT_FALSE(suggests_all({.size = Size{5, 4}, .black = 8, .white = 8}));
}

TEST(Variant, GoesToLuoguWithItsStatementAndSolution) {
  const harness::TemporaryFolder folder;
  const Exported exported = export_tests({.problem = Problem::connect3,
                                          .format = JudgeFormat::luogu,
                                          .path = folder / "p.zip",
                                          .variant = small_drop,
                                          .language = Language::chinese});
  ASSERT_EQ(exported.files.size(), 3U);
  const std::string statement = harness::read_file(folder / "p-statement.md");
  EXPECT_HAS(statement, "$3$ 行 $4$ 列");
  EXPECT_HAS(statement, "\n## 输入格式\n");
  EXPECT_HAS(harness::read_file(folder / "p-solution.cpp"), "const int width = 4;\nconst int height = 3;\n");
}

void expect_sound_package(Problem problem, const ProblemVariant& variant, std::size_t least_caught) {
  const harness::TemporaryFolder folder;
  support::Work work({});
  const TestSet set = make_test_set({.problem = problem, .variant = variant}, work);
  harness::write_file(folder / "validate.cpp", validator_source(set.edition));
  ASSERT_EQ(harness::run_command({"c++", "-O1", "-o", folder / "validate", folder / "validate.cpp"}).status,
            0);
  for (const Case input : set.cases) {
    EXPECT_EQ(harness::run_command({folder / "validate"}, set.setter->input_text(input.code)).status, 42);
  }
  EXPECT_EQ(harness::run_command({folder / "validate"},
                                 problem == Problem::slide4 ? "BWBO\nWBWB\nBWBW\nWBWO\n" : "1\n4 4\n")
                .status,
            43);

  const auto check = [&](const std::string& source) {
    harness::write_file(folder / "a.cpp", source);
    EXPECT_EQ(harness::run_command({"c++", "-O1", "-o", folder / "a", folder / "a.cpp"}).status, 0);
    return check_solution({.problem = problem,
                           .command = {folder / "a"},
                           .sample = 100,
                           .case_time = std::chrono::seconds(30),
                           .variant = variant});
  };
  const CheckReport right = check(solution_source(set.edition));
  EXPECT_EQ(right.verdict, Verdict::accepted);
  EXPECT_TRUE(right.warnings.empty());
  EXPECT_GE(set.caught.size(), least_caught);
  for (const WrongSolution& wrong : set.caught)
    EXPECT_HAS(named_mistakes(check(wrong.source)), std::string(wrong.mistake));
}

TEST(LongVariant, OfSlide4HasASoundPackage) {
  expect_sound_package(Problem::slide4, {.size = Size{5, 4}}, 6);
}

TEST(LongVariant, OfConnect3HasASoundPackage) {
  expect_sound_package(Problem::connect3, {.size = Size{5, 3}}, 6);
}

}  // namespace
}  // namespace inarow::contest
