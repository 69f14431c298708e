#include "contest/process/examination.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "contest/export/test_set.hpp"
#include "contest/problems/diagnosis.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

// A program that hangs on every board would take hours, so the run ends after this many limits.
constexpr int most_limits_reached = 5;
// What a check that has run out of time may still spend on naming the mistake.
constexpr std::chrono::milliseconds last_diagnosis_time{300};
constexpr std::size_t kept_output_bytes = 512;
constexpr std::string_view blanks = " \t\n\r\v\f";
constexpr std::string_view digits = "0123456789";

// As judges compare: white space around the answer is free, but 05 and +5 are not 5.
std::optional<std::int64_t> sole_number(std::string_view output) {
  output.remove_prefix(std::min(output.find_first_not_of(blanks), output.size()));
  output = output.substr(0, output.find_last_not_of(blanks) + 1);
  std::int64_t number = 0;
  std::from_chars(output.data(), output.data() + output.size(), number);
  return output == std::to_string(number) ? std::optional(number) : std::nullopt;
}

bool has_amid_text(std::string_view output, std::uint32_t right) {
  const std::size_t first = output.find_first_of(digits);
  if (first == std::string_view::npos) return false;
  const std::string_view head = output.substr(0, output.find_last_of(digits) + 1);
  return sole_number(output.substr(first, output.find_first_not_of(digits, first) - first)) == right ||
         sole_number(head.substr(head.find_last_not_of(digits) + 1)) == right;
}

Verdict verdict_of(const Reply& reply) {
  if (reply.ending == Ending::time_limit) return Verdict::time_limit;
  if (reply.ending == Ending::memory_limit) return Verdict::memory_limit;
  if (reply.ending == Ending::output_limit || reply.ending == Ending::folder_limit)
    return Verdict::output_limit;
  return ended_well(reply) ? Verdict::wrong_answer : Verdict::run_time_error;
}

bool is_limit(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit ||
         verdict == Verdict::output_limit;
}

// Counts the limits reached, apart for excused boards: those end only the running of their own kind.
class Patience {
 public:
  [[nodiscard]] bool allows(bool excused) const {
    return faults_ < most_limits_reached && (!excused || excused_ < most_limits_reached);
  }
  void spend(bool excused) { ++(excused ? excused_ : faults_); }

 private:
  int faults_ = 0;
  int excused_ = 0;
};

class Examination {
 public:
  Examination(const Suite& suite, const Program& program, support::Work& work)
      : suite_(&suite), program_(&program), work_(&work), model_(suite.setter->make_model()), charge_(work) {
    charge_.add(suite.cases.size() * (sizeof(Case) + sizeof(Run) + sizeof(Observation)));
    runs_.resize(suite.cases.size());
  }

  void run() {
    work_->stage("running cases", runs_.size());
    const auto affordable = std::max<std::uint64_t>(work_->memory_free() / program_->limits.memory_bytes, 1);
    const auto lanes = static_cast<unsigned>(std::min<std::uint64_t>(work_->threads(), affordable));
    Patience patience;
    std::size_t next = 0;
    const auto next_job = [&]() -> std::optional<Job> {
      while (next < runs_.size() && !is_due(next, patience)) ++next;
      if (next == runs_.size()) return std::nullopt;
      const std::size_t index = next++;
      return Job{index, suite_->setter->input_text(suite_->cases[index].code)};
    };
    run_jobs(*program_, lanes, *work_, next_job, [&](std::size_t index, const Reply& reply) {
      record(index, reply);
      if (reached_limit(index)) patience.spend(excused(index));
      work_->advance();
    });
  }

  // Replays the run in order, so that the report does not depend on how many ran at once.
  void count() {
    CheckReport& report = result_.report;
    report.cases_planned = runs_.size();
    report.possible_inputs = suite_->setter->facts().possible_inputs;
    report.case_time = program_->limits.time;
    report.case_memory_bytes = program_->limits.memory_bytes;
    Patience patience;
    bool leading_space = false;
    for (std::size_t index = 0; index < runs_.size(); ++index) {
      const Run& run = runs_[index];
      if (!run.ended || !is_due(index, patience)) {
        conclusive_ = conclusive_ && (index >= suite_->compact || excused(index));
        continue;
      }
      ++report.cases_run;
      leading_space = leading_space || run.leading_space;
      report.cases_leaving_processes += run.left_processes ? 1 : 0;
      report.slowest = std::max(report.slowest, std::chrono::ceil<std::chrono::milliseconds>(run.time));
      if (run.failure) failed_.push_back(index);
      if (reached_limit(index)) patience.spend(excused(index));
      const Observation seen = observation(index);
      if (!seen.hung || !seen.starting_line) observations_.push_back(seen);
    }
    if (leading_space) report.cautions.push_back(Caution::leading_space);
    report.score = score();
  }

  void explain(support::Work& work) {
    if (!conclusive_ || failed_.empty() || explain_plainly()) return;
    Diagnosis found = diagnose(*model_, observations_, work);
    // Limits that no mistake accounts for mean a slow program. Its other faults may still have a name.
    if (found.explanations.empty() && any_fault([&](std::size_t index) { return !reached_limit(index); })) {
      std::vector<Observation> ended = observations_;
      if (std::erase_if(ended, [](const Observation& seen) { return seen.hung; }) > 0) {
        found = diagnose(*model_, ended, work);
      }
      if (found.explanations.empty()) found = explain_crashes(ended, work);
      if (found.explanations.empty()) found = approximate(*model_, ended, work);
    }
    if (found.explanations.empty()) return;
    if (found.exact) {
      result_.report.explanations = found.explanations;
    } else {
      result_.report.nearest = found.explanations.front();
    }
    if (found.mistakes == 0) return;
    withdraw_excuses(
        [&](std::size_t index) { return accounts_for(*model_, found.mistakes, observation(index)); });
  }

  // The simplest case is one that every reading agrees on, with the smallest right answer.
  Examined finish() {
    CheckReport& report = result_.report;
    std::ranges::sort(failed_, {}, [&](std::size_t index) {
      return std::tuple(runs_[index].arguable, suite_->cases[index].right, index);
    });
    for (const std::size_t index : failed_) {
      (is_fault(index) ? report.faults : report.warnings).push_back(std::move(*runs_[index].failure));
    }
    if (!report.faults.empty()) report.verdict = report.faults.front().verdict;
    return std::move(result_);
  }

 private:
  struct Run {
    std::optional<std::int64_t> printed;
    std::chrono::microseconds time{0};
    std::unique_ptr<FailedCase> failure;
    bool ended = false;
    bool left_processes = false;
    bool right_amid_text = false;
    bool arguable = false;
    bool leading_space = false;
  };

  // A score needs every marked case, however many limits the program reaches.
  [[nodiscard]] bool is_due(std::size_t index, const Patience& patience) const {
    return suite_->marked[index] || patience.allows(excused(index));
  }

  // Rounded down, so that 100 means all.
  [[nodiscard]] std::optional<unsigned> score() const {
    std::uint64_t marked = 0;
    std::uint64_t passed = 0;
    for (std::size_t index = 0; index < runs_.size(); ++index) {
      if (!suite_->marked[index]) continue;
      if (!runs_[index].ended) return std::nullopt;
      ++marked;
      passed += runs_[index].failure ? 0 : 1;
    }
    return marked == 0 ? std::nullopt : std::optional(static_cast<unsigned>(100 * passed / marked));
  }

  [[nodiscard]] bool excused(std::size_t index) const {
    return !suite_->strict && suite_->setter->starts_with_line(suite_->cases[index]);
  }

  [[nodiscard]] bool reached_limit(std::size_t index) const {
    return runs_[index].failure && is_limit(runs_[index].failure->verdict);
  }

  [[nodiscard]] bool is_fault(std::size_t index) const {
    return suite_->strict || !runs_[index].failure->open_point;
  }

  template <class Test>
  [[nodiscard]] bool any_fault(const Test& test) const {
    return std::ranges::any_of(failed_, [&](std::size_t index) { return is_fault(index) && test(index); });
  }

  [[nodiscard]] Observation observation(std::size_t index) const {
    const Case input = suite_->cases[index];
    return {input, runs_[index].printed, suite_->setter->starts_with_line(input), reached_limit(index),
            index >= suite_->compact};
  }

  void record(std::size_t index, const Reply& reply) {
    const Case input = suite_->cases[index];
    const std::string_view output = output_of(reply);
    Run& run = runs_[index];
    run.ended = true;
    run.time = reply.processor_time;
    run.left_processes = reply.left_processes;
    result_.peak_bytes = std::max(result_.peak_bytes, reply.peak_bytes);
    if (!first_output_) first_output_ = output;
    always_same_ = always_same_ && ended_well(reply) && output == first_output_;
    if (ended_well(reply)) run.printed = sole_number(output);
    run.leading_space = run.printed && blanks.find(output.front()) != std::string_view::npos;
    if (run.printed == input.right) return;
    run.right_amid_text = ended_well(reply) && !run.printed && has_amid_text(output, input.right);
    Wording detail = describe_ending(reply, program_->limits);
    run.failure = std::make_unique<FailedCase>(FailedCase{
        .name = suite_->setter->file_name(input),
        .input = suite_->setter->input_text(input.code),
        .expected = support::concat(input.right, '\n'),
        .verdict = verdict_of(reply),
        .detail = std::move(detail.english),
        .output = std::string(output.substr(0, kept_output_bytes)),
        .error_output = std::string(error_of(reply).substr(0, 2 * kept_output_bytes)),
        .open_point = model_->excuse(input, run.printed),
        .detail_zh = std::move(detail.chinese),
    });
    run.arguable = run.failure->open_point.has_value();
    charge_.add(2 * sizeof(FailedCase) + run.failure->output.size() + run.failure->error_output.size());
  }

  [[nodiscard]] Diagnosis explain_crashes(std::span<const Observation> ended, support::Work& work) const {
    const auto is_no_crash = [&](std::size_t index) {
      return runs_[index].failure->verdict != Verdict::run_time_error;
    };
    return any_fault(is_no_crash) ? Diagnosis() : diagnose_crashes(*model_, ended, work);
  }

  // An open point is no excuse for a difference that a proven mistake accounts for.
  template <class Test>
  void withdraw_excuses(const Test& accounted_for) {
    if (std::ranges::all_of(failed_, [&](std::size_t index) { return runs_[index].arguable; })) return;
    for (const std::size_t index : failed_) {
      if (runs_[index].arguable && accounted_for(index)) runs_[index].failure->open_point.reset();
    }
  }

  // Mistakes that need no model.
  bool explain_plainly() {
    const auto every = [](std::size_t /*index*/) { return true; };
    if (!any_fault(every)) return false;
    const std::uint64_t cases = result_.report.cases_run;
    const auto name = [&](std::string_view id, const Wording& description, std::uint64_t matched) {
      result_.report.explanations = {{{make_mistake(id, description)}, matched}};
      return true;
    };
    if (std::ranges::none_of(observations_,
                             [](const Observation& seen) { return seen.printed.has_value(); }) &&
        !any_fault(
            [&](std::size_t index) { return runs_[index].failure->verdict == Verdict::wrong_answer; })) {
      withdraw_excuses(every);  // it never got as far as an answer
      return true;
    }
    if (always_same_) {
      withdraw_excuses(every);
      if (const std::string& files = program_->files; first_output_ == "" && !files.empty()) {
        return name("no-files",
                    {support::concat("the program writes nothing to ", files, ".out"),
                     support::concat("程序没有向 ", files, ".out 写入任何内容")},
                    cases);
      }
      if (first_output_ == "")
        return name("no-output", {"the program never prints", "程序没有任何输出"}, cases);
      return name("same-output",
                  {"the program prints the same for every input", "无论输入是什么，程序的输出都一样"}, cases);
    }
    const auto amid_text = [&](std::size_t index) { return runs_[index].right_amid_text; };
    if (any_fault(std::not_fn(amid_text))) return false;
    withdraw_excuses(amid_text);
    return name(
        "extra-text",
        {"the answers are right, but other text is printed with them", "答案是对的，但同时输出了多余的内容"},
        cases - static_cast<std::uint64_t>(std::ranges::count_if(failed_, std::not_fn(amid_text))));
  }

  const Suite* suite_;
  const Program* program_;
  support::Work* work_;
  std::unique_ptr<MistakeModel> model_;
  support::Charge charge_;
  std::vector<Run> runs_;
  std::optional<std::string> first_output_;
  bool always_same_ = true;
  std::vector<std::size_t> failed_;
  std::vector<Observation> observations_;
  bool conclusive_ = true;
  Examined result_;
};

}  // namespace

Suite::Suite(const CheckQuestion& question, support::Work& work)
    : rules(rules_of(question.problem, question.variant)), strict(question.strict) {
  if (question.case_time &&
      (question.case_time->count() <= 0 || *question.case_time > std::chrono::hours(24))) {
    throw InputError("the time for a case must be from 1 ms to 24 hours");
  }
  if (question.case_memory_bytes && *question.case_memory_bytes < std::uint64_t{1} << 20U) {
    throw InputError("the memory for a case must be at least 1 MiB");
  }
  require_file_name(question.files);
  setter = make_setter(rules, work.part(1, support::Shown::part));
  cases = setter->compact_suite(Scope::every_input);
  compact = cases.size();
  setter->add_sample(cases, question.all ? setter->facts().possible_inputs : question.sample, question.seed,
                     Scope::every_input, work.part(1, support::Shown::part));
  marked.resize(cases.size());
  if (!question.marked_cases) return;
  std::map<std::uint64_t, Case> missing;
  const ExportQuestion exported{
      .problem = question.problem, .cases = *question.marked_cases, .seed = question.seed, .strict = strict};
  for (const Case input : exported_cases(exported, *setter, work)) missing.emplace(input.code, input);
  for (std::size_t index = 0; index < cases.size(); ++index)
    marked[index] = missing.erase(cases[index].code) != 0;
  for (const auto& entry : missing) cases.push_back(entry.second);
  marked.resize(cases.size(), true);
}

Examined examine(const Suite& suite, const Program& program, support::Work& work) {
  Examination examination(suite, program, work);
  bool counted = false;
  try {
    examination.run();
    examination.count();
    counted = true;
    examination.explain(work);
  } catch (const LimitError& cause) {
    if (!counted) examination.count();
    try {
      support::Work grace({.time_limit = last_diagnosis_time, .stop = work.control().stop});
      examination.explain(grace);
    } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): the faults stand without a name
    }
    throw UnfinishedCheck(cause, examination.finish().report);
  }
  return examination.finish();
}

std::optional<std::int64_t> number_from(const Program& program, const std::string& input,
                                        support::Work& work) {
  const auto reply = run_once(program, input, work);
  return ended_well(*reply) ? sole_number(output_of(*reply)) : std::nullopt;
}

bool passes(const Program& program, const FailedCase& failure, support::Work& work) {
  return number_from(program, failure.input, work) == sole_number(failure.expected);
}

bool repeats(const Program& program, const FailedCase& failure, support::Work& work) {
  const auto reply = run_once(program, failure.input, work);
  return ended_well(*reply) && output_of(*reply).substr(0, kept_output_bytes) == failure.output;
}

}  // namespace inarow::contest
