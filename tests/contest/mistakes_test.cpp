// The models of mistakes, against real wrong answers and against an independent program that makes them.
#include <gtest/gtest.h>

#include <algorithm>

#include "contest/problems/connect3_model.hpp"
#include "contest/problems/diagnosis.hpp"
#include "contest/problems/setter.hpp"
#include "contest/problems/slide4_model.hpp"
#include "contestant.hpp"

namespace inarow::contest {
namespace {

TEST(Pitfalls, HaveTheirRightAndWrongValues) {
  struct Row {
    std::string board;
    int right;
    Quirks quirks;
    std::optional<std::int64_t> wrong;
  };
  Slide4Model model;
  for (const Row& row : std::vector<Row>{
           {"BWBO/WBWB/BWBW/WBWO", 5, slide_quirk::no_columns, 6},
           {"OOBB/BWWB/WWBB/BWWW", 3, slide_quirk::seen_without_turn, 4},
           {"OOWB/BWBB/BWBW/BWWW", 1, slide_quirk::never_starts(1), 2},
           {"OBBB/WOBB/WWWB/BWWW", 4, slide_quirk::empties_swap, 3},
           {"OOBB/BBBW/BWWW/BWWW", 3, slide_quirk::free_pass, 2},
           {"OBBO/BWWB/WBWB/WWWB", 1, slide_quirk::garbage_if_stuck, std::nullopt},
           {"OOBB/BBBB/BWWW/WWWW", 0, slide_quirk::start_untested, 1},
           {"WBWB/WBWW/BBBB/WOOW", 0, slide_quirk::start_untested | slide_quirk::mover_only, 3},
       }) {
    EXPECT_EQ(answer_problem(Problem::slide4, row.board).output, std::to_string(row.right) + '\n')
        << row.board;
    EXPECT_EQ(model.predict(row.quirks, slide4_code(row.board), {}), row.wrong) << row.board;
  }
}

TEST(LongCompactSuite, FailsEveryFormOfEveryMistake) {
  for (const Problem problem : {Problem::slide4, Problem::connect3}) {
    if (harness::sanitized && problem == Problem::connect3) continue;  // slow, and predicted below too
    const auto setter = make_setter(rules_of(problem));
    const auto model = setter->make_model();
    const std::vector<Case> every = setter->compact_suite(Scope::every_input);
    const std::vector<Case> clear = setter->compact_suite(Scope::without_open_points);
    EXPECT_LE(every.size(), 64U);
    const auto fails = [&](const std::vector<Case>& suite, Quirks quirks) {
      return std::ranges::any_of(
          suite, [&](Case input) { return model->predict(quirks, input.code, {}) != input.right; });
    };
    EXPECT_FALSE(fails(every, 0));
    for (const Form& form : model->forms()) {
      const bool open = form.kind == FormKind::passing || form.kind == FormKind::starting_line;
      const Mistake mistake = make_mistake(form.id, form.description);
      EXPECT_TRUE(mistake.cure.ends_with('.') && mistake.cure_zh.ends_with("。") &&
                  !mistake.description_zh.empty());
      EXPECT_TRUE(fails(every, form.quirks)) << form.description.english;
      EXPECT_EQ(fails(clear, form.quirks), !open) << form.description.english;
    }
  }
}

const std::vector<Words>& connect3_mistakes() {
  static const std::vector<Words> all{
      {"games", "games", "games are counted"},
      {"play-on", "play-on", "play goes on after a line"},
      {"swapped", "row-column-swapped", "the row and the column"},
      {"rows-from-top", "rows-from-top", "rows are counted"},
      {"no-short-diagonals", "no-diagonal", "the short diagonals"},
      {"any-stone", "not-last-stone", "any White stone"},
      {"any-winner", "any-winner", "Black's wins"},
      {"seen-first", "seen-before-win", "before the win"},
  };
  return all;
}

TEST(LongConnect3Model, PredictsAProgramWithEachMistake) {
  Connect3Model model;
  const std::vector<Form> forms = model.forms();
  for (const Words& mistake : connect3_mistakes()) {
    const Quirks quirks = std::ranges::find(forms, mistake[1], &Form::id)->quirks;
    const std::string printed =
        harness::run_command(contestant(Problem::connect3, {mistake[0]}), "2\n2 3\n").out;
    EXPECT_NE(printed, "516\n") << mistake[0];
    EXPECT_EQ(printed, std::to_string(*model.predict(quirks, Connect3Input{2, 2, 3}.code(), {})) + '\n')
        << mistake[0];
  }
}

TEST(LongDiagnosis, NamesEachSlide4MistakeFromTheCompactSuiteAlone) {
  for (const Words& mistake : std::vector<Words>{
           {"no-columns", "no-columns"},
           {"no-diagonal", "no-diagonal"},
           {"black-starts", "one-starter"},
           {"seen-without-turn", "seen-without-turn"},
           {"empties-swap", "empties-swap"},
           {"stuck-zero", "stuck-start"},
           {"stuck-crash", "stuck-start"},
           {"wrap", "wrap"},
           {"one-empty", "one-empty"},
           {"depth-limit", "depth-limit"},
           {"chatty", "extra-text"},
       }) {
    const CheckReport report = check_solution(compact_check({mistake[0]}));
    EXPECT_EQ(report.verdict, mistake[0] == "stuck-crash" ? Verdict::run_time_error : Verdict::wrong_answer);
    ASSERT_EQ(named_mistakes(report), mistake[1]);
    EXPECT_EQ(report.explanations[0].cases_matched, report.cases_run) << mistake[0];
  }
}

TEST(LongDiagnosis, NamesMistakesMadeTogether) {
  if (harness::sanitized) GTEST_SKIP() << "slow there, and the other diagnoses take the same paths";
  CheckQuestion question =
      compact_check({"no-diagonal", "black-starts", "seen-without-turn", "pass", "start-untested"});
  question.sample = 200;
  EXPECT_EQ(named_mistakes(check_solution(question)),
            "no-diagonal+one-starter+seen-without-turn+pass+start-untested");
  EXPECT_EQ(named_mistakes(check_solution(compact_check({"swapped", "any-stone"}, Problem::connect3))),
            "row-column-swapped+not-last-stone");
}

TEST(LongDiagnosis, DoesNotGuess) {
  for (const auto& [oddity, name] : std::vector<std::pair<std::string, std::string>>{{"say=0", "same-output"},
                                                                                     {"say=3", "same-output"},
                                                                                     {"say=", "no-output"},
                                                                                     {"segfault", ""},
                                                                                     {"slip=WWWB", ""}}) {
    const CheckReport report = check_solution(compact_check({oddity}));
    EXPECT_NE(report.verdict, Verdict::accepted);
    EXPECT_EQ(named_mistakes(report), name) << oddity;
    EXPECT_FALSE(report.nearest) << oddity;
  }
}

// No board of the compact suite has this top row, so only the sample shows the second mistake.
TEST(LongDiagnosis, KeepsWhatTheCompactSuiteShowedWhenMoreCasesFitNothing) {
  if (harness::sanitized) GTEST_SKIP() << "slow there, and DoesNotGuess takes the same paths";
  CheckQuestion question = compact_check({"empties-swap", "slip=BWBW"});
  EXPECT_EQ(named_mistakes(check_solution(question)), "empties-swap");
  question.sample = 200;
  const CheckReport report = check_solution(question);
  EXPECT_EQ(named_mistakes(report), "");
  ASSERT_TRUE(report.nearest);
  EXPECT_EQ(likely_mistakes(report).at(0).id, "empties-swap");
  const auto slips =
      static_cast<std::uint64_t>(std::ranges::count(report.faults, "9\n", &FailedCase::output) +
                                 std::ranges::count(report.warnings, "9\n", &FailedCase::output));
  EXPECT_EQ(report.nearest->cases_matched, report.cases_run - slips);
}

TEST(Diagnosis, NamesTheNearestWhenNothingEverFitted) {
  const harness::Result result = harness::run_inarow(check_arguments({}, {"black-starts", "slip=OBBW"}));
  EXPECT_HAS(result.out,
             "The nearest (gives the program's answers on 43 of 44 cases):\n  - Black always starts\n");
}

TEST(LongDiagnosis, NamesWhatPublishedProgramsCombine) {
  for (const auto& [switches, names] : std::vector<std::pair<Words, std::string>>{
           {{"no-columns", "seen-by-level"}, "no-columns+seen-without-turn"},
           {{"empties-swap", "stuck-zero"}, "empties-swap+stuck-start"}}) {
    CheckQuestion question = compact_check(switches);
    question.sample = 1024;
    EXPECT_EQ(named_mistakes(check_solution(question)), names);
  }
}

TEST(LongDiagnosis, TellsAnEndlessSearchFromASlowOne) {
  const auto named = [](const Words& switches) {
    const CheckReport report = check_solution(compact_check(switches));
    EXPECT_NE(std::ranges::count(report.faults, Verdict::output_limit, &FailedCase::verdict), 0);
    return named_mistakes(report);
  };
  EXPECT_EQ(named({"stuck-loop"}), "stuck-start");
  EXPECT_EQ(named({"loop-on-7", "start-untested"}), "");
  EXPECT_EQ(named({"loop-on-7", "stuck-zero"}), "stuck-start");
}

TEST(LongDiagnosis, NamesASeenSetWithoutTurnsInOtherOrdersOfSearch) {
  for (const char* order : {"forwards", "backwards"}) {
    CheckQuestion question = compact_check({"seen-without-turn", "either-first", order});
    question.sample = 1000;
    EXPECT_EQ(named_mistakes(check_solution(question)), "seen-without-turn") << order;
  }
}

TEST(Diagnosis, NamesExtraTextWhateverAStartingLineGives) {
  const CheckReport report = check_solution(compact_check({"chatty", "start-untested"}));
  ASSERT_EQ(named_mistakes(report), "extra-text");
  EXPECT_EQ(report.explanations[0].cases_matched, report.cases_run - report.warnings.size());
}

// Unbounded, each hypothesis that hides all lines would search every state for every one of these cases.
TEST(Diagnosis, MakesShortWorkOfAProgramThatNearlyAlwaysGivesUp) {
  const auto setter = make_setter({});
  std::vector<Case> suite = setter->compact_suite(Scope::without_open_points);
  setter->add_sample(suite, 1000, 0, Scope::without_open_points, {});
  std::vector<Observation> observations;
  observations.reserve(suite.size());
  for (const Case input : suite) observations.push_back({input, 0});
  observations.back().printed = -1;
  support::Work work({});
  EXPECT_TRUE(diagnose(*setter->make_model(), observations, work).explanations.empty());
}

TEST(LongDiagnosis, NamesEachConnect3Mistake) {
  for (const Words& mistake : connect3_mistakes()) {
    const CheckReport report = check_solution(compact_check({mistake[0]}, Problem::connect3));
    ASSERT_EQ(named_mistakes(report), mistake[1]);
    EXPECT_HAS(report.explanations[0].mistakes[0].description, mistake[2]);
  }
  EXPECT_EQ(named_mistakes(check_solution(compact_check({"seen-first", "leftwards"}, Problem::connect3))),
            "seen-before-win");
  EXPECT_EQ(named_mistakes(check_solution(compact_check({"say=516"}, Problem::connect3))), "same-output");
}

}  // namespace
}  // namespace inarow::contest
