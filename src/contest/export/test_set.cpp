#include "contest/export/test_set.hpp"

#include <algorithm>
#include <set>

#include "contest/problems/slide4_boards.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {
namespace {

using support::concat;

// The originals' suites are proven by the tests. A variant's may miss a mistake, or the mistake may be none
// there.
void try_out_variant(TestSet& set, support::Work& work) {
  work.stage("trying the test set");
  const auto model = set.setter->make_model();
  const auto on_every_case = [&](const auto& test) {
    return std::ranges::all_of(set.cases, [&](Case input) {
      work.poll();
      return test(input);
    });
  };
  const auto gets_through = [&](Quirks quirks) {
    return on_every_case([&](Case input) { return !model->fails(quirks, input); });
  };
  if (set.edition.rules.slides()) {
    for (const Case input : set.cases) {
      work.poll();
      require_solved_in_time(set.edition.rules, *model, input.code);
    }
  }
  std::erase_if(set.caught, [&](const WrongSolution& wrong) {
    return gets_through(wrong.quirks) ||
           !on_every_case([&](Case input) { return model->ends_in_time(wrong.quirks, input.code); });
  });
  std::set<std::string_view> missed;
  for (const Form& form : model->forms()) {
    if (form.kind == FormKind::common && gets_through(form.quirks)) missed.insert(form.id);
  }
  std::string names;
  for (const std::string_view id : missed) support::append(names, names.empty() ? "" : ", ", id);
  if (!names.empty())
    set.warnings.push_back("a form of these mistakes passes every case, and may be none here: " + names);
}

}  // namespace

std::vector<Case> exported_cases(const ExportQuestion& question, const Setter& setter, support::Work& work) {
  const Scope scope = question.strict ? Scope::every_input : Scope::without_open_points;
  std::vector<Case> cases = setter.compact_suite(scope);
  auto rest = cases.begin();
  for (const std::uint64_t code : setter.facts().samples) {
    const auto sample = std::ranges::find(cases, code, &Case::code);
    if (sample == cases.end()) throw CheckError("the compact suite lacks a sample of the statement");
    std::rotate(rest++, sample, sample + 1);
  }
  if (question.problem == Problem::connect3) return cases;
  if (question.cases < cases.size()) {
    throw InputError(concat("it takes ", cases.size(), " cases to catch every known mistake, so ",
                            question.cases, " is too few"));
  }
  setter.add_sample(cases, question.cases - cases.size(), question.seed, scope,
                    work.part(1, support::Shown::part));
  return cases;
}

TestSet make_test_set(const ExportQuestion& question, support::Work& work) {
  const ProblemRules rules = rules_of(question.problem, question.variant);
  require_file_name(question.files);
  TestSet set{.setter = make_setter(rules, work.part(1, support::Shown::part))};
  set.edition = {rules, set.setter->facts().most_moves, question.strict, question.files};
  set.caught = wrong_solutions(set.edition);
  set.cases = exported_cases(question, *set.setter, work);
  if (rules.slides() && set.cases.size() < question.cases) {
    const std::string shortage =
        concat("there are ", set.cases.size(), " boards to export, so ", question.cases, " is too many");
    if (rules.is_original()) throw InputError(shortage);
    set.warnings.push_back(shortage);
  }
  if (!rules.is_original()) try_out_variant(set, work);
  return set;
}

}  // namespace inarow::contest
