// The passes that answer a question without gravity, and which rows each of them is for.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "count/placing/pass.hpp"
#include "count/totals.hpp"
#include "inarow/count.hpp"
#include "rules/symmetry.hpp"
#include "support/work/work.hpp"

namespace inarow::count::placing {

/// Those under which the question takes two boards for one.
[[nodiscard]] inline std::vector<BoardSymmetry> symmetries_of(const CountQuestion& question) {
  std::vector<BoardSymmetry> group = all_symmetries(question.size);
  if (!question.up_to_symmetry) group.resize(question.up_to_mirror ? 2 : 1);
  return group;
}

/// Throws InputError unless the question makes sense, and LimitError if its board is too large.
void check_question(const CountQuestion& question);

/// For a checked question, without regard to symmetry. No board counts in two of them.
/// If the outcome is `ongoing`, they take the draws too.
[[nodiscard]] std::vector<Pass> passes_for(const CountQuestion& question);

class PassPlan {
 public:
  /// The passes and the rows are charged to `work` for as long as that lasts.
  PassPlan(support::Work& work, const CountQuestion& question, std::vector<Breakdown> by);

  [[nodiscard]] const std::vector<const Pass*>& passes() const noexcept { return passes_; }
  /// From the totals of each pass.
  [[nodiscard]] std::vector<CountRow> rows(const std::vector<Totals>& totals) const;

 private:
  struct Term {
    std::size_t pass;
    std::optional<Cell> last_cell;
  };

  void add_terms(const CountQuestion& part, std::optional<Cell> last_cell);

  support::Work* work_;
  CountQuestion question_;
  std::vector<Breakdown> by_;
  std::map<Pass, std::size_t> numbers_;
  std::vector<const Pass*> passes_;
  std::vector<Term> terms_;
};

}  // namespace inarow::count::placing
