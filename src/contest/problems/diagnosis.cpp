// An exact fit is found by trying hypotheses in order of size. Nearly all die on the first observation,
// because the one that refuted the last hypothesis moves to the front. The nearest is found by beam search.
#include "contest/problems/diagnosis.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace inarow::contest {
namespace {

using Hypothesis = std::vector<const Form*>;
using Observations = std::vector<Observation>;

constexpr std::size_t beam_width = 3;
// The beam search looks at this many wrong answers, and as many right ones.
constexpr std::size_t most_witnesses = 48;

// A program that gives up prints 0, -1, its "infinity" or nothing. None of them looks like a distance.
std::optional<std::int64_t> plausible(const Observation& seen) {
  const std::int64_t most = std::max<std::int64_t>(30, 2 * std::int64_t{seen.input.right});
  return seen.printed && *seen.printed >= 1 && *seen.printed <= most ? seen.printed : std::nullopt;
}

bool is_wrong(const Observation& seen) { return seen.printed != seen.input.right; }

Quirks quirks_of(const Hypothesis& hypothesis) {
  Quirks quirks = 0;
  for (const Form* form : hypothesis) quirks |= form->quirks;
  return quirks;
}

Hypothesis joined(Hypothesis hypothesis, const Hypothesis& more) {
  hypothesis.insert(hypothesis.end(), more.begin(), more.end());
  return hypothesis;
}

bool excludes(const Hypothesis& hypothesis, const Form& form) {
  return std::ranges::any_of(hypothesis, [&](const Form* held) { return held->id == form.id; });
}

// Wrong answers, then right ones, each spread evenly over all.
Observations witnesses_among(const Observations& all) {
  Observations few;
  for (const bool wrong : {true, false}) {
    Observations kind;
    std::ranges::copy_if(all, std::back_inserter(kind),
                         [&](const Observation& seen) { return is_wrong(seen) == wrong; });
    const std::size_t count = std::min(kind.size(), most_witnesses);
    for (std::size_t index = 0; index < count; ++index) few.push_back(kind[index * kind.size() / count]);
  }
  return few;
}

class Detective {
 public:
  Detective(MistakeModel& model, std::span<const Observation> observations, support::Work& work)
      : model_(&model), work_(&work), forms_(model.forms()) {
    work.stage("matching known mistakes");
    // Or else a program that is merely slow on long solutions would seem to have a depth limit.
    if (std::ranges::any_of(observations, &Observation::hung)) {
      std::erase_if(forms_, [](const Form& form) { return form.always_ends; });
    }
    // A plausible answer bounds the model's search, so it refutes at less cost and comes first.
    for (const bool wanted : {true, false}) {
      for (const Observation& seen : observations) {
        if (plausible(seen).has_value() == wanted) (seen.starting_line ? lined_ : ordinary_).push_back(seen);
      }
    }
  }

  Diagnosis exact() {
    Diagnosis diagnosis;
    for (Hypothesis hypothesis : smallest_fits(ordinary_)) {
      std::size_t matched = ordinary_.size();
      for (const Hypothesis& reading : readings(FormKind::starting_line)) {
        if (!fits(joined(hypothesis, reading), lined_)) continue;
        hypothesis = joined(hypothesis, reading);
        matched += lined_.size();
        break;
      }
      add(diagnosis, hypothesis, matched);
    }
    return diagnosis;
  }

  Diagnosis crashes() {
    Observations crashed = ordinary_;
    std::erase_if(crashed, [](const Observation& seen) { return seen.printed.has_value(); });
    Diagnosis diagnosis;
    for (const Form& form : forms_) {
      if (!form.undefined || crashed.empty() || misses({&form}, crashed, 1) != 0) continue;
      const auto wrong = static_cast<std::size_t>(std::ranges::count_if(ordinary_, is_wrong));
      add(diagnosis, {&form}, ordinary_.size() - wrong + crashed.size());
    }
    return diagnosis;
  }

  Diagnosis nearest() {
    const std::vector<Hypothesis> found = candidates();
    if (found.empty()) return {};
    const auto [hypothesis, missed] = best_of({}, found, ordinary_);
    const auto [whole, missed_lined] = best_of(hypothesis, readings(FormKind::starting_line), lined_);
    Diagnosis diagnosis{.exact = false};
    add(diagnosis, whole, ordinary_.size() - missed + lined_.size() - missed_lined);
    return diagnosis;
  }

 private:
  struct Scored {
    Hypothesis hypothesis;
    std::size_t misses;
  };

  // Our own reading of an open point, then each of the others.
  [[nodiscard]] std::vector<Hypothesis> readings(FormKind kind) const {
    std::vector<Hypothesis> all(1);
    for (const Form& form : forms_) {
      if (form.kind == kind) all.push_back({&form});
    }
    return all;
  }

  std::vector<Hypothesis> smallest_fits(Observations& observations) {
    std::vector<Hypothesis> found;
    if (!varies(observations)) return found;
    for (std::size_t size = 0; size <= model_->most_combined(); ++size) {
      for (Hypothesis& reading : readings(FormKind::passing)) {
        extend(reading, 0, size, size <= 2, [&](const Hypothesis& hypothesis) {
          if (fits(hypothesis, observations) && says_something(hypothesis)) found.push_back(hypothesis);
        });
        if (!found.empty()) return found;
      }
    }
    return found;
  }

  static bool varies(const Observations& observations) {
    return std::ranges::any_of(
        observations, [&](const Observation& seen) { return seen.printed != observations[0].printed; });
  }

  // Visits `hypothesis` with each choice of `more` mistakes from the forms that start at `first`.
  template <class Visit>
  void extend(Hypothesis& hypothesis, std::size_t first, std::size_t more, bool with_rare,
              const Visit& visit) {
    if (more == 0) visit(hypothesis);
    for (std::size_t index = first; more > 0 && index < forms_.size(); ++index) {
      const Form& form = forms_[index];
      if (form.is_open_point() || (form.kind == FormKind::rare && !with_rare)) continue;
      if (excludes(hypothesis, form)) continue;
      hypothesis.push_back(&form);
      extend(hypothesis, index + 1, more - 1, with_rare, visit);
      hypothesis.pop_back();
    }
  }

  // Where the model gives up, the program may do anything, provided that it always does the same.
  bool fits(const Hypothesis& hypothesis, Observations& observations) {
    const Quirks quirks = quirks_of(hypothesis);
    const Observation* gave_up = nullptr;
    for (auto seen = observations.begin(); seen != observations.end(); ++seen) {
      work_->poll();
      const auto predicted = model_->predict(quirks, seen->input.code, plausible(*seen));
      if (!predicted && gave_up == nullptr) gave_up = &*seen;
      if (predicted ? predicted != seen->printed : plausible(*gave_up) != plausible(*seen)) {
        std::rotate(observations.begin(), seen, seen + 1);
        return false;
      }
    }
    return true;
  }

  // Mistakes that give up on nearly every board would fit a program that always crashes or prints 1.
  bool says_something(const Hypothesis& hypothesis) {
    std::optional<std::int64_t> first;
    return std::ranges::any_of(ordinary_, [&](const Observation& seen) {
      const auto predicted = model_->predict(quirks_of(hypothesis), seen.input.code, plausible(seen));
      if (!first) first = predicted;
      return predicted && predicted != first;
    });
  }

  // Stops counting at `enough`.
  std::size_t misses(const Hypothesis& hypothesis, const Observations& observations, std::size_t enough) {
    std::size_t count = 0;
    for (auto seen = observations.begin(); seen != observations.end() && count < enough; ++seen) {
      work_->poll();
      count += accounts_for(*model_, quirks_of(hypothesis), *seen) ? 0 : 1;
    }
    return count;
  }

  Scored best_of(const Hypothesis& base, const std::vector<Hypothesis>& additions,
                 const Observations& observations) {
    Scored best{{}, observations.size() + 1};
    for (const Hypothesis& addition : additions) {
      const std::size_t count = misses(joined(base, addition), observations, best.misses);
      if (count < best.misses) best = {joined(base, addition), count};
    }
    return best;
  }

  // Adds one mistake a round. Each must match two more witnesses, since one may be luck.
  Hypothesis climb(const Observations& observations) {
    const Observations witnesses = witnesses_among(observations);
    std::vector<Scored> beam{best_of({}, readings(FormKind::passing), witnesses)};
    Scored best = beam.front();
    for (std::size_t size = 1; size <= model_->most_combined() && !beam.empty(); ++size) {
      std::vector<Scored> next;
      for (Scored& from : beam) {
        extend(from.hypothesis, 0, 1, size <= 2, [&](const Hypothesis& hypothesis) {
          std::size_t bar = std::max<std::size_t>(from.misses, 1) - 1;
          if (next.size() == beam_width) bar = std::min(bar, next.back().misses);
          const std::size_t count = misses(hypothesis, witnesses, bar);
          if (count == bar) return;
          next.insert(std::ranges::upper_bound(next, count, {}, &Scored::misses), {hypothesis, count});
          if (next.size() > beam_width) next.pop_back();
        });
      }
      beam = std::move(next);
      if (!beam.empty() && beam.front().misses + 1 < best.misses) best = beam.front();
    }
    return best.hypothesis;
  }

  std::vector<Hypothesis> candidates() {
    Observations compact = ordinary_;
    const bool sampled = std::erase_if(compact, [](const Observation& seen) { return seen.sampled; }) > 0;
    std::vector<Hypothesis> found = sampled ? smallest_fits(compact) : std::vector<Hypothesis>();
    const auto innocent = [](const Hypothesis& hypothesis) {
      return std::ranges::all_of(hypothesis, &Form::is_open_point);
    };
    std::erase_if(found, innocent);
    const auto consider = [&](const Observations& observations) {
      if (!varies(observations)) return;
      const Hypothesis hypothesis = climb(observations);
      const auto half = static_cast<std::size_t>(std::ranges::count_if(observations, is_wrong)) / 2;
      if (innocent(hypothesis) || misses(hypothesis, observations, half + 1) > half) return;
      if (says_something(hypothesis)) found.push_back(hypothesis);
    };
    if (found.empty()) consider(compact);
    if (sampled) consider(ordinary_);
    return found;
  }

  static void add(Diagnosis& diagnosis, Hypothesis hypothesis, std::size_t matched) {
    std::ranges::sort(hypothesis, {},
                      [](const Form* form) { return std::pair(form->is_open_point(), form); });
    Explanation explanation{.cases_matched = matched};
    for (const Form* form : hypothesis) {
      explanation.mistakes.push_back(make_mistake(form->id, form->description));
      if (diagnosis.explanations.empty() && !form->is_open_point()) diagnosis.mistakes |= form->quirks;
    }
    // Of several forms that fit, the first and plainest speaks for the mistake.
    const auto same = [&](const Explanation& other) {
      return std::ranges::equal(other.mistakes, explanation.mistakes, {}, &Mistake::id, &Mistake::id);
    };
    if (hypothesis.empty() || std::ranges::any_of(diagnosis.explanations, same)) return;
    diagnosis.explanations.push_back(explanation);
  }

  MistakeModel* model_;
  support::Work* work_;
  std::vector<Form> forms_;
  Observations ordinary_;
  Observations lined_;
};

}  // namespace

bool accounts_for(MistakeModel& model, Quirks quirks, const Observation& seen) {
  const auto predicted = model.predict(quirks, seen.input.code, plausible(seen));
  return predicted ? predicted == seen.printed : !plausible(seen);
}

Diagnosis diagnose(MistakeModel& model, std::span<const Observation> observations, support::Work& work) {
  return Detective(model, observations, work).exact();
}

Diagnosis diagnose_crashes(MistakeModel& model, std::span<const Observation> observations,
                           support::Work& work) {
  return Detective(model, observations, work).crashes();
}

Diagnosis approximate(MistakeModel& model, std::span<const Observation> observations, support::Work& work) {
  return Detective(model, observations, work).nearest();
}

}  // namespace inarow::contest
