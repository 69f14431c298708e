#include "inarow/layer_scores.hpp"

#include <bit>
#include <mutex>

#include "support/text/concat.hpp"
#include "values/plan.hpp"

namespace inarow {
namespace values {
namespace {

// A finding is two words: the filled cells, and Black's with the score above them.
constexpr unsigned score_shift = 58;

class ScoreSurvey final : public Survey {
 public:
  // `charge` is for findings, which outlive the survey.
  ScoreSurvey(const Sides& sides, support::Charge& charge, support::Work& work)
      : sides_(&sides), charge_(&charge), work_(&work) {}

  void visit(Profile profile, const Block& block, unsigned /*worker*/) override {
    const Cells filled = sides_->cells(profile);
    const Cells free = filled & ~sides_->spine.cells;
    const std::size_t stones = sides_->stones(profile);
    Findings found;
    Cells chosen = 0;
    for (Word step = 1; step <= bit(static_cast<std::size_t>(std::popcount(free)));
         ++step, chosen = (chosen - free) & free) {
      if (step % 16384 == 0) work_->poll();
      const Cells blacks = chosen | sides_->spine.blacks;
      if (static_cast<std::size_t>(std::popcount(blacks)) != (stones + 1) / 2) continue;
      if (sides_->layout.has_line(blacks) || sides_->layout.has_line(filled & ~blacks)) continue;
      const int score =
          block.value(sides_->left.state_of(filled, blacks), sides_->right.state_of(filled, blacks), stones);
      found.insert(found.end(), {filled, blacks | (static_cast<Word>(score) << score_shift)});
    }
    const std::lock_guard lock(mutex_);
    charge_->add(3 * found.size() * sizeof(Word));  // A vector that grows holds so many for a moment.
    found_.insert(found_.end(), found.begin(), found.end());
  }

  void report(Findings& findings) override { findings.insert(findings.end(), found_.begin(), found_.end()); }

 private:
  const Sides* sides_;
  support::Charge* charge_;
  support::Work* work_;
  std::mutex mutex_;
  Findings found_;
};

}  // namespace
}  // namespace values

bool can_score_layer(const LayerQuestion& question) {
  const auto [width, height] = question.size;
  if (width < 1 || height < 1 || question.connect < 1 ||
      width > static_cast<int>(values::score_shift) / height)
    return false;
  return question.stones >= 0 && question.stones <= question.size.cells() &&
         !values::cuts_of({question.size, question.connect}).empty();
}

void score_layer(const LayerQuestion& question, const CountOptions& options,
                 const std::function<void(const ScoredBoard&)>& receive, const Control& control) {
  if (!can_score_layer(question)) {
    throw InputError(support::concat("no sweep scores the boards of ", to_string(question.size), " with K = ",
                                     question.connect, " and ", support::counted(question.stones, "stone")));
  }
  support::Work work(control);
  const auto stones = static_cast<std::size_t>(question.stones);
  CountOptions once = options;
  once.double_check = false;
  const values::Plan plan({.rules = {question.size, question.connect},
                           .least_stones = stones,
                           .most_stones = stones,
                           .is_exact = true},
                          once, work);
  if (const std::optional<LimitError> refusal = plan.refusal(work)) throw LimitError(*refusal);
  support::Work sweeping(plan.control(work));
  support::Charge charge(sweeping);
  const auto surveyor = [&](const values::Sides& sides) {
    return std::make_unique<values::ScoreSurvey>(sides, charge, sweeping);
  };
  const values::Findings findings = sweep(plan.task(), plan.sweeps().front(), surveyor, sweeping);
  for (std::size_t i = 0; i + 1 < findings.size(); i += 2) {
    if (i % 8192 == 0) work.poll();
    receive({findings[i], findings[i + 1] & (values::bit(values::score_shift) - 1),
             static_cast<int>(static_cast<std::int64_t>(findings[i + 1]) >> values::score_shift)});
  }
}

}  // namespace inarow
