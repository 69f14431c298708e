// The cases that an export holds, and what is known of their strength.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "contest/export/texts.hpp"
#include "contest/problems/setter.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {

struct TestSet {
  Edition edition{};
  std::unique_ptr<const Setter> setter{};
  std::vector<Case> cases{};            ///< The statement's samples come first.
  std::vector<WrongSolution> caught{};  ///< Those that end in time on every case, and get one wrong.
  std::vector<std::string> warnings{};
};

/// The statement's samples, the rest of the compact suite, and a sample: `question.cases` in all, if there
/// are that many.
[[nodiscard]] std::vector<Case> exported_cases(const ExportQuestion& question, const Setter& setter,
                                               support::Work& work);

/// Throws LimitError for a variant with a case that the model solution cannot pass in time.
[[nodiscard]] TestSet make_test_set(const ExportQuestion& question, support::Work& work);

}  // namespace inarow::contest
